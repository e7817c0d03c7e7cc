/** Rules told in passing: each where it first matters, and once on a device. */

import { byId, fill } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @typedef {Record<string, string | false>} Relevant By name, the most urgent first. */

export class Tips {
  /** @type {Set<string>} */
  #learned;
  /** @type {Set<string>} */
  #shown = new Set();
  #words = Infinity;
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `tips:${game}`;
    this.#learned = new Set(recall(this.#key) ?? []);
  }

  /** @param {string} name */
  isNew(name) {
    return !this.#learned.has(name);
  }

  /** @param {string[]} names */
  learn(...names) {
    this.#learned = new Set([...this.#learned, ...recall(this.#key) ?? [], ...names]);
    remember(this.#key, [...this.#learned]);
  }

  /**
   * A tip stays until the player has played a word with it in sight.
   * @param {Relevant} relevant @param {number} words How many they have played in this game.
   */
  show(relevant, words) {
    if (words > this.#words) {
      this.learn(...this.#shown);
      this.#shown.clear();
    }
    this.#words = words;
    const [name, text] =
      Object.entries(relevant).find(([name, text]) => text && this.isNew(name)) ??
        [];
    const line = byId("tip");
    if (line.textContent !== (text ?? "")) fill(line, text);
    // A hint or a warning may have taken its room.
    if (name && line.offsetHeight) this.#shown.add(name);
  }
}

/**
 * In a device's first game of a kind, a clock that can wait does, until the player is ready.
 * @param {string} gameId @param {() => void} onReady @returns Whether this is that game.
 */
export function offerLesson(gameId, onReady) {
  const offer = byId("lesson-offer");
  const key = `first-game:${offer.dataset.lesson}`;
  if ((recall(key) ?? gameId) !== gameId) return false;
  remember(key, gameId);
  offer.querySelector("button")?.addEventListener("click", () => {
    remember(key, "");
    onReady();
  });
  return true;
}
