/** How a running game stands for whoever is looking: whose turn, and what the clock is up to. */

import { gettext, interpolate } from "../i18n.js";
import { whyUncounted } from "../result/outcome.js";

/** @import { Snapshot } from "./types.js" */

/** @typedef {{about: "waiting" | "timeout" | "uncounted" | "paused", text: string}} Caution */

/** @param {Snapshot} snapshot */
export function turnText({ turn, seat, players, shared }) {
  if (turn === null) return "";
  if (turn === seat && !shared) return gettext("Your turn");
  if (players[turn].level) return interpolate(gettext("%(name)s is thinking…"), players[turn]);
  if (seat === null || shared) return interpolate(gettext("%(name)s to move"), players[turn]);
  return gettext("Opponent's turn");
}

/** Until both have opened a game, resigning only calls it off. @param {Snapshot} snapshot */
export function isWaiting({ waiting_for, outcome }) {
  return !outcome && waiting_for.length > 0;
}

/** Whether the player's clock would go on without them. @param {Snapshot} snapshot */
export function isCostlyToLeave(snapshot) {
  const { seat, outcome, turn_seconds, slow, wait, players } = snapshot;
  const pauses = wait && players.some(({ level }) => level);
  return seat !== null && !outcome && turn_seconds > 0 && !slow && !pauses;
}

/**
 * The one thing that matters most beside whose turn it is.
 * @param {Snapshot} snapshot @param {(ply: number) => boolean} timedOut
 * @returns {Caution | null}
 */
export function cautionOf(snapshot, timedOut) {
  const { seat, ply, turn, players, outcome, waiting_for, paused, uncounted } = snapshot;
  if (outcome || players.length < 2) return null;
  const awaited = isWaiting(snapshot) ? waiting_for.filter((other) => other !== seat) : [];
  if (awaited.length) {
    const names = awaited.map((other) => players[other].name).join(", ");
    const text = gettext("Waiting for %(names)s. The clock isn't running yet.");
    return { about: "waiting", text: interpolate(text, { names }) };
  }
  if (seat === null) return null;
  const ownLast = ply - (turn === seat ? 2 : 1);
  if (ownLast >= 0 && timedOut(ownLast)) {
    return { about: "timeout", text: gettext("Run out of time once more, and you lose.") };
  }
  if (ownLast >= 0) return null;
  if (uncounted === "pair_limit") return { about: "uncounted", text: whyUncounted(snapshot) };
  if (paused) return { about: "paused", text: gettext("The clock starts with your first move.") };
  return null;
}
