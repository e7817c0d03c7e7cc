/** The link to the lesson, shown in one game only: the first of its kind on this device. */

import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @param {string} gameId @param {() => void} onDeclined @returns Whether it is shown. */
export function offerLesson(gameId, onDeclined) {
  const offer = byId("lesson-offer");
  const key = `first-game:${offer.dataset.lesson}`;
  if (!offer.dataset.lesson || (recall(key) ?? gameId) !== gameId) return false;
  remember(key, gameId);
  offer.hidden = false;
  offer.querySelector("button")?.addEventListener("click", () => {
    remember(key, "");
    offer.hidden = true;
    onDeclined();
  });
  return true;
}
