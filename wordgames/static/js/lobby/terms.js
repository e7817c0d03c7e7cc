/** Words for a game's terms. */
import { gettext, interpolate, ngettext } from "../lib/i18n.js";

/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {string} url
 * @property {string | null} game
 * @property {string} kind
 * @property {string} author
 * @property {number | null} rating
 * @property {boolean} provisional
 * @property {boolean} rated
 * @property {number} turn_seconds
 */

/** @param {string} kind */
export function titleOf(kind) {
  if (kind === "slovoboy") return gettext("Slovoboy");
  return kind === "bulls" ? gettext("Bulls and Cows") : gettext("Bulls and Cows duel");
}

/** @param {Challenge} challenge */
export function authorOf({ author, rating, provisional }) {
  return rating === null ? author : `${author} (${rating}${provisional ? "?" : ""})`;
}

/** @param {Challenge} challenge */
export function termsOf({ kind, rated, turn_seconds: seconds }) {
  if (kind === "bulls") return gettext("A word for you to find");
  return [titleOf(kind), clockOf(seconds), rated ? gettext("rated") : gettext("casual")].join(
    " · ",
  );
}

/** @param {number} seconds */
function clockOf(seconds) {
  if (!seconds) return gettext("no clock");
  const n = seconds % 60 ? seconds : seconds / 60;
  const pattern = seconds % 60
    ? ngettext("%(n)s second", "%(n)s seconds", n)
    : ngettext("%(n)s minute", "%(n)s minutes", n);
  return interpolate(pattern, { n });
}
