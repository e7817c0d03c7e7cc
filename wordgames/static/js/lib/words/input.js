/**
 * The word being typed, with its buttons to erase and confirm. It is a real text field, since
 * phones' keyboards name no keys, and keys pressed anywhere else on the page are led to it.
 */

import { gettext, interpolate } from "../i18n.js";
import { animate, button, byId, isElsewhere } from "../dom.js";
import { foreignLetters, letterOfKey, normalise } from "./letters.js";

/** Focusing the field on a touch screen would cover the game with a keyboard. */
const hasMouse = () => matchMedia("(pointer: fine)").matches;

export class Entry {
  #root = byId("entry");
  #field = /** @type {HTMLInputElement} */ (byId("word"));
  #isComposing = false;
  #onWrite;
  #onConfirm;

  /** @param {(word: string) => void} onWrite @param {() => void} onConfirm */
  constructor(onWrite, onConfirm) {
    this.#onWrite = onWrite;
    this.#onConfirm = onConfirm;
    this.#field.addEventListener("input", (event) => {
      this.#isComposing = event instanceof InputEvent && event.isComposing;
      this.#write(this.#field.value);
    });
    this.#field.addEventListener("compositionend", () => {
      this.#isComposing = false;
      this.#write(this.#field.value);
    });
    byId("erase").addEventListener("click", () => this.#erase());
    byId("confirm").addEventListener("click", onConfirm);
    document.addEventListener("keydown", (event) => this.#onKey(event));
    document.addEventListener("paste", (event) => this.#onPaste(event));
    byId("content").addEventListener("mousedown", (event) => this.#onPress(event));
  }

  /**
   * @param {string} word
   * @param {{isOpen: boolean, isReady: boolean}} state Whether one can type, and confirm.
   */
  show(word, { isOpen, isReady }) {
    const opens = isOpen && this.#root.hidden;
    this.#root.hidden = !isOpen;
    if (opens && hasMouse()) this.#field.focus({ preventScroll: true });
    byId("confirm").classList.toggle("primary", isReady);
    // Rewriting the field in the middle of a composition makes some keyboards repeat it.
    const current = this.#isComposing ? normalise(this.#field.value) : this.#field.value;
    if (current !== word) this.#field.value = word;
  }

  shake() {
    animate(this.#root, "shake");
  }

  /** @param {string} text */
  #write(text) {
    this.#onWrite(normalise(text).replace(/\s/g, ""));
  }

  #erase() {
    this.#write([...normalise(this.#field.value)].slice(0, -1).join(""));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (this.#root.hidden || isElsewhere(event, this.#field)) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const field = this.#field;
    const isInField = event.target === field;
    const letter = letterOfKey(event);
    if (letter) {
      const end = field.value.length;
      field.focus({ preventScroll: true });
      if (!isInField) field.setSelectionRange(end, end);
      field.setRangeText(letter, field.selectionStart ?? end, field.selectionEnd ?? end, "end");
      this.#write(field.value);
    } else if (event.key === "Enter" && !document.activeElement?.matches("a, button, summary")) {
      if (!event.repeat) this.#onConfirm();
    } else if (event.key === "Backspace" && !isInField) this.#erase();
    else if (event.key === "Escape") this.#write("");
    else if (event.key.length !== 1 || !isInField) return;
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    const text = event.clipboardData?.getData("text");
    if (!text || this.#root.hidden || isElsewhere(event, this.#field)) return;
    event.preventDefault();
    this.#write(text.trim().slice(0, this.#field.maxLength));
  }

  /**
   * A button that is clicked doesn't take the focus, so Enter goes on meaning "confirm". One that
   * is reached by Tab has it, and there Enter presses the button.
   * @param {MouseEvent} event
   */
  #onPress(event) {
    const { target } = event;
    if (this.#root.hidden || isElsewhere(event)) return;
    if (!(target instanceof Element) || !target.closest("button")) return;
    event.preventDefault();
    const focused = document.activeElement;
    if (hasMouse()) this.#field.focus({ preventScroll: true });
    else if (focused instanceof HTMLElement && focused !== this.#field) focused.blur();
  }
}

/**
 * What to tell a player whose word has something other than Russian letters, if it has.
 * @param {string} word
 */
export function alphabetProblem(word) {
  const letters = foreignLetters(word).join(", ");
  if (!letters) return null;
  return interpolate(gettext("Only Russian letters, please. Replace: %(letters)s"), { letters });
}

/** @param {string} word */
export function repeatProblem(word) {
  return interpolate(gettext("“%(word)s” has already been played. Try another word."), { word });
}

/**
 * Brings back a refused word, for a player who had already begun the next.
 * @param {string} word @param {() => void} putBack
 */
export function putBackButton(word, putBack) {
  return button({ class: "link" }, putBack, interpolate(gettext("Back to “%(word)s”"), { word }));
}
