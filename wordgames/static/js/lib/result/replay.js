/** Stepping through a finished game, by button and by key. A step is a number of turns. */

import { byId, fill, isElsewhere } from "../dom.js";

export class Replay {
  /** @type {number | null} */
  #step = null;
  #last = 0;
  #onStep;

  /** @param {() => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
    /** @type {Record<string, () => number>} */
    const targets = {
      Home: () => 0,
      ArrowLeft: () => this.step - 1,
      ArrowRight: () => this.step + 1,
      End: () => this.#last,
    };
    for (const button of byId("replay").querySelectorAll("button")) {
      const target = targets[String(button.getAttribute("aria-keyshortcuts"))];
      button.addEventListener("click", () => this.go(target()));
    }
    document.addEventListener("keydown", (event) => {
      if (byId("replay").hidden || event.defaultPrevented || isElsewhere(event)) return;
      if (!(event.key in targets) || event.altKey || event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      this.go(targets[event.key]());
    });
  }

  get step() {
    return this.#step ?? this.#last;
  }

  /** @param {number} step */
  go(step) {
    this.#step = Math.max(0, Math.min(step, this.#last));
    byId("status").setAttribute("aria-live", "polite");
    this.#onStep();
  }

  /** @param {number} turns @param {boolean} isOver */
  render(turns, isOver) {
    this.#last = turns;
    byId("replay").hidden = !isOver || !turns;
    fill(byId("replay-step"), `${this.step} / ${turns}`);
    byId("replay").querySelectorAll("button").forEach((button, index) => {
      button.setAttribute("aria-disabled", String(this.step === (index < 2 ? 0 : turns)));
    });
  }
}
