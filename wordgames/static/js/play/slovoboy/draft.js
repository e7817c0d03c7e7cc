/** The word being put together, and the cell that each of its letters stands on. */

import { CELLS, isAvailable, usefulness } from "../../lib/game/position.js";

/**
 * @typedef {object} Pick
 * @property {string} letter
 * @property {number | null} cell Null when no available cell is left for a typed letter.
 * @property {boolean} typed Only typed letters are swapped, so that tapping can spell «мама».
 * @property {boolean} chosen The player picked this very cell, and it is kept while it can be.
 */

/**
 * The taps since the last typing. A tap on the twin of a typed letter may mean "use this cell" or
 * "add this letter". One tap is read as the first, and several in a row as spelling, unless the
 * player says otherwise.
 * @typedef {{before: Pick[], cells: number[], spells?: boolean}} Run
 */

export class Draft {
  /** @type {Pick[]} */
  picks = [];
  #run = /** @type {Run | null} */ (null);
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
    this.#run = null;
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
    const isTakenOut = this.cells.includes(cell);
    if (isTakenOut || this.#run?.before.some((pick) => pick.cell === cell)) this.#run = null;
    if (isTakenOut) {
      this.picks = this.picks.filter((pick) => pick.cell !== cell);
      this.#place();
    } else {
      this.#run ??= { before: this.picks, cells: [] };
      this.#run.cells.push(cell);
      this.#read(this.#run);
    }
    return true;
  }

  /** The word that the last taps make if they are read the other way, when that differs. */
  get otherWord() {
    if (!this.#run) return null;
    const word = this.#picksOf(this.#run, !spells(this.#run)).map(({ letter }) => letter).join("");
    return word === this.word ? null : word;
  }

  readOtherWay() {
    if (!this.#run) return;
    this.#run.spells = !spells(this.#run);
    this.#read(this.#run);
  }

  /** @param {Pick[]} picks */
  replace(picks) {
    this.picks = picks;
    this.moveTo(this.#owners);
  }

  /**
   * Carries the word over to another position, as when the opponent moves while it is typed.
   * @param {string} owners
   */
  moveTo(owners) {
    this.#owners = owners;
    this.#run = null;
    for (const pick of this.picks) {
      if (pick.cell !== null && !isAvailable(owners, this.#seat, pick.cell)) pick.chosen = false;
    }
    this.#place();
  }

  /** @param {Run} run */
  #read(run) {
    this.picks = this.#picksOf(run, spells(run));
    this.#place();
  }

  /** @param {Run} run @param {boolean} isSpelling */
  #picksOf({ before, cells }, isSpelling) {
    const picks = structuredClone(before);
    for (const cell of cells) {
      const letter = this.#letters[cell];
      const twins = isSpelling ? [] : picks.filter((pick) => pick.typed && pick.letter === letter);
      const twin = twins.findLast((pick) => !pick.chosen) ?? twins.at(-1);
      if (twin) Object.assign(twin, { cell, chosen: true });
      else picks.push({ letter, cell, typed: false, chosen: true });
    }
    return picks;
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

/** @param {Run} run */
function spells(run) {
  return run.spells ?? run.cells.length > 1;
}
