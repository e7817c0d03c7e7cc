/** How marks and answers look and sound, wherever they are shown. */

import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { classes, element, setAttributes } from "../../lib/dom.js";
import { markOf } from "./notebook.js";

/** @import { Line } from "./guesses.js" */
/** @import { Notebook } from "./notebook.js" */

const MARKS = {
  unknown: { look: "", name: gettext("unmarked") },
  absent: { look: "absent", name: gettext("absent") },
  present: { look: "present", name: gettext("present") },
  cow: { look: "cow", name: gettext("present") },
  exact: { look: "bull", name: gettext("exact place") },
  unsuitable: { look: "absent", name: gettext("unsuitable place") },
};

/** @typedef {keyof MARKS} Mark */

/**
 * The player's marks on a guess. One with no bulls shows none, whatever they have marked.
 * @param {Line} line @param {Notebook} notebook @returns {Mark[]}
 */
export function marksOf({ word, bulls }, notebook) {
  return [...word ?? ""].map((letter, position) =>
    markOf(notebook, letter, bulls === 0 ? undefined : position)
  );
}

/**
 * What the letters of a guess really were. Each letter of the secret accounts for at most one.
 * @param {string | null | undefined} secret @returns {(line: Line) => Mark[]}
 */
export function truthOf(secret) {
  return ({ word }) => {
    const spare = [...secret ?? ""].filter((letter, position) => word?.[position] !== letter);
    return [...word ?? ""].map((letter, position) => {
      if (secret?.[position] === letter) return "exact";
      if (!spare.includes(letter)) return "unknown";
      spare.splice(spare.indexOf(letter), 1);
      return "cow";
    });
  };
}

/** @param {Mark} mark */
export function markName(mark) {
  return MARKS[mark].name;
}

/** @param {Mark} mark */
export function tileClass(mark) {
  return classes("tile", MARKS[mark].look);
}

/** @param {Element} tile @param {string} letter @param {Mark} mark */
export function paint(tile, letter, mark) {
  const name = letter.toUpperCase() + (mark === "unknown" ? "" : `, ${markName(mark)}`);
  setAttributes(tile, { class: tileClass(mark), "aria-label": name });
}

/** @param {{bulls: number | null, cows: number | null}} answer */
export function answerText({ bulls, cows }) {
  if (bulls === null || cows === null) return gettext("time ran out");
  return [
    interpolate(ngettext("%s bull", "%s bulls", bulls), [bulls]),
    interpolate(ngettext("%s cow", "%s cows", cows), [cows]),
  ].join(", ");
}

/** @param {{bulls: number | null, cows: number | null}} answer */
export function strokes(answer) {
  const { bulls, cows } = answer;
  const some = (/** @type {string} */ kind, /** @type {number | null} */ length) =>
    Array.from({ length: length ?? 0 }, () => element("i", { class: `stroke ${kind}` }));
  const text = answerText(answer);
  return element(
    "span",
    { class: "strokes", role: "img", "aria-label": text, title: text },
    ...some("bull", bulls),
    ...some("cow", cows),
    bulls === 0 && cows === 0 && "—",
  );
}
