/** How marks and answers look and sound, wherever they are shown. */

import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { classes, element, setAttributes } from "../../lib/dom.js";

const MARKS = {
  unknown: { look: "", name: gettext("unmarked") },
  absent: { look: "absent", name: gettext("absent") },
  present: { look: "cow", name: gettext("present") },
  exact: { look: "bull", name: gettext("exact place") },
  unsuitable: { look: "absent", name: gettext("unsuitable place") },
};

/** @typedef {keyof MARKS} Mark */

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
