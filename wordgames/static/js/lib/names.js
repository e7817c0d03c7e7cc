/** Names that the site gave, in the reader's language. */

import { gettext, interpolate } from "./i18n.js";

/** The server names every guest in Russian. @param {string} name */
export function shownName(name) {
  const number = name.match(/^Гость-(\d+)$/)?.[1];
  return number ? interpolate(gettext("Guest-%(number)s"), { number }) : name;
}
