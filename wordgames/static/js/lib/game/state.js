/** A game as the page knows it: the newest snapshot, and the player's move on its way. */

import { Countdown } from "../ui/countdown.js";

/** @import { Snapshot } from "./types.js" */

const COMPUTER_PAUSE_MS = 750;
const RESEND_MS = 1000;
const WORTH_RETRYING = ["unavailable", "rate_limited"];

/**
 * @typedef {{cells?: number[], pass?: true, word?: string}} Move
 * @typedef {{code: string, message: string}} Refusal
 * @typedef {{ply: number, move: Move}} Unconfirmed
 */

/**
 * @template View
 * @typedef {object} Listeners
 * @property {(message: object) => void} send
 * @property {(unconfirmed: Unconfirmed | null) => void} keep Stores it for after a reload.
 * @property {(before: Snapshot<View>, sent: Move | null) => void} onSnapshot
 *   `sent` is the move that was on its way, if the game has now gone past its turn.
 * @property {(refusal: Refusal, sent: Move) => void} onRefusal
 */

/** @template View */
export class LiveGame {
  /** @type {Move | null} */
  pending = null;
  /** @type {Countdown | null} */
  countdown;
  #listeners;
  /** The computer's move, kept back until the player has had time to see their own. */
  #held = /** @type {{snapshot: Snapshot<View>, countdown: Countdown | null} | null} */ (null);
  #pauseEnds = 0;

  /** @param {Snapshot<View>} snapshot @param {Listeners<View>} listeners */
  constructor(snapshot, listeners) {
    this.snapshot = snapshot;
    this.countdown = countdownOf(snapshot);
    this.#listeners = listeners;
  }

  get canMove() {
    const { seat, turn } = this.snapshot;
    return seat !== null && seat === turn && !this.pending;
  }

  /** @param {Move} move */
  play(move) {
    if (!this.canMove) return;
    this.#setPending(move);
    this.#pauseEnds = performance.now() + COMPUTER_PAUSE_MS;
    this.resend();
  }

  /**
   * Takes up a move that an earlier page was sending.
   * @param {Unconfirmed} unconfirmed
   * @returns {boolean} False if its turn is over, with or without it.
   */
  resume({ ply, move }) {
    const isInTime = this.canMove && ply === this.snapshot.ply;
    this.#setPending(isInTime ? move : null);
    this.resend();
    return isInTime;
  }

  /** Safe at any time: the server takes a move once for its ply, however often it comes. */
  resend() {
    if (!this.pending) return;
    this.#listeners.send({ type: "move", ply: this.snapshot.ply, move: this.pending });
  }

  /** @param {Snapshot<View>} snapshot */
  receive(snapshot) {
    if (snapshot.version < (this.#held?.snapshot ?? this.snapshot).version) return;
    this.#held = { snapshot, countdown: countdownOf(snapshot) };
    const lastMover = snapshot.players[(snapshot.ply - 1) % snapshot.players.length];
    const pause = this.#pauseEnds - performance.now();
    if (snapshot.ply > this.snapshot.ply && lastMover.level !== null && pause > 0) {
      setTimeout(() => this.catchUp(), pause);
    } else this.catchUp();
  }

  /** Ends the computer's pause. */
  catchUp() {
    if (!this.#held) return;
    const before = this.snapshot;
    ({ snapshot: this.snapshot, countdown: this.countdown } = this.#held);
    this.#held = null;
    const sent = this.snapshot.ply > before.ply || this.snapshot.outcome ? this.pending : null;
    if (sent) this.#setPending(null);
    this.#listeners.onSnapshot(before, sent);
  }

  /** @param {Refusal} refusal */
  refuse(refusal) {
    const sent = this.pending;
    if (!sent) return;
    if (WORTH_RETRYING.includes(refusal.code)) {
      setTimeout(() => this.pending === sent && this.resend(), RESEND_MS);
      return;
    }
    this.#setPending(null);
    this.#listeners.onRefusal(refusal, sent);
  }

  /** @param {Move | null} move */
  #setPending(move) {
    this.pending = move;
    this.#listeners.keep(move && { ply: this.snapshot.ply, move });
  }
}

/** @param {Snapshot} snapshot */
function countdownOf({ ms_left }) {
  return ms_left === null ? null : new Countdown(ms_left);
}
