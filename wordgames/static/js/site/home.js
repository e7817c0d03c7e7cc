/** Counts down to the next word of the day, and keeps the page from showing yesterday's state. */

import { offerToBringGames } from "./restore_guest.js";

const STALE_MS = 60_000;

const timer = /** @type {HTMLElement} */ (document.querySelector("[data-ms-left]"));
// The device's clock may be wrong, so it only measures how much time has passed.
const end = Date.now() + Number(timer.dataset.msLeft);
const ticking = setInterval(tick, 1000);

function tick() {
  const left = end - Date.now();
  timer.textContent = new Date(Math.max(left, 0)).toISOString().slice(11, 19);
  if (left > 0) return;
  clearInterval(ticking);
  location.reload();
}

tick();
offerToBringGames();
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

addEventListener("offline", () => {
  if (document.documentElement.dataset.offline === "ready") location.reload();
});

// Coming back to the installed app shows the page as it was left, perhaps days ago.
let hiddenAt = Infinity;
document.addEventListener("visibilitychange", () => {
  if (document.hidden) hiddenAt = Date.now();
  else if (Date.now() - hiddenAt > STALE_MS && navigator.onLine) location.reload();
});
