/** Learning from one turn of a finished game: why it was wrong, what else there was, playing on. */

import { api, postAsPlayer } from "../../lib/net/api.js";
import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { button, byId, element, fill } from "../../lib/dom.js";
import { showProblem, showStatus } from "../../lib/words/message.js";
import { spell } from "../../lib/words/dictionary.js";
import { verdictBadge } from "./analysis.js";
import { capture, ownersAfter } from "./position.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { SlovoboyView, Snapshot, Spellings } from "../../lib/game/types.js" */
/** @import { Analysis, Answer, Judged } from "./analysis.js" */
/** @import { Scene } from "./board.js" */
/** @import { Composer } from "./composer.js" */

const USUAL_OPPONENT = "bookworm";

export class Coach {
  #step = -1;
  /** @type {{scene: Scene, status: Child[]} | null} What stands in for the replay's turn. */
  #shown = null;
  /** @type {Spellings} */
  #spellings;
  #snapshot;
  #analysis;
  #composer;
  #redraw;

  /**
   * @param {Snapshot<SlovoboyView>} snapshot @param {Analysis} analysis @param {Composer} composer
   * @param {() => void} redraw
   */
  constructor(snapshot, analysis, composer, redraw) {
    this.#snapshot = snapshot;
    this.#analysis = analysis;
    this.#spellings = { ...snapshot.spellings, ...analysis.spellings };
    this.#composer = composer;
    this.#redraw = redraw;
    byId("coach").hidden = false;
    byId("coach-try").addEventListener("click", () => this.#beginTry());
    byId("coach-best").addEventListener("click", () => this.#attempt(() => this.#listBest()));
    byId("coach-play").addEventListener("click", () => this.#attempt(() => this.#playOn()));
  }

  /** Whether it has drawn the board itself. @param {number} step */
  render(step) {
    if (step !== this.#step) {
      this.#step = step;
      this.#shown = null;
      showProblem();
      fill(byId("coach-words"));
      fill(byId("coach-turn"), interpolate(gettext("At turn %(step)s:"), { step: this.#ply + 1 }));
    }
    if (!this.#shown) return false;
    this.#composer.render(this.#shown.scene, true);
    showStatus("plain", ...this.#shown.status);
    return true;
  }

  /** For a turn that has a verdict. */
  whyButton() {
    const explain = () => {
      const { cells } = this.#snapshot.view.moves[this.#ply];
      this.#showAnswer(cells, this.#analysis.moves[this.#ply].answer);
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
      this.#showAnswer(cells, judged.answer, `${this.#spell(judged.word)} `, badge, " ");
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

  /** @param {string} word */
  #spell(word) {
    return spell(word, this.#spellings);
  }

  /** @param {Scene} scene @param {Child[]} status */
  #show(scene, ...status) {
    const back = button({ class: "link" }, () => {
      this.#shown = null;
      showProblem();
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
    this.#show(scene, gettext("Make another word for this turn."));
  }

  /** @param {number[]} cells @param {Answer | null} answer @param {Child[]} lead */
  #showAnswer(cells, answer, ...lead) {
    const owners = capture(this.#owners, this.#seat, cells);
    if (!answer) return this.#show({ owners, last: cells }, ...lead);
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
    this.#show({ owners, preview }, ...lead, interpolate(text, { word, lost }));
  }

  async #listBest() {
    /** @type {{items: Answer[]}} */
    const { items } = await this.#call("GET", "best");
    const show = (/** @type {Answer} */ { word, cells }) =>
      this.#show({ owners: this.#owners, preview: { seat: this.#seat, cells } }, this.#spell(word));
    const choice = (/** @type {Answer} */ item) =>
      button({ class: "button small quiet", lang: "ru" }, () => show(item), this.#spell(item.word));
    fill(
      byId("coach-words"),
      ...items.map(choice),
      !items.length && gettext("No common word takes a cell here."),
    );
    if (items.length) show(items[0]);
  }

  async #playOn() {
    const { id, kind, seat, opponent } = this.#snapshot;
    const { data } = await postAsPlayer("/games", {
      kind,
      from: { game: id, ply: this.#ply },
      opponent: opponent ?? USUAL_OPPONENT,
      seat: seat ?? this.#seat,
      turn_seconds: 0,
    });
    location.assign(data.url);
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
