/** How a game ended, in words, for whoever is looking. */

import { gettext, interpolate, ngettext } from "../i18n.js";

/** @import { Outcome, Snapshot } from "./types.js" */

/**
 * @param {Snapshot} snapshot @param {Outcome} outcome
 * @returns {{title: string, reason: string}}
 */
export function describeOutcome(snapshot, outcome) {
  if (snapshot.players.length === 1) return describeSolo(snapshot, outcome);
  return { title: title(snapshot, outcome), reason: reason(snapshot, outcome) };
}

/** @param {Snapshot} snapshot @param {Outcome} outcome */
function title({ seat, players }, { winner, reason }) {
  if (reason === "aborted") return gettext("Game called off");
  if (winner === null) return gettext("Draw");
  if (seat === null) return interpolate(gettext("%(name)s wins"), players[winner]);
  return winner === seat ? gettext("You won!") : gettext("You lost");
}

/** @param {Snapshot} snapshot @param {Outcome} outcome */
function reason({ seat }, { winner, reason }) {
  const lost = seat !== null && winner !== seat;
  /** @type {Record<string, string>} */
  const reasons = {
    base: lost ? gettext("Your base was captured.") : gettext("The opponent's base was captured."),
    wipeout: lost ? gettext("You have no cells left.") : gettext("The opponent has no cells left."),
    resign: lost ? gettext("You resigned.") : gettext("The opponent resigned."),
    timeout: lost
      ? gettext("Your time ran out twice running.")
      : gettext("The opponent's time ran out twice running."),
    solved: winner === null
      ? gettext("Both found the secret in the same round.")
      : lost
      ? gettext("The opponent found the secret first.")
      : gettext("The secret was found in fewer guesses."),
    exhausted: gettext("Neither player found the secret."),
    passes: gettext("Four turns in a row went by without a word."),
    length: gettext("The game reached its 300th turn."),
    aborted: gettext("It ended before it got going, and counts nowhere."),
  };
  return reasons[reason] ?? "";
}

/** @param {Snapshot} snapshot @param {Outcome} outcome */
function describeSolo({ seat, ply }, { reason }) {
  if (reason === "solved") {
    const found = ngettext("Found in %(ply)s guess.", "Found in %(ply)s guesses.", ply);
    return {
      title: seat === null ? gettext("The secret was found") : gettext("You won!"),
      reason: interpolate(found, { ply }),
    };
  }
  /** @type {Record<string, string>} */
  const reasons = {
    exhausted: gettext("All 14 guesses are used up."),
    resign: seat === null ? gettext("The player gave up.") : gettext("You resigned."),
    timeout: gettext("The game was left unfinished for too long."),
  };
  return { title: gettext("The secret wasn't found"), reason: reasons[reason] ?? "" };
}
