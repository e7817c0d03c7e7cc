/** Asking for a hint, a step at a time. A turn's steps stay together, through a reload too. */

import { table } from "../game/table.js";
import { gettext } from "../i18n.js";
import { button, byId, dialogById, fill } from "../dom.js";
import { recall, remember } from "../storage.js";
import { showProblem } from "../words/message.js";

/** @import { LiveGame, Move } from "../game/state.js" */
/** @typedef {{text: string, cells: number[], move: Move | null, ply: number}} Hint */

const STEPS = 3;
const LANGUAGE = document.documentElement.lang;

export class Hints {
  /** @type {Hint[]} */
  #steps = [];
  #isAsking = false;
  #live;
  #key;
  #onHint;

  /**
   * @param {LiveGame<any>} live @param {string} key Where the steps are kept.
   * @param {(hint: Hint | null) => void} onHint
   */
  constructor(live, key, onHint) {
    this.#live = live;
    this.#key = key;
    this.#onHint = onHint;
    byId("hint-confirm").addEventListener("click", () => this.#fetch());
    document.addEventListener("game:snapshot", () => this.#dropStale());
    const kept = recall(key);
    if (kept?.ply !== live.snapshot.ply) return;
    this.#steps = kept.steps;
    this.#draw();
    // The word being put together has been kept too, and may no longer be the hint's.
    onHint({ ...kept.steps.at(-1), move: null });
    // Without a connection the old words stay, and are better than none.
    if (kept.language !== LANGUAGE) this.#translate(kept.ply).catch(() => {});
  }

  /** @param {number} ply */
  async #translate(ply) {
    const steps = [];
    for (const index of this.#steps.keys()) steps.push(await this.#call(index + 1));
    if (ply !== this.#steps[0]?.ply) return;
    this.#steps.splice(0, steps.length, ...steps);
    this.#keep();
  }

  /** @param {number} step @returns {Promise<Hint>} */
  async #call(step) {
    return (await table.call("POST", `/games/${this.#live.snapshot.id}/hint`, { step })).data;
  }

  #keep() {
    remember(this.#key, { ply: this.#steps[0].ply, steps: this.#steps, language: LANGUAGE });
    this.#draw();
  }

  ask() {
    const { assisted, source } = this.#live.snapshot;
    if (!this.#live.canMove) showProblem(gettext("Hints come on your turn."));
    else if (assisted || source === "local" || this.#steps.length) this.#fetch();
    else dialogById("hint-dialog").showModal();
  }

  async #fetch() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    byId("hint").setAttribute("aria-busy", "true");
    const step = Math.min(this.#steps.length + 1, STEPS);
    try {
      const hint = await this.#call(step);
      if (hint.ply === this.#live.snapshot.ply) this.#show(hint, step);
    } catch (refusal) {
      showProblem(/** @type {Error} */ (refusal).message);
    }
    byId("hint").removeAttribute("aria-busy");
    this.#isAsking = false;
  }

  /** @param {Hint} hint @param {number} step */
  #show(hint, step) {
    this.#steps[step - 1] = hint;
    showProblem();
    this.#keep();
    this.#onHint(hint);
  }

  #draw() {
    const texts = [...new Set(this.#steps.map(({ text }) => `${text} `))];
    const hasMore = texts.length > 0 && this.#steps.length < STEPS;
    const more = hasMore && button({ class: "link" }, () => this.ask(), gettext("Tell me more"));
    fill(byId("hint-text"), ...texts, more);
  }

  #dropStale() {
    const { ply, outcome } = this.#live.snapshot;
    if (outcome) dialogById("hint-dialog").close();
    if (!this.#steps.length || (ply === this.#steps[0].ply && !outcome)) return;
    this.#steps = [];
    remember(this.#key, null);
    this.#draw();
    this.#onHint(null);
  }
}
