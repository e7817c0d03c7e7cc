/** Words for a game's terms. */
import { gettext, interpolate, ngettext, shownName } from "../lib/i18n.js";
import { kindOf } from "../lib/dom.js";

/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {string} url
 * @property {string | null} game
 * @property {string} kind
 * @property {string} author
 * @property {string | null} to
 * @property {number | null} rating
 * @property {boolean} provisional
 * @property {boolean} rated
 * @property {number} turn_seconds
 */

/** @param {string} kind */
export function titleOf(kind) {
  return kindOf(kind).title;
}

/** @param {Challenge} challenge */
export function authorOf({ author, rating, provisional }) {
  const name = shownName(author);
  return rating === null ? name : `${name} (${rating}${provisional ? "?" : ""})`;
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
  const unit = [86400, 3600, 60].find((length) => seconds % length === 0) ?? 1;
  const n = seconds / unit;
  const pattern = {
    86400: ngettext("%(n)s day a turn", "%(n)s days a turn", n),
    3600: ngettext("%(n)s hour a turn", "%(n)s hours a turn", n),
    60: ngettext("%(n)s minute", "%(n)s minutes", n),
  }[unit] ?? ngettext("%(n)s second", "%(n)s seconds", n);
  return interpolate(pattern, { n });
}
