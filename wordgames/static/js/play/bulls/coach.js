/** Learning from one turn of a finished hunt: what another guess would have told; playing on. */

import { api } from "../../lib/net/api.js";
import { gettext, interpolate } from "../../lib/i18n.js";
import { byId, element, fill } from "../../lib/dom.js";
import { playOn } from "../../lib/result/review.js";
import { spell } from "../../lib/words/dictionary.js";
import { narrowing } from "./analysis.js";
import { answerText } from "./marks.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Snapshot } from "../../lib/game/types.js" */

export class Coach {
  #ply = -1;
  #snapshot;
  #root = byId("coach");
  #field = /** @type {HTMLInputElement} */ (byId("coach-word"));

  /** @param {Snapshot} snapshot */
  constructor(snapshot) {
    this.#snapshot = snapshot;
    byId("coach-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#show(async () => {
        const judged = await this.#call("POST", "tries", { move: { word: this.#field.value } });
        return [
          this.#line(judged, judged.spellings),
          element("p", {}, `${answerText(judged)}. ${narrowing(judged)}`),
        ];
      });
    });
    byId("coach-best").addEventListener("click", () =>
      this.#show(async () => {
        const { items, spellings } = await this.#call("GET", "best");
        return items.map((/** @type {any} */ item) => this.#line(item, spellings));
      }));
    byId("coach-play").addEventListener("click", () =>
      this.#show(async () => {
        const word = this.#field.value.trim();
        await playOn(snapshot, this.#ply, word ? { word } : null);
        return [];
      }));
  }

  /** Opens under that guess, in the list of them. @param {number} ply */
  openAt(ply) {
    this.#ply = ply;
    this.#field.value = "";
    fill(byId("coach-words"));
    byId("moves").children[ply].querySelector(".judged")?.append(this.#root);
    this.#root.hidden = false;
    this.#root.scrollIntoView({ block: "nearest" });
    this.#field.focus();
  }

  /** @param {{word: string, expected: number}} guess @param {Record<string, string>} spellings */
  #line({ word, expected }, spellings) {
    // Finding the secret counts as leaving none, but a mean below 1 reads as impossible.
    const left = Math.max(expected, 1).toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 1,
    });
    const text = interpolate(gettext("secrets left on average: %(left)s"), { left });
    return element("p", {}, element("b", { lang: "ru" }, spell(word, spellings)), ` — ${text}`);
  }

  /** @param {"GET" | "POST"} method @param {string} name @param {object} [body] */
  async #call(method, name, body) {
    return (await api(method, `/games/${this.#snapshot.id}/turns/${this.#ply}/${name}`, body)).data;
  }

  /** One thing at a time, and a refusal is shown in place. @param {() => Promise<Child[]>} work */
  async #show(work) {
    if (this.#root.hasAttribute("aria-busy")) return;
    this.#root.setAttribute("aria-busy", "true");
    const ply = this.#ply;
    const lines = await work().catch((
      { message },
    ) => [element("p", { class: "problem" }, message)]);
    this.#root.removeAttribute("aria-busy");
    if (ply !== this.#ply) return;
    fill(byId("coach-words"), element("div", {}, ...lines));
    this.#root.scrollIntoView({ block: "nearest" });
  }
}
