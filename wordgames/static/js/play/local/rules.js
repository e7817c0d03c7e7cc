/** The rules of both games, as in `games/rules`. Generated games hold the two to each other. */

import { foreignLetters, normalise } from "../../lib/words/letters.js";
import { baseOf, capture, CELLS, isAvailable, START } from "../../lib/game/position.js";

/** @import { Move } from "../../lib/game/state.js" */
/** @import { Guess, Outcome, SlovoboyView } from "../../lib/game/types.js" */

/** @typedef {(word: string) => boolean} IsWord */
/** @typedef {{letters?: string, secret?: string}} Setup */

/**
 * @template State
 * @typedef {object} Rules
 * @property {number} seats
 * @property {(setup: Setup) => State} start
 * @property {(state: State, move: Move, isWord: IsWord) => State} play Throws an IllegalMove.
 * @property {(state: State, seat: number) => State} resign
 * @property {(state: State) => any} view
 */

export const DEALT_LENGTH = 5;
const SET_LENGTHS = [4, 5, 6, 7, 8];
const MOST_GUESSES = 14;
const SHORTEST_WORD = 2;
const WORDLESS_TURNS_TO_DRAW = 4;
const LAST_TURN = 300;

export class IllegalMove extends Error {
  /** @param {string} code @param {Record<string, any>} details What a message needs to name. */
  constructor(code, details = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }
}

/** @type {Rules<Omit<SlovoboyView, "timeouts"> & {outcome: Outcome | null}>} */
const slovoboy = {
  seats: 2,
  start: ({ letters = "" }) => ({ letters, owners: START, moves: [], outcome: null }),

  play({ letters, owners, moves }, { cells }, isWord) {
    const seat = moves.length % 2;
    const word = cells?.map((cell) => letters[cell]).join("") ?? null;
    if (cells && word !== null) {
      const locked = cells.filter((cell) => !isAvailable(owners, seat, cell));
      if (new Set(cells).size < cells.length) throw new IllegalMove("repeated_cell");
      if (locked.length) {
        throw new IllegalMove("locked_cell", { letters: locked.map((cell) => letters[cell]) });
      }
      if (cells.length < SHORTEST_WORD) throw new IllegalMove("too_short");
      if (moves.some((move) => move.word === word)) {
        throw new IllegalMove("already_played", { word });
      }
      if (!isWord(word)) throw new IllegalMove("not_a_word", { word });
    }
    owners = capture(owners, seat, cells ?? []);
    moves = [...moves, { seat, word, cells: cells ?? [] }];
    const wordless = moves.slice(-WORDLESS_TURNS_TO_DRAW).filter((move) => !move.word).length;
    let outcome = null;
    if (CELLS.some((cell) => baseOf(cell) === 1 - seat && owners[cell] === `${seat}`)) {
      outcome = { winner: seat, reason: "base" };
    } else if (!owners.includes(`${1 - seat}`)) outcome = { winner: seat, reason: "wipeout" };
    else if (wordless === WORDLESS_TURNS_TO_DRAW) outcome = { winner: null, reason: "passes" };
    else if (moves.length === LAST_TURN) outcome = { winner: null, reason: "length" };
    return { letters, owners, moves, outcome };
  },

  resign: (state, seat) => ({
    ...state,
    outcome: state.moves.length < 2
      ? { winner: null, reason: "aborted" }
      : { winner: 1 - seat, reason: "resign" },
  }),
  view: ({ letters, owners, moves }) => ({ letters, owners, moves, timeouts: [] }),
};

/** @type {Rules<{secret: string, guesses: Guess[], outcome: Outcome | null}>} */
const bulls = {
  seats: 1,
  start: ({ secret = "" }) => ({ secret, guesses: [], outcome: null }),

  play({ secret, guesses }, move, isWord) {
    const word = normalise(move.word ?? "");
    checkShape(word, secret.length, repeated(secret).length > 0);
    if (guesses.some((guess) => guess.word === word)) {
      throw new IllegalMove("already_played", { word });
    }
    // The secret wins even if it has left the dictionary since the game began.
    if (word !== secret && !isWord(word)) throw new IllegalMove("not_a_word", { word });
    guesses = [...guesses, { seat: 0, word, ...score(secret, word) }];
    let outcome = null;
    if (word === secret) outcome = { winner: 0, reason: "solved" };
    else if (guesses.length === MOST_GUESSES) outcome = { winner: null, reason: "exhausted" };
    return { secret, guesses, outcome };
  },

  resign: (state) => ({ ...state, outcome: { winner: null, reason: "resign" } }),
  view: ({ secret, guesses, outcome }) => ({
    guesses,
    secret: outcome && secret,
    ...secret.length !== DEALT_LENGTH && { length: secret.length },
    ...repeated(secret).length > 0 && { repeats: true },
  }),
};

/** @type {Record<string, Rules<any>>} */
export const RULES = { slovoboy, bulls };

/**
 * Played moves stand whatever becomes of the dictionary.
 * @param {{kind: string, setup: Setup, moves: Move[], resigned?: number}} game
 */
export function replay({ kind, setup, moves, resigned }) {
  const { start, play, resign } = RULES[kind];
  const state = moves.reduce((before, move) => play(before, move, () => true), start(setup));
  return resigned === undefined ? state : resign(state, resigned);
}

/** @param {string} secret @param {string} guess */
export function score(secret, guess) {
  const spare = [...secret];
  let [bulls, shared] = [0, 0];
  for (const [place, letter] of [...guess].entries()) {
    const found = spare.indexOf(letter);
    if (found >= 0) shared += spare.splice(found, 1).length;
    if (secret[place] === letter) bulls++;
  }
  return { bulls, cows: shared - bulls };
}

/** Refuses a normalised word unless its letters let a player set it. @param {string} word */
export function checkSetShape(word) {
  const { length } = [...word];
  if (!SET_LENGTHS.includes(length) && !foreignLetters(word).length) {
    throw new IllegalMove("wrong_length", { length, expected: "set_length" });
  }
  checkShape(word, length, true);
}

/** @param {string} word */
function repeated(word) {
  return [...new Set(word)].filter((letter) => word.indexOf(letter) < word.lastIndexOf(letter));
}

/** @param {string} word @param {number} wanted @param {boolean} mayRepeat */
function checkShape(word, wanted, mayRepeat) {
  const unusual = wanted === DEALT_LENGTH ? {} : { wanted };
  const [foreign, twice] = [foreignLetters(word), repeated(word)];
  if (foreign.length) throw new IllegalMove("wrong_alphabet", { letters: foreign });
  if (word.length !== wanted) {
    throw new IllegalMove("wrong_length", { length: word.length, ...unusual });
  }
  if (twice.length && !mayRepeat) {
    throw new IllegalMove("repeated_letter", { letters: twice, ...unusual });
  }
}
