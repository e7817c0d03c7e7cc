/** What a guess must be like, and what to tell a player whose word isn't. */

import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { alphabetProblem } from "../../lib/words/input.js";
import { LENGTH, REPEATS } from "./notebook.js";

export function invitation() {
  if (REPEATS) return interpolate(gettext("Enter any word of %s letters."), [LENGTH]);
  if (LENGTH === 5) return gettext("Enter any word of five different letters.");
  return interpolate(gettext("Enter any word of %s different letters."), [LENGTH]);
}

/** @param {string} word */
export function letterProblem(word) {
  const letter = !REPEATS && [...word].find((letter, index) => word.lastIndexOf(letter) > index);
  const repeats = LENGTH === 5
    ? gettext("“%(letter)s” repeats. All five letters must differ.")
    : gettext("“%(letter)s” repeats. All the letters must differ.");
  return alphabetProblem(word) ??
    (letter ? interpolate(repeats, { letter: letter.toUpperCase() }) : null);
}

/** @param {string} word */
export function lengthProblem(word) {
  if ([...word].length === LENGTH) return null;
  if (LENGTH === 5) return gettext("A guess has exactly five letters.");
  const other = ngettext(
    "A guess has exactly %s letter.",
    "A guess has exactly %s letters.",
    LENGTH,
  );
  return interpolate(other, [LENGTH]);
}
