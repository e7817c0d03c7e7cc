/** Whose this browser is, as the site last said. A stranger's mark is empty. */

import { recall, remember, storedKeys } from "../storage.js";

export const GAME_PREFIX = "local-game:";
/** A page that the device has kept is about nobody. */
export const IS_COPY = !document.querySelector("meta[name=player]");

/** For a browser that keeps nothing. */
let unkept = "";

/** @returns {string} */
export const owner = () => recall("owner") ?? unkept;
export const isPupil = () => recall("pupil") !== null;

/** @param {{mark: string, former?: string | null}} identity */
export function identify({ mark, former }) {
  for (const key of former === owner() ? storedKeys(GAME_PREFIX) : []) {
    if (recall(key)?.owner === former) remember(key, { ...recall(key), owner: mark });
  }
  remember("owner", mark || null);
  unkept = recall("owner") ? "" : mark;
}
