/** Takes a player from a game that has just ended to the next, or back to its tournament. */
import { byId } from "../lib/dom.js";
import { enter, TO_SEE_THE_RESULT_MS } from "../lib/ui/go_to_game.js";

let isLeaving = false;

document.addEventListener("game:snapshot", (event) => {
  if (isLeaving || !/** @type {CustomEvent} */ (event).detail.outcome) return;
  isLeaving = true;
  const { href } = /** @type {HTMLAnchorElement} */ (byId("back-to-tournament"));
  setTimeout(async () => {
    // It may have ended because the player has lost its club, and the tournament with it.
    const answer = await fetch(href, { method: "HEAD" }).catch(() => null);
    if (enter()) return;
    if (answer?.status === 404) location.reload();
    else location.replace(href);
  }, TO_SEE_THE_RESULT_MS);
});
