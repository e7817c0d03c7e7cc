/** Takes a player from a game that has just ended back to its tournament, and so to the next. */
import { byId } from "../lib/dom.js";

const TO_SEE_THE_RESULT_MS = 3000;
let isLeaving = false;

document.addEventListener("game:snapshot", (event) => {
  if (isLeaving || !/** @type {CustomEvent} */ (event).detail.outcome) return;
  isLeaving = true;
  const { href } = /** @type {HTMLAnchorElement} */ (byId("back-to-tournament"));
  setTimeout(() => location.replace(href), TO_SEE_THE_RESULT_MS);
});
