/** How a game ended, in words, for whoever is looking. */

import { gettext, interpolate, ngettext } from "../i18n.js";

/** @import { Outcome, Snapshot } from "../game/types.js" */

/**
 * @param {Snapshot} snapshot @param {Outcome} outcome
 * @returns {{title: string, reason: string}}
 */
export function describeOutcome(snapshot, outcome) {
  const isSolo = snapshot.players.length === 1;
  if (isSolo && outcome.reason !== "aborted") return describeSolo(snapshot, outcome);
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
function reason({ seat, players }, { winner, reason }) {
  /** @type {Record<string, string>} */
  const shared = {
    solved: gettext("Both found the secret in the same round."),
    exhausted: gettext("Neither player found the secret."),
    passes: gettext("Four turns in a row went by without a word."),
    length: gettext("The game reached its 300th turn."),
    aborted: gettext("It ended before it got going, and counts nowhere."),
    adjudicated: gettext("The tournament's time ran out, so the game was decided as it stood."),
    forfeit: gettext("The game was forfeited."),
  };
  if (winner === null) return shared[reason] ?? "";
  const texts = seat === null ? forSpectator() : seat === winner ? forWinner() : forLoser();
  return interpolate(texts[reason] ?? shared[reason] ?? "", players[1 - winner]);
}

/** @returns {Record<string, string>} */
function forWinner() {
  return {
    base: gettext("The opponent's base was captured."),
    wipeout: gettext("The opponent has no cells left."),
    resign: gettext("The opponent resigned."),
    timeout: gettext("The opponent's time ran out twice running."),
    solved: gettext("The secret was found in fewer guesses."),
    forfeit: gettext("The opponent forfeited the game."),
  };
}

/** @returns {Record<string, string>} */
function forLoser() {
  return {
    base: gettext("Your base was captured."),
    wipeout: gettext("You have no cells left."),
    resign: gettext("You resigned."),
    timeout: gettext("Your time ran out twice running."),
    solved: gettext("The opponent found the secret first."),
    forfeit: gettext("You forfeited the game."),
  };
}

/** Each names the loser. @returns {Record<string, string>} */
function forSpectator() {
  return {
    base: gettext("%(name)s lost their base."),
    wipeout: gettext("%(name)s has no cells left."),
    resign: gettext("%(name)s resigned."),
    timeout: gettext("%(name)s ran out of time twice running."),
    solved: gettext("The secret was found in fewer guesses."),
    forfeit: gettext("%(name)s forfeited the game."),
  };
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
    adjudicated: gettext("The tournament's time ran out, so the game was decided as it stood."),
  };
  return { title: gettext("The secret wasn't found"), reason: reasons[reason] ?? "" };
}

/**
 * Why a game that might be expected to move a rating or a leaderboard doesn't.
 * @param {Snapshot} snapshot
 */
export function whyUncounted({ uncounted, outcome, players, played_on }) {
  if (!uncounted || uncounted === "guest" || outcome?.reason === "aborted") return "";
  if (played_on) return gettext("Practice from a turn of another game: it counts nowhere.");
  if (uncounted === "assisted" && players.length === 1) {
    return gettext("Played with help: on the leaderboard it can count only as 15 guesses.");
  }
  return {
    pair_limit: gettext("No rating is at stake: this pair has used up the day's rated games."),
    terms: gettext("A game on these terms counts for no rating or leaderboard."),
    assisted: gettext("A game played with help counts for no rating or leaderboard."),
  }[uncounted] ?? "";
}
