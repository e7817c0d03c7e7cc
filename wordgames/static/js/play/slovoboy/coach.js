/** Learning from one turn of a finished game: why it was wrong, what else there was, playing on. */

import { api } from "../../lib/net/api.js";
import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { button, byId, element, fill } from "../../lib/dom.js";
import { playOn } from "../../lib/result/review.js";
import { showProblem, showStatus } from "../../lib/words/message.js";
import { spell } from "../../lib/words/dictionary.js";
import { verdictBadge } from "./analysis.js";
import { capture, ownersAfter } from "../../lib/game/position.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { SlovoboyView, Snapshot, Spellings } from "../../lib/game/types.js" */
/** @import { Analysis, Answer, Judged } from "./analysis.js" */
/** @import { Scene } from "./board.js" */
/** @import { Composer } from "./composer.js" */

export class Coach {
  #step = -1;
  /** @type {{scene: Scene, status: Child[]} | null} What stands in for the replay's turn. */
  #shown = null;
  /** @type {{cells: number[], word: string} | null} Playing on begins with it. */
  #chosen = null;
  /** @type {Spellings} */
  #spellings;
  #snapshot;
  #analysis;
  #composer;
  #redraw;
  #goTo;

  /**
   * @param {Snapshot<SlovoboyView>} snapshot @param {Analysis} analysis @param {Composer} composer
   * @param {() => void} redraw @param {(step: number) => void} goTo
   */
  constructor(snapshot, analysis, composer, redraw, goTo) {
    this.#snapshot = snapshot;
    this.#analysis = analysis;
    this.#spellings = { ...snapshot.spellings, ...analysis.spellings };
    this.#composer = composer;
    this.#redraw = redraw;
    this.#goTo = goTo;
    byId("coach").hidden = false;
    const actions = {
      try: () => this.#beginTry(),
      best: () => this.#attempt(() => this.#listBest()),
      play: () => this.#attempt(() => this.#playOn()),
    };
    for (const [name, action] of Object.entries(actions)) {
      byId(`coach-${name}`).addEventListener("click", () => {
        this.#goToOwnTurn();
        action();
      });
    }
  }

  /** Gives the board back to the replay. */
  leave() {
    this.#shown = null;
    this.#choose(null);
    showProblem();
  }

  /** Whether it has drawn the board itself. @param {number} step */
  render(step) {
    if (step !== this.#step) {
      this.#step = step;
      this.leave();
      fill(byId("coach-words"));
    }
    if (!this.#shown) return false;
    this.#composer.render(this.#shown.scene, true);
    showStatus("plain", ...this.#shown.status);
    return true;
  }

  /** For a turn that has a verdict or a better word. */
  whyButton() {
    const explain = () => {
      const played = this.#snapshot.view.moves[this.#ply];
      const { answer, better } = this.#analysis.moves[this.#ply];
      const why = better && !answer?.wins && `${this.#difference(played, better)} `;
      this.#showWord(played.cells, answer, [why], answer?.wins);
    };
    return button({ id: "why", class: "button small" }, explain, gettext("Why?"));
  }

  /** @param {number[]} cells */
  tryWord(cells) {
    return this.#attempt(async () => {
      /** @type {Judged & {word: string}} */
      const judged = await this.#call("POST", "tries", { move: { cells } });
      const praise = judged.better ? gettext("Playable") : gettext("Best move");
      const badge = verdictBadge(judged.verdict) ??
        element("b", { class: "badge success" }, praise);
      this.#composer.clear();
      this.#choose({ cells, word: judged.word });
      this.#showWord(cells, judged.answer, [`${this.#spell(judged.word)} `, badge, " "]);
    });
  }

  get #ply() {
    return Math.max(this.#step - 1, 0);
  }

  get #seat() {
    return this.#ply % 2;
  }

  get #owners() {
    return ownersAfter(this.#snapshot.view.moves.slice(0, this.#ply));
  }

  /** From the opponent's turn, a player goes on to their own answer to it, if they made one. */
  #goToOwnTurn() {
    const { seat, ply } = this.#snapshot;
    if (seat === null || seat === this.#seat) return;
    this.#goTo(this.#ply + 1 < ply ? this.#ply + 2 : this.#ply);
  }

  /** @param {{cells: number[], word: string} | null} move */
  #choose(move) {
    this.#chosen = move;
    fill(byId("coach-chosen"), move && ` ${this.#spell(move.word)}`);
  }

  /** @param {string} word */
  #spell(word) {
    return spell(word, this.#spellings);
  }

  /** @param {Scene} scene @param {Child[]} status */
  #show(scene, ...status) {
    const back = button({ class: "link" }, () => {
      this.leave();
      this.#redraw();
    }, gettext("Back to the game"));
    this.#shown = { scene, status: [...status, " ", back] };
    showProblem();
    this.#redraw();
    byId("board").scrollIntoView({ block: "nearest" });
  }

  #beginTry() {
    this.#composer.clear();
    const scene = { owners: this.#owners, isPlayable: true, mover: this.#seat };
    const { seat, players } = this.#snapshot;
    const text = seat === this.#seat
      ? gettext("Make another word for your turn %(step)s.")
      : gettext("Make another word for turn %(step)s, playing as %(name)s.");
    this.#choose(null);
    this.#show(scene, interpolate(text, { step: this.#ply + 1, name: players[this.#seat].name }));
  }

  /**
   * @param {{word: string | null, cells: number[]}} played
   * @param {{word: string, cells: number[]}} better
   */
  #difference(played, better) {
    const owners = this.#owners;
    const [own, other] = [played, better].map(({ cells }) =>
      cells.filter((cell) => owners[cell] !== String(this.#seat))
    );
    let text = ngettext(
      "The word “%(better)s” takes %(other)s cell, and this move only %(own)s.",
      "The word “%(better)s” takes %(other)s cells, and this move only %(own)s.",
      other.length,
    );
    if (!own.length) {
      text = ngettext(
        "The word “%(better)s” takes %(other)s cell, and this move none.",
        "The word “%(better)s” takes %(other)s cells, and this move none.",
        other.length,
      );
    } else if (other.length <= own.length) {
      text = gettext("The word “%(better)s” takes what matters more here: %(letters)s.");
    }
    const missed = other.filter((cell) => !own.includes(cell));
    return interpolate(text, {
      better: this.#spell(better.word),
      own: own.length,
      other: other.length,
      letters: missed.map((cell) => this.#snapshot.view.letters[cell].toUpperCase()).join(", "),
    });
  }

  /**
   * The board shows the word or the answer to it, and a tap on the answer swaps them.
   * @param {number[]} cells @param {Answer | null} answer @param {Child[]} lead
   */
  #showWord(cells, answer, lead, isAnswered = false) {
    const before = { owners: this.#owners, preview: { seat: this.#seat, cells } };
    if (!answer) return this.#show(before, ...lead);
    const owners = capture(this.#owners, this.#seat, cells);
    const lost = answer.cells.filter((cell) => owners[cell] === String(this.#seat)).length;
    let text = gettext("The answer is “%(word)s”.");
    if (answer.wins) text = gettext("The answer “%(word)s” wins.");
    else if (lost) {
      text = ngettext(
        "The answer “%(word)s” knocks out %(lost)s cell.",
        "The answer “%(word)s” knocks out %(lost)s cells.",
        lost,
      );
    }
    const preview = { seat: 1 - this.#seat, cells: answer.cells };
    const word = this.#spell(answer.word);
    const swap = button({ id: "answer", class: "link", "aria-pressed": isAnswered }, () => {
      this.#showWord(cells, answer, lead, !isAnswered);
      byId("answer").focus();
    }, interpolate(text, { word, lost }));
    this.#show(isAnswered ? { owners, preview } : before, ...lead, swap);
  }

  async #listBest() {
    /** @type {{items: Answer[]}} */
    const { items } = await this.#call("GET", "best");
    const show = (/** @type {Answer} */ { word, cells }) => {
      this.#choose({ word, cells });
      this.#show({ owners: this.#owners, preview: { seat: this.#seat, cells } }, this.#spell(word));
    };
    const choice = (/** @type {Answer} */ item) =>
      button({ class: "button small quiet", lang: "ru" }, () => show(item), this.#spell(item.word));
    fill(
      byId("coach-words"),
      ...items.map(choice),
      !items.length && gettext("No common word takes a cell here."),
    );
    if (items.length) show(items[0]);
  }

  #playOn() {
    return playOn(this.#snapshot, this.#ply, this.#chosen && { cells: this.#chosen.cells });
  }

  /** @param {"GET" | "POST"} method @param {string} name @param {object} [body] */
  async #call(method, name, body) {
    const step = this.#step;
    const path = `/games/${this.#snapshot.id}/turns/${this.#ply}/${name}`;
    const { data } = await api(method, path, body);
    if (step !== this.#step) throw new Error(""); // The player has gone on to another turn.
    Object.assign(this.#spellings, data.spellings);
    return data;
  }

  /** One thing at a time, and a refusal is shown in place. @param {() => Promise<void>} work */
  async #attempt(work) {
    if (byId("coach").hasAttribute("aria-busy")) return;
    byId("coach").setAttribute("aria-busy", "true");
    await work().catch((refusal) => showProblem(refusal.message));
    byId("coach").removeAttribute("aria-busy");
  }
}
