/** Takes a player into a game that has been made for them. */
import { recall, remember } from "../storage.js";

const KEY = "entered-game";
export const TO_SEE_THE_RESULT_MS = 3000;

/** @type {string | null} */
let called = null;
/** Whether the browser is on its way to the game, which going anywhere else would cancel. */
export let isEntering = false;

function enter() {
  // Of several tabs, the one in view goes.
  if (!called || document.hidden || recall(KEY) === called) return;
  remember(KEY, called);
  isEntering = location.pathname !== `/games/${called}`;
  if (isEntering) location.assign(`/games/${called}`);
}

/** Only once for a game, so that the way back stays open. @param {string | null} game */
export function enterOnce(game) {
  if (document.body.classList.contains("on-projector")) return;
  called = game;
  const isAtResult = document.querySelector("#game.over") && location.pathname !== `/games/${game}`;
  if (isAtResult) setTimeout(enter, TO_SEE_THE_RESULT_MS);
  else enter();
}

document.addEventListener("visibilitychange", enter);
