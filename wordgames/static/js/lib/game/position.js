/** What the page must know of СловоБой's rules to preview a word and to replay a game. */

/** @import { Turn } from "./types.js" */

export const SIDE = 5;
export const CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) => cell);
export const NEUTRAL = ".";
export const START = "11111" + NEUTRAL.repeat(15) + "00000";

const row = (/** @type {number} */ cell) => Math.floor(cell / SIDE);

/**
 * Rows from a seat's base: 0 in it, and 4 in the opponent's.
 * @param {number} cell @param {number} seat
 */
export function advance(cell, seat) {
  return seat === 0 ? SIDE - 1 - row(cell) : row(cell);
}

/** @param {number} cell @returns {number | null} */
export function baseOf(cell) {
  return [0, 1].find((seat) => advance(cell, seat) === 0) ?? null;
}

/** @param {string} owners @param {number} seat @param {number} cell */
export function isAvailable(owners, seat, cell) {
  return CELLS.some((other) =>
    owners[other] === String(seat) &&
    Math.abs(row(other) - row(cell)) <= 1 &&
    Math.abs(other % SIDE - cell % SIDE) <= 1
  );
}

/** @param {string} owners @param {number} seat @param {number[]} cells */
export function capture(owners, seat, cells) {
  return CELLS.map((cell) => {
    if (!cells.includes(cell)) return owners[cell];
    return owners[cell] === String(1 - seat) ? NEUTRAL : String(seat);
  }).join("");
}

/** @param {Turn[]} turns */
export function ownersAfter(turns) {
  return turns.reduce((owners, { seat, cells }) => capture(owners, seat, cells), START);
}

/**
 * The cells of a seat's base that the opponent can take, and so win, with one word.
 * @param {string} owners @param {number} seat
 */
export function threats(owners, seat) {
  return CELLS.filter((cell) =>
    baseOf(cell) === seat && owners[cell] === NEUTRAL && isAvailable(owners, 1 - seat, cell)
  );
}

/**
 * How much a seat gains by using a cell, for choosing among cells with the same letter.
 * @param {string} owners @param {number} seat @param {number} cell
 */
export function usefulness(owners, seat, cell) {
  if (owners[cell] === String(seat)) return 0;
  const rows = advance(cell, seat);
  const inTheirBase = rows === SIDE - 1;
  if (owners[cell] === NEUTRAL) {
    if (inTheirBase) return 1000;
    return threats(owners, seat).includes(cell) ? 100 : 10 + 2 * rows;
  }
  if (!capture(owners, seat, [cell]).includes(String(1 - seat))) return 1000;
  if (rows === 1) return threats(owners, seat).length ? 90 : 40;
  return inTheirBase ? 50 : 19 - rows;
}
