/** Players' names as the page shows them. */

import { gettext } from "../i18n.js";

/** @import { Snapshot } from "./types.js" */

/**
 * One snapshot serves readers of every language, so the page names the computer and a deleted
 * player itself. Only those two have no profile.
 * @template View
 * @param {Snapshot<View>} snapshot
 * @returns {Snapshot<View>}
 */
export function withShownNames(snapshot) {
  const players = snapshot.players.map(({ name, level }, seat) => {
    if (snapshot.profiles[seat]) return { name, level };
    return { name: level ? gettext("Computer") : gettext("Anonymous"), level };
  });
  return { ...snapshot, players };
}
