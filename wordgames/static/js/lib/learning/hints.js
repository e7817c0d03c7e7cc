/** Asking for a hint, a step at a time. */

import { api } from "../net/api.js";
import { gettext } from "../i18n.js";
import { button, byId, dialogById, element, fill } from "../dom.js";
import { showProblem } from "../words/message.js";

/** @import { LiveGame, Move } from "../game/state.js" */
/** @typedef {{text: string, cells: number[], move: Move | null, ply: number}} Hint */

const STEPS = 3;

export class Hints {
  #step = 0;
  #ply = -1;
  #isAsking = false;
  #live;
  #onHint;

  /** @param {LiveGame<any>} live @param {(hint: Hint | null) => void} onHint */
  constructor(live, onHint) {
    this.#live = live;
    this.#onHint = onHint;
    byId("hint-confirm").addEventListener("click", () => this.#fetch());
    document.addEventListener("game:snapshot", () => this.#dropStale());
  }

  ask() {
    if (!this.#live.canMove) showProblem(gettext("Hints come on your turn."));
    else if (this.#live.snapshot.assisted || this.#step) this.#fetch();
    else dialogById("hint-dialog").showModal();
  }

  async #fetch() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    byId("hint").setAttribute("aria-busy", "true");
    const step = Math.min(this.#step + 1, STEPS);
    try {
      const { data } = await api("POST", `/games/${this.#live.snapshot.id}/hint`, { step });
      if (data.ply === this.#live.snapshot.ply) this.#show(data, step);
    } catch (refusal) {
      showProblem(/** @type {Error} */ (refusal).message);
    }
    byId("hint").removeAttribute("aria-busy");
    this.#isAsking = false;
  }

  /** @param {Hint} hint @param {number} step */
  #show(hint, step) {
    this.#step = step;
    this.#ply = hint.ply;
    showProblem();
    fill(
      byId("hint-text"),
      element("span", {}, hint.text),
      " ",
      step < STEPS && button({ class: "link" }, () => this.ask(), gettext("Tell me more")),
    );
    this.#onHint(hint);
  }

  #dropStale() {
    const { ply, outcome } = this.#live.snapshot;
    if (outcome) dialogById("hint-dialog").close();
    if (!this.#step || (ply === this.#ply && !outcome)) return;
    this.#step = 0;
    fill(byId("hint-text"));
    this.#onHint(null);
  }
}
