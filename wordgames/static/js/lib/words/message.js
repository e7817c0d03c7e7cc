/** The lines beside the word: how things stand and, until the word changes, what is wrong. */

import { button, byId, element, fill } from "../dom.js";

/** @import { Child } from "../dom.js" */

let isHeld = false;

/** @param {"plain" | "turn" | "warning"} tone @param {Child[]} content */
export function showStatus(tone, ...content) {
  const status = byId("status");
  const line = element("span", {}, ...content);
  status.className = tone;
  if (!status.firstChild?.isEqualNode(line)) fill(status, line);
}

/** @param {Child[]} content None clears it. */
export function showProblem(...content) {
  isHeld = false;
  fill(byId("problem"), ...content);
}

/** Keeps the problem shown while the game moves on, until the player does something. */
export function holdProblem() {
  isHeld = true;
}

export function clearProblemUnlessHeld() {
  if (!isHeld) showProblem();
}

/**
 * In the problem's place, a way to take back what a tap has just done.
 * @param {string} text @param {string} label @param {() => void} action
 */
export function showOffer(text, label, action) {
  showProblem(
    element("span", { class: "offer" }, `${text} `, button({ class: "link" }, action, label)),
  );
}
