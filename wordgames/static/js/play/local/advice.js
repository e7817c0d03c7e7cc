/** What a hint tells, worked out on the device. */

import { Position } from "./computer.js";
import { score } from "./rules.js";

/** @import { BullsView, SlovoboyView } from "../../lib/game/types.js" */
/** @import { Words } from "./words.js" */

const MOST_TRIED = 40;

/** The best everyday word, without looking ahead. @param {SlovoboyView} view @param {Words} words */
export function adviseOnBoard(view, words) {
  const position = new Position(view, words.knownTo(Infinity));
  const [{ weights }] = Object.values(words.pack.abilities);
  const best = position.win(position.words) ??
    position.best(position.captures(position.words), weights);
  if (!best) return {};
  const cells = position.spell(best);
  const targets = cells.filter((cell) => best.taken >> cell & 1);
  return { word: words.spelling(best.word.text), targets, move: { cells } };
}

/**
 * How many secrets fit, and one of them that leaves few others.
 * @param {BullsView} view @param {string} secret @param {Words} words
 */
export function adviseOnSecret({ guesses }, secret, words) {
  /** @param {string} word @param {string} guess */
  const answer = (word, guess) => Object.values(score(word, guess)).join();
  const left = [...new Set([...words.pack.secrets, secret])].filter((word) =>
    guesses.every(({ word: guess, bulls, cows }) =>
      answer(word, guess ?? "") === `${bulls},${cows}`
    )
  );
  const tried = left.filter((_, index) => index % Math.ceil(left.length / MOST_TRIED) === 0);
  const leftBy = tried.map((guess) => {
    /** @type {Record<string, number>} */
    const sizes = {};
    for (const each of left.map((word) => answer(word, guess))) {
      sizes[each] = (sizes[each] ?? 0) + 1;
    }
    return Object.values(sizes).reduce((sum, size) => sum + size * size, 0);
  });
  const word = tried[leftBy.indexOf(Math.min(...leftBy))];
  return { word: words.spelling(word), fit: left.length, move: { word } };
}
