/** Which rules of СловоБой matter in a position. */

import { gettext } from "../../lib/i18n.js";
import { baseOf, CELLS, isAvailable, threats } from "../../lib/game/position.js";

/**
 * @param {string} owners @param {number} seat
 * @param {{hasPlayed: boolean, isSpelling: boolean, hasClock?: boolean}} player
 * @returns {import("../../lib/learning/tips.js").Relevant}
 */
export function tipsFor(owners, seat, { hasPlayed, isSpelling, hasClock = false }) {
  if (threats(owners, 1 - seat).length) return {};
  const rival = 1 - seat;
  const targets = CELLS.filter((cell) =>
    owners[cell] === String(rival) && isAvailable(owners, seat, cell)
  );
  const hasAdvanced = CELLS.some((cell) => owners[cell] === String(seat) && baseOf(cell) !== seat);
  const gaps = threats(owners, seat);
  return {
    threat: gaps.length > 0 &&
      (gaps.every((cell) => isAvailable(owners, seat, cell))
        ? gettext("Use the “!” cell in a word, or the opponent's cells beside it.")
        : gettext("Knock out the opponent's cells next to the “!”.")),
    letters: !hasPlayed && !isSpelling &&
      gettext("Spell a noun from the bright letters. They needn't touch."),
    form: !hasPlayed && isSpelling &&
      gettext("A noun as a dictionary gives it: «кот», not «коты». Then tap ✓."),
    base: targets.some((cell) => baseOf(cell) === rival) &&
      gettext("The top row is in reach! One word turns a cell white, and a second takes it."),
    capture: hasAdvanced &&
      gettext(
        "White letters became yours and opened their neighbours. Your opponent can knock them out.",
      ),
    clock: hasPlayed && hasClock &&
      gettext("At 0:00 you miss your turn. Miss two in a row, and you lose."),
    attack: targets.length > 0 &&
      gettext("Use an opponent's letter in a word, and it turns white. Use it again to take it."),
  };
}
