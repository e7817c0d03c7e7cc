/**
 * The guess being typed: five places, each a letter or "". Typing fills the first empty one, and
 * a placeholder can be taken out of order, so there may be gaps.
 */

import { POSITIONS } from "./notebook.js";

export class Draft {
  places = POSITIONS.map(() => "");

  get word() {
    return this.places.join("");
  }

  /** @param {string} letter */
  add(letter) {
    const gap = this.places.indexOf("");
    if (gap >= 0) this.places[gap] = letter;
  }

  erase() {
    const last = this.places.findLastIndex(Boolean);
    if (last >= 0) this.places[last] = "";
  }

  /** @param {number} position @param {string} letter */
  take(position, letter) {
    this.places[position] = letter;
  }

  /**
   * Takes the word as it now stands in the text field, which shows no gaps.
   * @param {string} word
   */
  write(word) {
    while (!word.startsWith(this.word)) this.erase();
    for (const letter of word.slice(this.word.length)) this.add(letter);
  }
}
