/** A slow game's page: once the player has moved, one tap leads to the next game that waits. */
import { byId, embedded } from "../lib/dom.js";
import { onNotice } from "../lib/net/notices.js";

const next = byId("next-game");
let snapshot = embedded("snapshot");
let turns = 0;

function draw() {
  next.hidden = snapshot.turn === snapshot.seat || turns === 0;
  /** @type {HTMLElement} */ (next.querySelector("b")).textContent = String(turns);
}

document.addEventListener("game:snapshot", (event) => {
  snapshot = /** @type {CustomEvent} */ (event).detail;
  draw();
});
onNotice("counts", (counts) => {
  turns = counts.turns;
  draw();
});

const dialog = /** @type {HTMLDialogElement} */ (byId("push-dialog"));
byId("open-push").addEventListener("click", () => dialog.showModal());
dialog.querySelector("[data-push-offer] button")?.addEventListener("click", () => dialog.close());
