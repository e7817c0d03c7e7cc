/** The three steps of a hint, worded as the server's are. */

import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { ask } from "./asking.js";

/** @import { Hint } from "../../lib/learning/hints.js" */
/** @import { LocalGame } from "../../lib/local/games.js" */

/** @param {LocalGame} game @param {number} step @returns {Promise<Hint>} */
export async function hintFor(game, step) {
  /** @type {{word?: string, targets?: number[], fit?: number, move?: Hint["move"]}} */
  const { word, targets = [], fit = 0, move = null } = await ask("advise", game);
  const { secret } = game.setup;
  let text = interpolate(gettext("Try “%(word)s”."), { word });
  if (!word) text = gettext("No familiar word takes a cell here. You can pass.");
  else if (step === 1 && secret) {
    const left = ngettext("%(count)d secret still fits.", "%(count)d secrets still fit.", fit);
    text = interpolate(left, { count: fit });
  } else if (step === 1) text = gettext("Aim at the marked cells.");
  else if (step === 2 && secret) {
    const letters = [...secret].sort();
    const letter = letters.find((each) => game.notebook.letters[each] !== "present") ?? letters[0];
    text = interpolate(gettext("The secret has the letter %(letter)s."), {
      letter: letter.toUpperCase(),
    });
  } else if (step === 2) {
    const begins = ngettext(
      "A word of %(length)d letter that begins with %(letter)s.",
      "A word of %(length)d letters that begins with %(letter)s.",
      word.length,
    );
    text = interpolate(begins, { length: word.length, letter: word[0].toUpperCase() });
  }
  return { text, cells: targets, move: step === 3 ? move : null, ply: game.moves.length };
}
