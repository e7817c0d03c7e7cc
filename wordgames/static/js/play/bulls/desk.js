/** The six parts of the screen of Быки и коровы, working as one. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { announce, button, byId, classes, element, setAttributes } from "../../lib/dom.js";
import { Entry } from "../../lib/words/input.js";
import { KEY_ROWS } from "../../lib/words/letters.js";
import { showOffer, showProblem } from "../../lib/words/message.js";
import { rove } from "../../lib/ui/arrow_keys.js";
import { lengthProblem, letterProblem } from "./checks.js";
import { Draft } from "./draft.js";
import { Guesses } from "./guesses.js";
import { markName, marksOf, paint, tileClass, truthOf } from "./marks.js";
import {
  crossOut,
  cycleLetter,
  cyclePosition,
  EMPTY,
  exactLetters,
  isCrossedOut,
  LENGTH,
  markOf,
  merge,
  POSITIONS,
  positionsOf,
  presentLetters,
} from "./notebook.js";
import { Picker } from "./picker.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Put } from "./draft.js" */
/** @import { Line } from "./guesses.js" */
/** @import { Notebook } from "./notebook.js" */

/**
 * @typedef {object} Scene
 * @property {Line[]} lines
 * @property {Notebook} notebook
 * @property {boolean} isPlayable
 * @property {boolean} isMyTurn
 * @property {string | null} [secret] Once it is known, letters show what they really were.
 */

/**
 * @typedef {object} Listeners
 * @property {(word: string) => void} onWord
 * @property {(notebook: Notebook) => void} onMark
 * @property {() => void} [onNotebook] The player has opened it.
 * @property {(puts: Put[] | null) => void} [onDraft] The player has changed the word.
 */

export class Desk {
  /** @type {Scene} */
  #scene = { lines: [], notebook: EMPTY, isPlayable: false, isMyTurn: false };
  #draft = new Draft();
  #entry = new Entry((word) => this.#write(word), () => this.confirm());
  #guesses = new Guesses(byId("guesses"), {
    onLetter: (letter) => this.#markLetter(letter),
    onCrossOut: (word) => this.#crossOut(word),
  });
  #picker = new Picker((letter, position) =>
    this.#listeners.onMark(cyclePosition(this.#scene.notebook, letter, position))
  );
  #slots = POSITIONS.map((position) => button({}, () => this.#takePlaceholder(position)));
  /** The marks as they were before each guess was crossed out. @type {Map<string, Notebook>} */
  #uncrossed = new Map();
  /** The notebook moves the tiles as it opens or closes, so it waits while a finger is on them. */
  #isHeld = false;
  #listeners;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    byId("slots").append(...this.#slots);
    const key = (/** @type {string} */ letter) =>
      button({}, () => this.#write(this.#draft.word + letter), letter);
    byId("keyboard").append(...KEY_ROWS.map((row) => element("div", {}, ...[...row].map(key))));
    rove(byId("keyboard"))();
    // The field lies unseen under the places, so its caret is of use only at the end.
    const field = /** @type {HTMLInputElement} */ (byId("word"));
    for (const type of ["click", "keyup"]) {
      field.addEventListener(type, () => {
        if (field.selectionStart === field.selectionEnd) field.selectionStart = field.value.length;
      });
    }
  }

  /** @param {Scene} scene */
  render(scene) {
    this.#scene = scene;
    const { lines, notebook, isPlayable, secret } = scene;
    if (isPlayable) this.#guesses.render(lines, (line) => marksOf(line, notebook), true);
    else this.#guesses.render(lines, truthOf(secret));
    if (!this.#isHeld || !isPlayable) this.showNotebook();
    this.#picker.render(notebook);
    byId("keyboard").hidden = !isPlayable;
    for (const key of byId("keyboard").querySelectorAll("button")) {
      paint(key, key.textContent, markOf(notebook, key.textContent));
    }
    this.#drawWord();
  }

  get isEmpty() {
    return !this.#draft.word;
  }

  /** Replaces the word from the next `render` on. @param {Put[]} puts */
  restore(puts) {
    this.#draft = new Draft(puts);
    this.#keep();
  }

  clear() {
    this.restore([]);
  }

  /** @param {Child[]} reason */
  refuse(...reason) {
    showProblem(...reason);
    this.#entry.shake();
  }

  confirm() {
    const { word } = this.#draft;
    if (!word) return;
    const problem = letterProblem(word) ?? lengthProblem(word);
    if (problem) this.refuse(problem);
    else this.#listeners.onWord(word);
  }

  /** Until a letter is marked as present it has nothing to show, and the guesses have its room. */
  showNotebook() {
    this.#isHeld = false;
    const { notebook, isPlayable } = this.#scene;
    const isOpen = isPlayable && presentLetters(notebook).length > 0;
    byId("notebook").hidden = !isOpen;
    byId("sheet").classList.toggle("with-notebook", isOpen);
  }

  #offerNotebook() {
    if (!presentLetters(this.#scene.notebook).length) return showProblem();
    showOffer(gettext("Know its place?"), gettext("Open the notebook"), () => {
      showProblem();
      this.showNotebook();
      this.#listeners.onNotebook?.();
    });
  }

  #drawWord() {
    const { notebook, isPlayable, isMyTurn } = this.#scene;
    const { places, word } = this.#draft;
    exactLetters(notebook).forEach((exact, position) => {
      const letter = places[position];
      const isPlaceholder = !letter && exact !== "";
      const slot = this.#slots[position];
      slot.textContent = letter || exact;
      slot.disabled = !isPlaceholder;
      setAttributes(slot, {
        class: letter ? tileClass(markOf(notebook, letter, position)) : classes(
          "tile blank",
          isPlaceholder && "placeholder",
          position === places.indexOf("") && "next",
        ),
        "aria-hidden": !isPlaceholder || null,
        "aria-label": isPlaceholder
          ? interpolate(gettext("Put %(letter)s in place %(place)s"), {
            letter: exact.toUpperCase(),
            place: position + 1,
          })
          : null,
      });
    });
    const isReady = isMyTurn && !letterProblem(word) && !lengthProblem(word);
    this.#entry.show(word, { isOpen: isPlayable, isReady });
  }

  /** @param {string} word */
  #write(word) {
    // One letter too many is a slip of the finger, but a long paste mustn't be cut to a guess.
    if ([...word].length > LENGTH && word.length > this.#draft.word.length + 1) {
      this.refuse(lengthProblem(word));
    } else {
      this.#draft.write(word);
      showProblem(letterProblem(this.#draft.word));
    }
    this.#keep();
    this.showNotebook();
    this.#drawWord();
  }

  #keep() {
    this.#listeners.onDraft?.(this.isEmpty ? null : this.#draft.puts);
  }

  /** @param {number} position */
  #takePlaceholder(position) {
    const hadFocus = document.activeElement === this.#slots[position];
    this.#draft.take(position, exactLetters(this.#scene.notebook)[position]);
    this.#write(this.#draft.word);
    if (hadFocus) byId("word").focus();
  }

  /** A second tap takes it back. @param {string} word */
  #crossOut(word) {
    const { notebook } = this.#scene;
    showProblem();
    if (isCrossedOut(notebook, word)) {
      return this.#listeners.onMark(merge(notebook, this.#uncrossed.get(word) ?? EMPTY, [...word]));
    }
    this.#uncrossed.set(word, notebook);
    this.#listeners.onMark(crossOut(notebook, word));
  }

  /** @param {string} letter */
  #markLetter(letter) {
    const isByKeyboard = byId("guesses").contains(document.activeElement);
    this.#isHeld = !isByKeyboard;
    const before = this.#scene.notebook;
    const notebook = cycleLetter(before, letter);
    announce(`${letter.toUpperCase()}, ${markName(markOf(notebook, letter))}`);
    this.#listeners.onMark(notebook);
    if (byId("notebook").hidden) return this.#offerNotebook();
    if (positionsOf(before, letter).every((mark) => mark === "unknown")) return;
    const text = gettext("The places marked for %(letter)s are cleared.");
    showOffer(interpolate(text, { letter: letter.toUpperCase() }), gettext("Undo"), () => {
      showProblem();
      this.#listeners.onMark(merge(this.#scene.notebook, before, [letter]));
    });
  }
}
