/** The places of the letters marked as bulls, and under them a line for each present one. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { button, byId, element, fill, setAttributes } from "../../lib/dom.js";
import { rove } from "../../lib/ui/arrow_keys.js";
import { markName } from "./marks.js";
import { exactLetters, POSITIONS, positionsOf, presentLetters } from "./notebook.js";

/** @import { Notebook } from "./notebook.js" */

const LOOKS = { unknown: "tile", unsuitable: "tile unsuitable", exact: "tile bull" };

export class Picker {
  #root = byId("picker");
  #settle = rove(this.#root);
  #letters = "";
  #onTap;

  /** @param {(letter: string, position: number) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
  }

  /** @param {Notebook} notebook */
  render(notebook) {
    const exact = exactLetters(notebook);
    fill(
      byId("known"),
      ...exact.map((letter) =>
        element("span", { class: letter ? "tile bull" : "tile blank" }, letter)
      ),
    );
    const word = exact.map((letter) => letter.toUpperCase() || gettext("blank")).join(", ");
    byId("known").setAttribute(
      "aria-label",
      interpolate(gettext("Your bulls: %(word)s"), { word }),
    );
    const letters = presentLetters(notebook);
    if (letters.join("") !== this.#letters) this.#build(letters);
    letters.forEach((letter, line) => {
      const tiles = this.#root.children[line].querySelectorAll("button");
      positionsOf(notebook, letter).forEach((mark, position) => {
        const name = interpolate(gettext("%(letter)s in place %(place)s, %(mark)s"), {
          letter: letter.toUpperCase(),
          place: position + 1,
          mark: markName(mark),
        });
        setAttributes(tiles[position], { class: LOOKS[mark], "aria-label": name });
        tiles[position].textContent =
          { unknown: `${position + 1}`, unsuitable: "×", exact: letter }[mark];
      });
    });
  }

  /** @param {string[]} letters */
  #build(letters) {
    const added = letters.findIndex((letter) => !this.#letters.includes(letter));
    this.#letters = letters.join("");
    fill(this.#root, ...letters.map((letter) => this.#line(letter)));
    this.#settle();
    const line = /** @type {HTMLElement | undefined} */ (this.#root.children[added]);
    if (line) this.#root.scrollTop = line.offsetTop - this.#root.clientHeight / 2;
  }

  /** @param {string} letter */
  #line(letter) {
    return element(
      "div",
      { class: "tiles", "data-letter": letter },
      element("b", { "aria-hidden": true }, letter),
      ...POSITIONS.map((position) => button({}, () => this.#onTap(letter, position))),
    );
  }
}
