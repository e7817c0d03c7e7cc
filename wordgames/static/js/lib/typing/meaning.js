/** What a word means, in a line. */

import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { element, fill } from "../dom.js";

/**
 * Leaves the place empty if there is no meaning or no connection: the word's link still works.
 * @param {HTMLElement} place @param {string} word
 */
export async function showMeaning(place, word) {
  const { data } = await api("GET", `/words/${encodeURIComponent(word)}`).catch(() => ({
    data: null,
  }));
  if (!data?.meaning) return;
  fill(
    place,
    element("span", { lang: "ru" }, data.meaning),
    " ",
    data.meaning_by_model && element("small", { class: "muted" }, gettext("(written by a model)")),
  );
}
