/** The player's marks, as values: each change returns a new notebook. */

/** A word set by a person may have another length, which its page then gives. */
export const LENGTH = Number(
  globalThis.document?.querySelector("[data-length]")?.getAttribute("data-length") ?? 5,
);
/** Whether such a word repeats a letter, so that guesses may too. */
export const REPEATS = Boolean(globalThis.document?.querySelector("[data-repeats]"));
export const MOST_GUESSES = 14;
export const POSITIONS = Array.from({ length: LENGTH }, (_, position) => position);

/**
 * @typedef {"unknown" | "unsuitable" | "exact"} PositionMark
 * @typedef {object} Notebook
 * @property {Record<string, "absent" | "present">} letters
 * @property {Record<string, PositionMark[]>} positions
 */

/** @type {Notebook} */
export const EMPTY = { letters: {}, positions: {} };

const NEXT_LETTER_MARK = /** @type {const} */ ({
  unknown: "absent",
  absent: "present",
  present: undefined,
});
const NEXT_POSITION_MARK = /** @type {const} */ ({
  unknown: "unsuitable",
  unsuitable: "exact",
  exact: "unknown",
});

/** @param {Notebook} notebook @param {string} letter @returns {PositionMark[]} */
export function positionsOf(notebook, letter) {
  return notebook.positions[letter] ?? POSITIONS.map(() => "unknown");
}

/**
 * A letter is exact only in the place that was marked, and elsewhere just present.
 * @param {Notebook} notebook @param {string} letter @param {number} [position]
 */
export function markOf(notebook, letter, position = -1) {
  if (positionsOf(notebook, letter)[position] === "exact") return "exact";
  return letter in notebook.letters ? notebook.letters[letter] : "unknown";
}

/** In the order of the alphabet, which is the same on every device. @param {Notebook} notebook */
export function presentLetters({ letters }) {
  return Object.keys(letters).filter((letter) => letters[letter] === "present").sort();
}

/** For each position, the letter marked as exact there, or "". @param {Notebook} notebook */
export function exactLetters(notebook) {
  const present = presentLetters(notebook);
  return POSITIONS.map((position) =>
    present.find((letter) => positionsOf(notebook, letter)[position] === "exact") ?? ""
  );
}

/** @param {Notebook} notebook @param {string} letter */
export function cycleLetter(notebook, letter) {
  return withMarks(notebook, letter, NEXT_LETTER_MARK[notebook.letters[letter] ?? "unknown"]);
}

/** @param {Notebook} notebook @param {string} word */
export function crossOut(notebook, word) {
  return [...word].reduce((marked, letter) => withMarks(marked, letter, "absent"), notebook);
}

/** @param {Notebook} notebook @param {string} word */
export function isCrossedOut({ letters }, word) {
  return [...word].every((letter) => letters[letter] === "absent");
}

/**
 * @param {Notebook} notebook @param {string} letter @param {number} position
 * @param {boolean} repeats Whether a letter may be exact in several places.
 */
export function cyclePosition(notebook, letter, position, repeats = REPEATS) {
  const marks = positionsOf(notebook, letter);
  const next = NEXT_POSITION_MARK[marks[position]];
  const line = marks.map((mark, index) => {
    if (index === position) return next;
    return next === "exact" && mark === "exact" && !repeats ? "unknown" : mark;
  });
  return withMarks(notebook, letter, "present", line);
}

/** The letters whose marks differ. @param {Notebook} a @param {Notebook} b */
export function differences(a, b) {
  return Object.keys({ ...a.letters, ...b.letters }).filter((letter) =>
    a.letters[letter] !== b.letters[letter] ||
    String(positionsOf(a, letter)) !== String(positionsOf(b, letter))
  );
}

/**
 * `older`, with these letters marked as they are in `newer`.
 * @param {Notebook} older @param {Notebook} newer @param {string[]} letters
 */
export function merge(older, newer, letters) {
  return letters.reduce(
    (merged, letter) => withMarks(merged, letter, newer.letters[letter], newer.positions[letter]),
    older,
  );
}

/**
 * Replaces all of a letter's marks. Its exact mark displaces another letter's in that position.
 * @param {Notebook} notebook @param {string} letter
 * @param {"absent" | "present"} [mark] @param {PositionMark[]} [line]
 * @returns {Notebook}
 */
function withMarks(notebook, letter, mark, line) {
  const { letters, positions } = structuredClone(notebook);
  delete letters[letter];
  delete positions[letter];
  if (mark) letters[letter] = mark;
  if (mark === "present" && line) {
    for (const other of Object.values(positions)) {
      line.forEach((mark, position) => {
        if (mark === "exact" && other[position] === "exact") other[position] = "unknown";
      });
    }
    positions[letter] = line;
  }
  return { letters, positions };
}
