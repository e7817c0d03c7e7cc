/** The frame of a lesson: its steps are written in the template, and shown one at a time. */

import { announce, byId } from "../dom.js";
import { showProblem } from "../words/message.js";
import { remember } from "../storage.js";

export class Lesson {
  /** The tab's history holds the progress, so a reload keeps it and a new visit starts afresh. */
  step = Number(history.state?.step ?? 0);
  /** What the lesson last gave to `keep`. */
  kept = history.state?.kept;
  #texts = /** @type {HTMLElement[]} */ ([...byId("lesson-steps").children]);

  constructor() {
    remember(`first-game:${byId("game").dataset.lesson}`, "");
    const { lesson } = byId("game").dataset;
    const query = new URLSearchParams(location.search);
    const [game, local] = [query.get("game") ?? "", query.get("local")];
    if (/^[\w-]+$/.test(game) || local !== null) {
      const back = local === null
        ? `/games/${game}`
        : `/local/${lesson}?${new URLSearchParams(local)}`;
      for (const link of document.querySelectorAll("a[data-return]")) {
        link.setAttribute("href", back);
      }
      byId("lesson-back").hidden = false;
      byId("lesson-play").hidden = true;
    }
    this.#render();
  }

  get isDone() {
    return this.step === this.#texts.length - 1;
  }

  next() {
    this.step++;
    this.keep(this.kept);
    showProblem();
    this.#render();
    announce(this.#texts[this.step].textContent);
    if (this.isDone) byId("lesson-end").focus();
  }

  /** @param {unknown} kept */
  keep(kept) {
    this.kept = kept;
    history.replaceState({ ...history.state, step: this.step, kept }, "");
  }

  #render() {
    this.#texts.forEach((text, index) => text.hidden = index !== this.step);
    byId("lesson-progress").style.setProperty("--done", `${this.step / (this.#texts.length - 1)}`);
    byId("game").classList.toggle("playing", !this.isDone);
    byId("lesson-end").hidden = !this.isDone;
    byId("lesson-skip").hidden = this.isDone;
  }
}
