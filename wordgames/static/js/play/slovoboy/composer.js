/** The board and the word under it, working as one: tap or type, and see the capture. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { alphabetProblem, Entry } from "../../lib/words/input.js";
import { showOffer, showProblem } from "../../lib/words/message.js";
import { Board } from "./board.js";
import { Draft } from "./draft.js";
import { START } from "../../lib/game/position.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Scene } from "./board.js" */
/** @import { Pick } from "./draft.js" */

const SHORTEST_WORD = 2;

/**
 * @typedef {object} Listeners
 * @property {(word: string, cells: number[]) => void} onWord
 * @property {() => void} [beforeInput]
 * @property {(picks: Pick[] | null) => void} [onDraft] The player has changed the word.
 */

export class Composer {
  /** @type {Scene} */
  #scene = { owners: START };
  #isMyTurn = false;
  #letters;
  #seat;
  #draft;
  #board;
  #entry;
  #listeners;

  /**
   * @param {string} letters @param {number} seat @param {string[] | null} names As for the Board.
   * @param {Listeners} listeners
   */
  constructor(letters, seat, names, listeners) {
    this.#letters = letters;
    this.#seat = seat;
    this.#listeners = listeners;
    this.#draft = new Draft(letters, START, seat);
    this.#board = new Board(letters, seat, names, (cell) => this.#tap(cell));
    this.#entry = new Entry((word) => this.#write(word), () => this.#confirm());
  }

  /** @param {Scene} scene @param {boolean} isMyTurn */
  render(scene, isMyTurn) {
    const { mover = this.#seat } = scene;
    if (mover !== (this.#scene.mover ?? this.#seat)) {
      this.#draft = new Draft(this.#letters, scene.owners, mover);
    } else if (scene.owners !== this.#scene.owners) this.#draft.moveTo(scene.owners);
    this.#scene = scene;
    this.#isMyTurn = isMyTurn;
    this.#draw();
  }

  get isEmpty() {
    return !this.#draft.word;
  }

  /** Replaces the word from the next `render` on. @param {Pick[]} picks @param {string} owners */
  restore(picks, owners) {
    this.#draft.moveTo(owners);
    this.#draft.replace(picks);
    this.#keep();
  }

  clear() {
    this.#draft.replace([]);
    this.#keep();
  }

  /** @param {Child[]} reason */
  refuse(...reason) {
    showProblem(...reason);
    this.#entry.shake();
  }

  #draw() {
    const { word, cells, missing } = this.#draft;
    const isOpen = Boolean(this.#scene.isPlayable);
    const seat = this.#scene.mover ?? this.#seat;
    this.#board.render(isOpen ? { ...this.#scene, preview: { seat, cells } } : this.#scene);
    const isReady = this.#isMyTurn && !missing && cells.length >= SHORTEST_WORD;
    this.#entry.show(word, { isOpen, isReady });
  }

  /** @param {number} cell */
  #tap(cell) {
    this.#listeners.beforeInput?.();
    if (!this.#scene.isPlayable) return;
    if (this.#draft.tap(cell)) return this.#changed();
    showProblem(gettext("Too far for now: you can use your cells and their neighbours."));
    this.#board.shake(cell);
  }

  /** @param {string} word */
  #write(word) {
    this.#listeners.beforeInput?.();
    this.#draft.write(word);
    this.#changed();
  }

  #changed() {
    const { word, otherWord, missing } = this.#draft;
    if (otherWord && !missing) {
      const isSwap = otherWord.length > word.length;
      const text = isSwap ? gettext("The letter has moved.") : gettext("Letters added.");
      const label = isSwap
        ? gettext("Spell “%(word)s”")
        : gettext("Keep “%(word)s” on these cells");
      showOffer(text, interpolate(label, { word: otherWord }), () => {
        this.#draft.readOtherWay();
        this.#changed();
      });
    } else showProblem(this.#letterProblem());
    this.#keep();
    this.#draw();
  }

  #keep() {
    this.#listeners.onDraft?.(this.isEmpty ? null : this.#draft.picks);
  }

  #confirm() {
    if (!this.#draft.word) return;
    this.#listeners.beforeInput?.();
    const { word, cells } = this.#draft;
    const problem = this.#letterProblem();
    if (problem) this.refuse(problem);
    else if (cells.length < SHORTEST_WORD) {
      this.refuse(gettext("A word needs at least two letters."));
    } else this.#listeners.onWord(word, cells);
  }

  #letterProblem() {
    const { word, missing, cells } = this.#draft;
    if (!missing) return null;
    let text = gettext("There is no “%(letter)s” on this board.");
    if (cells.some((cell) => this.#letters[cell] === missing)) {
      text = gettext("There is no other open “%(letter)s”: a cell is used once.");
    } else if (this.#letters.includes(missing)) {
      text = gettext("“%(letter)s” is too far for now: it touches none of your cells.");
    }
    return alphabetProblem(word) ?? interpolate(text, { letter: missing.toUpperCase() });
  }
}
