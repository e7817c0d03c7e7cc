/**
 * The opponents who don't look ahead, as in `games/engines/slovoboy`. A set of cells is a bit mask.
 * Their abilities and weights come from the server, with the words.
 */

import { advance, CELLS, isAvailable, SIDE } from "../../lib/game/position.js";

/** @import { Move } from "../../lib/game/state.js" */
/** @import { SlovoboyView } from "../../lib/game/types.js" */

/**
 * @typedef {object} Ability
 * @property {number} vocabulary
 * @property {number} attention
 * @property {number} alertness
 * @property {number} whim
 * @property {boolean} sees_every_win
 * @property {Record<string, number[]>} weights
 *
 * @typedef {{text: string, counts: [string, number][]}} Word
 * @typedef {{taken: number, word: Word}} Capture
 */

const SHORT_WORD = 3;
const AS_GOOD_AS_WON = 60;
const RAREST = 4;

const cellsOf = (/** @type {number} */ mask) => CELLS.filter((cell) => mask >> cell & 1);
const maskOf = (/** @type {(cell: number) => boolean} */ has) =>
  CELLS.reduce((mask, cell) => mask | Number(has(cell)) << cell, 0);
const BASES = [0, 1].map((seat) => maskOf((cell) => advance(cell, seat) === 0));
const AROUND = CELLS.map((centre) =>
  maskOf((cell) => isAvailable(`${".".repeat(centre)}0`, 0, cell))
);
const available = (/** @type {number} */ owned) =>
  cellsOf(owned).reduce((mask, cell) => mask | AROUND[cell], 0);

/** @param {number[]} cells @param {number} size @returns {number[]} */
function subsets(cells, size) {
  if (!size) return [0];
  return cells.flatMap((cell, index) =>
    subsets(cells.slice(index + 1), size - 1).map((rest) => rest | 1 << cell)
  );
}

export class Position {
  #letters;
  #seat;
  #mine;
  #theirs;

  /** @param {SlovoboyView} view @param {string[]} nouns Those known, the commonest first. */
  constructor({ letters, owners, moves }, nouns) {
    this.#letters = letters;
    this.#seat = moves.length % 2;
    this.#mine = maskOf((cell) => owners[cell] === `${this.#seat}`);
    this.#theirs = maskOf((cell) => owners[cell] === `${1 - this.#seat}`);
    const onBoard = new RegExp(`^[${letters}]+$`);
    /** @type {Word[]} */
    const words = nouns
      .filter((text) => onBoard.test(text) && !moves.some(({ word }) => word === text))
      .map((text) => ({
        text,
        counts: [...new Set(text)].map((letter) => [letter, text.split(letter).length - 1]),
      }));
    this.words = this.#playable(maskOf(() => true), words);
  }

  /** Every capture that is not part of a larger one, by its commonest word. @param {Word[]} words */
  captures(words) {
    const open = available(this.#mine);
    const frontier = this.#byLetter(open & ~this.#mine);
    /** @type {Map<number, Word>} */
    const found = new Map();
    for (const word of this.#playable(open, words)) {
      const masks = word.counts.reduce((masks, [letter, count]) => {
        const twins = frontier[letter] ?? [];
        const choices = subsets(twins, Math.min(count, twins.length));
        return masks.flatMap((mask) => choices.map((choice) => mask | choice));
      }, [0]);
      for (const mask of masks) if (mask && !found.has(mask)) found.set(mask, word);
    }
    const all = [...found.keys()];
    return [...found]
      .filter(([taken]) => !all.some((other) => other !== taken && !(taken & ~other)))
      .map(([taken, word]) => ({ taken, word }));
  }

  /** The commonest word that wins at once. @param {Word[]} words @returns {Capture | undefined} */
  win(words) {
    const open = available(this.#mine);
    const goals = cellsOf(open & BASES[1 - this.#seat] & ~this.#theirs).map((cell) => 1 << cell);
    if (!(this.#theirs & ~open)) goals.push(this.#theirs);
    for (const word of goals.length ? this.#playable(open, words) : []) {
      const counts = Object.fromEntries(word.counts);
      const taken = goals.find((goal) =>
        Object.entries(this.#byLetter(goal)).every(([a, cells]) => counts[a] >= cells.length)
      );
      if (taken) return { taken, word };
    }
  }

  /** Of equals, the earliest. @param {Capture[]} captures @param {Ability["weights"]} weights */
  best(captures, weights) {
    const worths = this.worths(captures, weights);
    return captures[worths.indexOf(Math.max(...worths))];
  }

  /** Roughly the log-odds of winning. @param {Capture[]} captures @param {Ability["weights"]} weights */
  worths(captures, weights) {
    const rarity = [...this.#letters].map((letter) => {
      const having = this.words.filter(({ text }) => text.includes(letter)).length;
      return Math.min(Math.log((this.words.length + 1) / (having + 1)), RAREST);
    });
    /** @param {string} name @param {number} seat @param {number} mask */
    const sum = (name, seat, mask, factor = (/** @type {number} */ _cell) => 1) =>
      cellsOf(mask).reduce(
        (all, cell) => all + weights[name][advance(cell, seat)] * factor(cell),
        0,
      );
    /** @param {"mover" | "waiter"} role @param {number} seat @param {number} own @param {number} other */
    const side = (role, seat, own, other) => {
      const open = available(own);
      const playable = this.#playable(open, this.words);
      const used = playable.map(({ text }) => text).join("");
      const reach = open & ~own & maskOf((cell) => used.includes(this.#letters[cell]));
      if (role === "mover" && reach & ~other & BASES[1 - seat]) return Infinity;
      return weights.words[0] * Math.log(playable.length + 1) +
        weights.front[Math.max(...cellsOf(own).map((cell) => advance(cell, seat)))] +
        sum("owned", seat, own) +
        sum("on_edge", seat, own, (cell) => Number([0, SIDE - 1].includes(cell % SIDE))) +
        sum("rare_letter", seat, own, (cell) => rarity[cell]) +
        sum(`${role}_takes`, seat, reach & ~other) + sum(`${role}_hits`, seat, reach & other);
    };
    return captures.map(({ taken }) => {
      const [mine, theirs] = [this.#mine | taken & ~this.#theirs, this.#theirs & ~taken];
      const reply = weights.tempo[0] + side("mover", 1 - this.#seat, theirs, mine);
      return Math.max(side("waiter", this.#seat, mine, theirs) - reply, -AS_GOOD_AS_WON);
    });
  }

  /** Its cells: the targets, then any others that it can capture. @param {Capture} capture */
  spell({ taken, word }) {
    const order = (/** @type {number} */ cell) =>
      2 * (~taken >> cell & 1) + (this.#mine >> cell & 1);
    const twins = this.#byLetter(available(this.#mine));
    for (const cells of Object.values(twins)) cells.sort((a, b) => order(a) - order(b));
    return [...word.text].flatMap((letter) => twins[letter].splice(0, 1));
  }

  /** @param {number} mask */
  #byLetter(mask) {
    /** @type {Record<string, number[]>} */
    const cells = {};
    for (const cell of cellsOf(mask)) (cells[this.#letters[cell]] ??= []).push(cell);
    return cells;
  }

  /** @param {number} open @param {Word[]} words */
  #playable(open, words) {
    const supply = this.#byLetter(open);
    return words.filter(({ counts }) => counts.every(([a, count]) => supply[a]?.length >= count));
  }
}

/**
 * @param {SlovoboyView} view @param {Ability} ability
 * @param {string[]} nouns Those that it knows, the commonest first.
 * @returns {Move}
 */
export function chooseMove(view, ability, nouns, random = Math.random) {
  const position = new Position(view, nouns);
  const known = position.words;
  const noticed = known.filter(({ text }) =>
    random() < ability.alertness * ability.attention ** (text.length - SHORT_WORD)
  );
  const win = position.win(ability.sees_every_win ? known : noticed);
  if (win) return { cells: position.spell(win) };
  // Whoever has seen nothing looks again before passing, at the shortest words first.
  for (const words of [noticed, known.filter(({ text }) => text.length <= SHORT_WORD), known]) {
    const captures = position.captures(words).map((each) => ({ ...each, lot: random() }));
    if (!captures.length) continue;
    captures.sort((a, b) => a.lot - b.lot);
    // A win that it comes on now needs no weighing, and leaves the opponent nothing to weigh.
    const chosen = random() < ability.whim
      ? captures[0]
      : position.win(words) ?? position.best(captures, ability.weights);
    return { cells: position.spell(chosen) };
  }
  return { pass: true };
}
