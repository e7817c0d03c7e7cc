/** The table of games, as every page embeds it. */

import { embedded } from "./dom.js";

/** @param {string} name @returns {{title: string, icon: string}} */
export function kindOf(name) {
  return embedded("kinds")[name];
}
