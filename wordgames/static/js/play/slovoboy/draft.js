/** The word being put together, and the cell that each of its letters stands on. */

import { CELLS, isAvailable, usefulness } from "./position.js";

/**
 * @typedef {object} Pick
 * @property {string} letter
 * @property {number | null} cell Null when no available cell is left for a typed letter.
 * @property {boolean} typed Only typed letters are swapped, so that tapping can spell «мама».
 * @property {boolean} chosen The player picked this very cell, and it is kept while it can be.
 */

export class Draft {
  /** @type {Pick[]} */
  picks = [];
  #letters;
  #owners;
  #seat;

  /** @param {string} letters @param {string} owners @param {number} seat */
  constructor(letters, owners, seat) {
    this.#letters = letters;
    this.#owners = owners;
    this.#seat = seat;
  }

  get word() {
    return this.picks.map((pick) => pick.letter).join("");
  }

  get cells() {
    return this.picks.flatMap((pick) => pick.cell ?? []);
  }

  /** The first letter that has no cell. */
  get missing() {
    return this.picks.find((pick) => pick.cell === null)?.letter;
  }

  /**
   * Takes the word as it now stands in the text field. Letters that stay keep their cells.
   * @param {string} word
   */
  write(word) {
    const old = [...this.picks];
    this.picks = [...word].map((letter) => {
      const index = old.findIndex((pick) => pick.letter === letter);
      return index < 0
        ? { letter, cell: null, typed: true, chosen: false }
        : old.splice(index, 1)[0];
    });
    this.#place();
  }

  /**
   * Adds a cell, takes it out again, or moves a typed letter onto it.
   * @param {number} cell
   * @returns {boolean} False for a locked cell.
   */
  tap(cell) {
    if (!isAvailable(this.#owners, this.#seat, cell)) return false;
    const letter = this.#letters[cell];
    const twins = this.picks.filter((pick) => pick.typed && pick.letter === letter);
    const twin = twins.findLast((pick) => !pick.chosen) ?? twins.at(-1);
    if (this.cells.includes(cell)) this.picks = this.picks.filter((pick) => pick.cell !== cell);
    else if (twin) Object.assign(twin, { cell, chosen: true });
    else this.picks.push({ letter, cell, typed: false, chosen: true });
    this.#place();
    return true;
  }

  /**
   * Carries the word over to another position, as when the opponent moves while it is typed.
   * @param {string} owners
   */
  moveTo(owners) {
    this.#owners = owners;
    for (const pick of this.picks) {
      if (pick.cell !== null && !isAvailable(owners, this.#seat, pick.cell)) pick.chosen = false;
    }
    this.#place();
  }

  #place() {
    const unplaced = this.picks.filter((pick) => !pick.chosen);
    for (const pick of unplaced) pick.cell = null;
    const worth = (/** @type {number} */ cell) => usefulness(this.#owners, this.#seat, cell);
    for (const pick of unplaced) {
      const taken = this.cells;
      pick.cell = CELLS.filter((cell) =>
        this.#letters[cell] === pick.letter && !taken.includes(cell) &&
        isAvailable(this.#owners, this.#seat, cell)
      ).sort((a, b) =>
        worth(b) - worth(a)
      )[0] ?? null;
    }
  }
}
