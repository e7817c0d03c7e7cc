/** The line beside the word: how things stand, or, until the word changes, what is wrong. */

import { byId, element, fill } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** @param {"plain" | "turn" | "warning"} tone @param {Child[]} content */
export function showStatus(tone, ...content) {
  const status = byId("status");
  const line = element("span", {}, ...content);
  status.className = tone;
  if (!status.firstChild?.isEqualNode(line)) fill(status, line);
}

/** @param {Child[]} content None clears it. */
export function showProblem(...content) {
  fill(byId("problem"), ...content);
}
