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

/** @param {{mark: string, was_stranger: boolean}} identity */
export function identify({ mark, was_stranger }) {
  for (const key of was_stranger && !owner() ? storedKeys(GAME_PREFIX) : []) {
    if (recall(key)?.owner === "") remember(key, { ...recall(key), owner: mark });
  }
  remember("owner", mark || null);
  unkept = recall("owner") ? "" : mark;
}
