/** A list of guesses, newest last, each with its answer in strokes. */

import { gettext } from "../../lib/i18n.js";
import { animate, button, element, fill, icon } from "../../lib/dom.js";
import { rove } from "../../lib/ui/arrow_keys.js";
import { paint, strokes, tileClass } from "./marks.js";
import { POSITIONS } from "./notebook.js";

/** @import { Mark } from "./marks.js" */

/**
 * A word without counts is still on its way, and counts without a word are the opponent's.
 * @typedef {{word: string | null, bulls: number | null, cows: number | null}} Line
 * @typedef {{onLetter: (letter: string) => void, onCrossOut: (word: string) => void}} Listeners
 */

export class Guesses {
  /** @type {string[]} */
  #shown = [];
  #root;
  #listeners;
  #settle;

  /** @param {HTMLElement} root @param {Listeners} [listeners] */
  constructor(root, listeners) {
    this.#root = root;
    this.#listeners = listeners;
    this.#settle = rove(root);
    // The list shrinks when a message grows, and its newest line is the one to keep in view.
    new ResizeObserver(() => this.#showNewest()).observe(root);
  }

  /**
   * @param {Line[]} lines
   * @param {(line: Line) => Mark[]} marksOf
   * @param {boolean} canMark Whether letters are buttons.
   */
  render(lines, marksOf, canMark = false) {
    const items = this.#root.children;
    const keys = lines.map(({ word, bulls, cows }) => [word, bulls, cows, canMark].join());
    while (items.length > lines.length) this.#root.lastElementChild?.remove();
    lines.forEach((line, index) => {
      if (keys[index] !== this.#shown[index]) {
        const item = this.#item(line, canMark);
        if (items[index]) items[index].replaceWith(item);
        else this.#root.append(item);
        if (line.word && line.bulls !== null) animate(item.children[1], "pop");
      }
      const marks = marksOf(line);
      [...line.word ?? ""].forEach((letter, position) => {
        const tile = items[index].children[0].children[position];
        if (canMark) paint(tile, letter, marks[position]);
        else tile.className = tileClass(marks[position]);
      });
      const crosser = items[index].querySelector(".cross-out");
      if (crosser) labelCrosser(crosser, marks.every((mark) => mark === "absent"));
    });
    if (keys.at(-1) !== this.#shown.at(-1) || keys.length !== this.#shown.length) {
      this.#showNewest();
    }
    this.#shown = keys;
    this.#root.tabIndex = canMark ? -1 : 0;
    this.#settle();
  }

  #showNewest() {
    const isStrip = getComputedStyle(this.#root).flexDirection === "row";
    this.#root.scrollTo(isStrip ? this.#root.scrollWidth : 0, this.#root.scrollHeight);
  }

  /** @param {Line} line @param {boolean} canMark */
  #item(line, canMark) {
    const { word, bulls, cows } = line;
    if (!word && bulls === null) {
      return element("li", { class: "muted small" }, gettext("time ran out"));
    }
    const tiles = POSITIONS.map((position) => {
      const letter = word?.[position];
      if (!letter) return element("span", { class: "tile blank" });
      return canMark
        ? button({}, () => this.#listeners?.onLetter(letter), letter)
        : element("span", {}, letter);
    });
    const role = canMark ? "group" : "img";
    const name = word ?? gettext("hidden word");
    return element(
      "li",
      {},
      element("span", { class: "tiles", role, "aria-label": name, translate: "no" }, ...tiles),
      bulls === null ? element("span", { class: "spinner" }) : strokes(line),
      canMark && word && bulls === 0 && cows === 0 &&
        button({ class: "button small cross-out" }, () => this.#listeners?.onCrossOut(word)),
    );
  }
}

/** @param {Element} crosser @param {boolean} isDone */
function labelCrosser(crosser, isDone) {
  const label = isDone ? gettext("Restore") : gettext("Cross out");
  if (crosser.textContent === label) return;
  crosser.classList.toggle("quiet", isDone);
  crosser.setAttribute("title", label);
  fill(crosser, icon(isDone ? "again" : "strike"), element("span", {}, label));
}
