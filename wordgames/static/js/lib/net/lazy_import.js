/** Modules that a page fetches only when they are wanted, so that its first load stays small. */

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";

let failures = 0;

/**
 * The template gives the address. A browser remembers an import that failed, so the next try asks
 * for another.
 * @param {string} id The element with the `data-module`.
 */
export async function loadFor(id) {
  try {
    return await import(`${byId(id).dataset.module}${failures ? `?${failures}` : ""}`);
  } catch {
    failures++;
    throw new Error(gettext("No connection. Check the network and try again."));
  }
}
