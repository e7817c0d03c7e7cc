/** Which rules of Быки и коровы matter after the guesses so far. */

import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { isCrossedOut } from "./notebook.js";

/**
 * @param {import("../../lib/game/types.js").Guess[]} answered The player's own.
 * @param {import("./notebook.js").Notebook} notebook @param {boolean} isNotebookOpen
 * @returns {import("../../lib/learning/tips.js").Relevant}
 */
export function tipsFor(answered, notebook, isNotebookOpen) {
  const last = answered.at(-1);
  if (!last?.word) return { secret: gettext("The secret is a noun. Each guess gives you a clue.") };
  const found = Number(last.bulls) + Number(last.cows);
  const counted = ngettext(
    "%s of these letters is in the secret. Which one is for you to work out.",
    "%s of these letters are in the secret. Which ones is for you to work out.",
    found,
  );
  const marks = Object.values(notebook.letters);
  return {
    nothing: !found && !isCrossedOut(notebook, last.word) &&
      gettext("None of these letters is in the secret. The button beside them crosses them out."),
    places: isNotebookOpen && !Object.keys(notebook.positions).length &&
      gettext("In the notebook, tap a place once to rule it out, and twice to make it exact."),
    counts: found > 0 && found < last.word.length && interpolate(counted, [found]),
    marks: answered.length > 1 && !marks.includes("present") && markingTip(),
  };
}

export function markingTip() {
  return gettext("Tap a letter in a guess: once to cross it out, twice if it is in the word.");
}
