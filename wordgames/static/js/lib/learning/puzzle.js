/** What all puzzles share: sending a try, the verdict, and carrying on after a reload. */

import { gettext } from "../i18n.js";
import { announce, byId, dialogById, element, embedded, fill } from "../dom.js";
import { postAsPlayer } from "../net/api.js";
import { recall, remember } from "../storage.js";
import { showProblem } from "../words/message.js";

/** @import { Child } from "../dom.js" */
/** @import { Move, Refusal } from "../game/state.js" */
/** @import { Spellings } from "../game/types.js" */

/**
 * @typedef {object} Outcome
 * @property {"solved" | "failed" | "continue"} verdict
 * @property {Move | null} reply
 * @property {Move[] | null} line
 * @property {{index: number, bulls: number, cows: number}[] | null} misfits
 * @property {Spellings} spellings
 * @property {{rating: number, change: number | null} | null} player
 *
 * @typedef {object} Progress
 * @property {Move[]} moves Both sides', as the server has confirmed them.
 * @property {Outcome | null} outcome
 * @property {Spellings} spellings
 * @property {any} [notes] Whatever the puzzle's own module keeps.
 */

/** @template View */
export class PuzzlePage {
  /** @type {{id: string, goal: string, seat: number, view: View, spellings: Spellings, tried: boolean}} */
  puzzle = embedded("puzzle");
  #key = `puzzle:${this.puzzle.id}`;
  /** @type {Progress} */
  progress = recall(this.#key, "sessionStorage") ?? this.#fresh();
  isSending = false;
  #render;
  #onRefusal;

  /** @param {() => void} render @param {(refusal: Refusal) => void} onRefusal */
  constructor(render, onRefusal) {
    this.#render = render;
    this.#onRefusal = onRefusal;
    byId("give-up-confirm").addEventListener("click", () => this.#send("resign", null));
    byId("give-up").addEventListener("click", () => {
      if (this.puzzle.tried) this.#send("resign", null);
      else dialogById("give-up-dialog").showModal();
    });
    byId("again").addEventListener("click", () => {
      this.#keep({ ...this.#fresh(), notes: this.progress.notes });
      this.#render();
    });
  }

  get isOver() {
    return (this.progress.outcome?.verdict ?? "continue") !== "continue";
  }

  /** Resolves to whether the server took it. @param {Move} move */
  play(move) {
    return this.#send("tries", move);
  }

  /** @param {unknown} notes */
  keepNotes(notes) {
    this.#keep({ ...this.progress, notes });
  }

  /** Draws the card. @param {Child[]} text What stands in the task's place, if anything. */
  show(...text) {
    const { outcome, moves } = this.progress;
    const { isOver } = this;
    const isSolved = outcome?.verdict === "solved";
    byId("game").classList.toggle("playing", !isOver);
    byId("game").dataset.verdict = outcome?.verdict ?? "";
    byId("task").hidden = text.length > 0;
    byId("puzzle-end").hidden = !isOver;
    byId("give-up").hidden = isOver;
    byId("again").hidden = isSolved;
    byId("aside").hidden = isOver;
    byId("first-try").hidden = this.puzzle.tried || outcome !== null;
    byId("tried").hidden = !this.puzzle.tried || outcome !== null;
    const title = isSolved ? gettext("Solved!") : moves.length > 0 && gettext("Not quite.");
    fill(byId("verdict"), isOver && title && element("b", {}, `${title} `), ...text);
    const { rating, change = null } = outcome?.player ?? {};
    fill(
      byId("own-rating"),
      rating !== undefined && `${gettext("Your rating:")} ${rating} `,
      change !== null &&
        element(
          "b",
          { class: change < 0 ? "loss" : "gain" },
          `${change < 0 ? "−" : "+"}${Math.abs(change)}`,
        ),
    );
  }

  /** @param {"tries" | "resign"} call @param {Move | null} move */
  async #send(call, move) {
    if (this.isSending) return false;
    const moves = move ? [...this.progress.moves, move] : [];
    const own = moves.filter((_, ply) => ply % 2 === 0);
    this.isSending = true;
    showProblem();
    this.#render();
    let isTaken = false;
    try {
      const path = `/puzzles/${this.puzzle.id}/${call}`;
      /** @type {{data: Outcome}} */
      const { data: outcome } = await postAsPlayer(path, move ? { moves: own } : undefined);
      if (outcome.verdict === "continue" && outcome.reply) moves.push(outcome.reply);
      const spellings = { ...this.progress.spellings, ...outcome.spellings };
      this.#keep({ ...this.progress, moves, outcome, spellings });
      this.puzzle.tried ||= this.isOver;
      isTaken = true;
    } catch (refusal) {
      this.#onRefusal(/** @type {Refusal} */ (refusal));
    }
    this.isSending = false;
    this.#render();
    if (isTaken) announce(byId("verdict").textContent);
    if (isTaken && this.isOver) byId("puzzle-end").focus({ preventScroll: true });
    return isTaken;
  }

  /** @returns {Progress} */
  #fresh() {
    return { moves: [], outcome: null, spellings: this.puzzle.spellings };
  }

  /** @param {Progress} progress */
  #keep(progress) {
    remember(this.#key, this.progress = progress, "sessionStorage");
  }
}
