/**
 * The guess being typed: a place for each letter, holding a letter or "". Typing fills the first empty one, and
 * a placeholder can be taken out of order, so there may be gaps.
 */

import { POSITIONS } from "./notebook.js";

/** @typedef {{position: number, letter: string}} Put */

export class Draft {
  /** @param {Put[]} puts The letters, in the order in which they were put in. */
  constructor(puts = []) {
    this.puts = puts;
  }

  get places() {
    return POSITIONS.map((place) =>
      this.puts.find(({ position }) => position === place)?.letter ?? ""
    );
  }

  get word() {
    return this.places.join("");
  }

  /** @param {string} letter */
  add(letter) {
    const gap = this.places.indexOf("");
    if (gap >= 0) this.take(gap, letter);
  }

  /** @param {number} position An empty place. @param {string} letter */
  take(position, letter) {
    this.puts.push({ position, letter });
  }

  /**
   * Takes the word as it now stands in the text field, which shows no gaps. There, erasing drops
   * the letter on the right, but it means the letter that was put in last.
   * @param {string} word
   */
  write(word) {
    if (word === [...this.word].slice(0, -1).join("")) return void this.puts.pop();
    while (!word.startsWith(this.word)) {
      const rightmost = this.places.findLastIndex(Boolean);
      this.puts = this.puts.filter(({ position }) => position !== rightmost);
    }
    for (const letter of word.slice(this.word.length)) this.add(letter);
  }
}
