/** Takes a player into a game that has been made for them. */
import { recall } from "../storage.js";

/** Lists the games that this browser has opened, and the challenges that it has hidden. */
export const SEEN = "seen-games";
export const TO_SEE_THE_RESULT_MS = 3000;

/** @type {string | null} */
let called = null;
/** Setting out a second time would start the way again. @type {string | null} */
let entering = null;
/** Nothing tells a page that its navigation was stopped. It doubles, for a slow network. */
let patienceMs = 4000;

/** @returns {boolean} Whether the browser is on its way to the game. */
export function enter() {
  // Of several tabs, the one in view goes.
  if (!called || document.hidden || recall(SEEN)?.includes(called)) return false;
  if (entering === called) return true;
  entering = called;
  location.assign(`/games/${called}`);
  setTimeout(() => {
    entering = null;
    enter();
  }, patienceMs *= 2);
  return true;
}

/**
 * Until they have arrived, since another navigation may cancel this one; then never again, so that
 * the way back stays open.
 * @param {string | null} game
 */
export function enterOnce(game) {
  if (document.body.classList.contains("on-projector")) return;
  called = location.pathname === `/games/${game}` ? null : game;
  if (document.querySelector("#game.over")) setTimeout(enter, TO_SEE_THE_RESULT_MS);
  else enter();
}

document.addEventListener("visibilitychange", enter);
