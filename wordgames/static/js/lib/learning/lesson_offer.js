/** In a device's first game of a kind, a clock that can wait does, until the player is ready. */

import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @param {string} gameId @param {() => void} onReady @returns Whether this is that game. */
export function offerLesson(gameId, onReady) {
  const offer = byId("lesson-offer");
  const key = `first-game:${offer.dataset.lesson}`;
  if ((recall(key) ?? gameId) !== gameId) return false;
  remember(key, gameId);
  offer.querySelector("button")?.addEventListener("click", () => {
    remember(key, "");
    onReady();
  });
  return true;
}
