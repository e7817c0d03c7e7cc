/** The six parts of the screen of Быки и коровы, working as one. */

import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { announce, button, byId, classes, element, setAttributes } from "../../lib/dom.js";
import { alphabetProblem, Entry } from "../../lib/words/input.js";
import { KEY_ROWS } from "../../lib/words/letters.js";
import { showOffer, showProblem } from "../../lib/words/message.js";
import { rove } from "../../lib/ui/arrow_keys.js";
import { Draft } from "./draft.js";
import { Guesses } from "./guesses.js";
import { markName, paint, tileClass } from "./marks.js";
import {
  cycleLetter,
  cyclePosition,
  EMPTY,
  exactLetters,
  LENGTH,
  markOf,
  merge,
  POSITIONS,
  positionsOf,
} from "./notebook.js";
import { Picker } from "./picker.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Put } from "./draft.js" */
/** @import { Line } from "./guesses.js" */
/** @import { Mark } from "./marks.js" */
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
 * @property {(puts: Put[] | null) => void} [onDraft] The player has changed the word.
 */

/** @param {string | null | undefined} secret */
export function truthOf(secret) {
  /** @type {(letter: string, position: number) => Mark} */
  return (letter, position) => {
    if (!secret?.includes(letter)) return "unknown";
    return secret[position] === letter ? "exact" : "present";
  };
}

export class Desk {
  /** @type {Scene} */
  #scene = { lines: [], notebook: EMPTY, isPlayable: false, isMyTurn: false };
  #draft = new Draft();
  #entry = new Entry((word) => this.#write(word), () => this.confirm());
  #guesses = new Guesses(byId("guesses"), (letter) => this.#markLetter(letter));
  #picker = new Picker((letter, position) =>
    this.#listeners.onMark(cyclePosition(this.#scene.notebook, letter, position))
  );
  #slots = POSITIONS.map((position) => button({}, () => this.#takePlaceholder(position)));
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
    const mark = (/** @type {string} */ letter) => markOf(notebook, letter);
    this.#guesses.render(lines, isPlayable ? mark : truthOf(secret), isPlayable);
    this.#picker.render(notebook);
    byId("notebook").hidden = byId("keyboard").hidden = !isPlayable;
    for (const key of byId("keyboard").querySelectorAll("button")) {
      paint(key, key.textContent, mark(key.textContent));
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
        class: letter ? tileClass(markOf(notebook, letter)) : classes(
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

  /** @param {string} letter */
  #markLetter(letter) {
    const before = this.#scene.notebook;
    const notebook = cycleLetter(before, letter);
    announce(`${letter.toUpperCase()}, ${markName(markOf(notebook, letter))}`);
    this.#listeners.onMark(notebook);
    if (positionsOf(before, letter).every((mark) => mark === "unknown")) return;
    const text = gettext("The places marked for %(letter)s are cleared.");
    showOffer(interpolate(text, { letter: letter.toUpperCase() }), gettext("Undo"), () => {
      showProblem();
      this.#listeners.onMark(merge(this.#scene.notebook, before, [letter]));
    });
  }
}

/** @param {string} word */
function letterProblem(word) {
  const letter = [...word].find((letter, index) => word.lastIndexOf(letter) > index);
  const repeats = LENGTH === 5
    ? gettext("“%(letter)s” repeats. All five letters must differ.")
    : gettext("“%(letter)s” repeats. All the letters must differ.");
  return alphabetProblem(word) ??
    (letter ? interpolate(repeats, { letter: letter.toUpperCase() }) : null);
}

/** @param {string} word */
function lengthProblem(word) {
  if ([...word].length === LENGTH) return null;
  if (LENGTH === 5) return gettext("A guess has exactly five letters.");
  const other = ngettext(
    "A guess has exactly %s letter.",
    "A guess has exactly %s letters.",
    LENGTH,
  );
  return interpolate(other, [LENGTH]);
}
