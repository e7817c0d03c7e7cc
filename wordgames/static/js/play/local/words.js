/** The dictionary as the device last fetched it, from `games/local/pack.py`. */

/** @import { Ability } from "./computer.js" */

/**
 * A long list is one text, with a space on each side of a word.
 * @typedef {object} Pack
 * @property {string} nouns
 * @property {string} guesses
 * @property {string} rude
 * @property {Record<string, string>} objections The words that each is made to.
 * @property {Record<string, string>} declensions
 * @property {string[]} spellings
 * @property {string[]} secrets
 * @property {string[]} everyday The commonest nouns, in that order.
 * @property {string[]} first_words
 * @property {Record<string, Ability>} abilities
 * @property {string[]} boards
 */

const TO_GUESSES = ["banned", "obscene", "name", "abbreviation"];

/** @param {string} list @param {string} word */
const has = (list, word) => !word.includes(" ") && list.includes(` ${word} `);

export class Words {
  #spellings;
  #rude;

  /** @param {Pack} pack */
  constructor(pack) {
    this.pack = pack;
    this.#spellings = new Map(pack.spellings.map((word) => [word.replaceAll("ё", "е"), word]));
    this.#rude = new Set(pack.rude.split(" "));
  }

  /** @param {string} word */
  isNoun(word) {
    return has(this.pack.nouns, word);
  }

  /** In any shape but the dealt one, the device knows only nouns. @param {string} word */
  isGuess(word) {
    return has(this.pack.guesses, word) || this.isNoun(word);
  }

  /** @param {string} word */
  isRude(word) {
    return this.#rude.has(word);
  }

  /** @param {string} word */
  spelling(word) {
    return this.#spellings.get(word) ?? word;
  }

  /** So many of the commonest nouns and those of a child, less the rude. @param {number} size */
  knownTo(size) {
    const known = new Set([...this.pack.everyday.slice(0, size), ...this.pack.first_words]);
    return [...known].filter((word) => !this.isRude(word));
  }

  /**
   * What the server would have against a word that isn't on a list, where that can be told here.
   * @param {string} word @param {"nouns" | "guesses"} list
   * @returns {{objection?: string, base?: string}}
   */
  objectionTo(word, list) {
    const { objections, declensions, everyday } = this.pack;
    const objection = Object.keys(objections).find((name) => has(objections[name], word));
    if (list === "guesses") return objection && TO_GUESSES.includes(objection) ? { objection } : {};
    if (objection) return { objection };
    const stems = Object.entries(declensions).flatMap(([own, endings]) =>
      endings.split(" ").filter((ending) => word.endsWith(ending))
        .map((ending) => word.slice(0, -ending.length) + own)
    );
    const base = everyday.find((noun) => stems.includes(noun));
    return base ? { objection: "form", base: this.spelling(base) } : {};
  }
}
