/** Learning from one turn of a finished hunt: what another guess would have told. */

import { api } from "../../lib/net/api.js";
import { gettext, interpolate } from "../../lib/i18n.js";
import { byId, element, fill } from "../../lib/dom.js";
import { spell } from "../../lib/words/dictionary.js";
import { narrowing } from "./analysis.js";
import { answerText } from "./marks.js";

/** @import { Child } from "../../lib/dom.js" */

export class Coach {
  #ply = -1;
  #id;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    byId("coach").hidden = false;
    byId("coach-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const { value: word } = /** @type {HTMLInputElement} */ (byId("coach-word"));
      this.#ask("POST", "tries", { move: { word } }, (judged) => [
        this.#line(judged, judged.spellings),
        element("p", {}, `${answerText(judged)}. ${narrowing(judged)}`),
      ]);
    });
    byId("coach-best").addEventListener("click", () => {
      this.#ask(
        "GET",
        "best",
        undefined,
        ({ items, spellings }) => items.map((/** @type {any} */ it) => this.#line(it, spellings)),
      );
    });
  }

  /** @param {number} step */
  render(step) {
    const ply = Math.max(step - 1, 0);
    if (ply === this.#ply) return;
    this.#ply = ply;
    fill(byId("coach-words"));
    fill(byId("coach-turn"), interpolate(gettext("At turn %(step)s:"), { step: ply + 1 }));
  }

  /** @param {{word: string, expected: number}} guess @param {Record<string, string>} spellings */
  #line({ word, expected }, spellings) {
    const left = expected.toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 1,
    });
    const text = interpolate(gettext("secrets left on average: %(left)s"), { left });
    return element("p", {}, element("b", { lang: "ru" }, spell(word, spellings)), ` — ${text}`);
  }

  /**
   * @param {"GET" | "POST"} method @param {string} name @param {object | undefined} body
   * @param {(data: any) => Child[]} write
   */
  async #ask(method, name, body, write) {
    const ply = this.#ply;
    const lines = await api(method, `/games/${this.#id}/turns/${ply}/${name}`, body).then(
      ({ data }) => write(data),
      (refusal) => [element("p", { class: "problem" }, refusal.message)],
    );
    if (ply === this.#ply) fill(byId("coach-words"), element("div", {}, ...lines));
  }
}
