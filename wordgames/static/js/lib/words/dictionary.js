/** Words as things to look up and to dispute. */

import { api, postAsPlayer } from "../net/api.js";
import { gettext, interpolate } from "../i18n.js";
import { button, byId, dialogById, element, fill, icon } from "../dom.js";
import { toast } from "../ui/toast.js";
import { showProblem } from "./message.js";

/** @import { Spellings } from "../game/types.js" */
/** @typedef {"nouns" | "guesses"} List */

const RECHECK_MS = 4000;

/** @param {string} word @param {Spellings} spellings */
export function spell(word, spellings) {
  return spellings[word] ?? word;
}

/** @param {string} word @param {Spellings} spellings */
export function wordLink(word, spellings) {
  const spelling = spell(word, spellings);
  return element("a", {
    class: "word",
    href: `https://ru.wiktionary.org/wiki/${encodeURIComponent(spelling)}`,
    target: "_blank",
    rel: "noopener noreferrer",
    title: gettext("Look it up in Wiktionary"),
    lang: "ru",
    translate: "no",
  }, spelling);
}

/** Goes beside the refusal of a word. @param {string} word @param {List} list */
export function reportAsGood(word, list) {
  const label = gettext("Report: it's a real word");
  const made = reporter({ class: "link" }, label, word, { list, verdict: "good" });
  watchRefusal(made, word, list);
  return made;
}

/**
 * For as long as a refusal is on the page, asks whether an editor has overruled it.
 * @param {HTMLElement} beside @param {string} word @param {List} list
 */
function watchRefusal(beside, word, list) {
  setTimeout(async () => {
    if (!beside.isConnected) return;
    const path = `/words/${encodeURIComponent(word)}`;
    const answer = document.hidden ? null : await api("GET", path).catch(() => null);
    const isAccepted = answer?.data[list === "guesses" ? "can_guess" : "noun"];
    if (!isAccepted || !beside.isConnected) return watchRefusal(beside, word, list);
    const news = interpolate(gettext("“%(word)s” is in the dictionary now."), { word });
    // What follows, such as the button that puts the word back, still applies.
    const rest = beside.nextElementSibling;
    showProblem(element("span", { class: "offer" }, `${news} `, rest));
  }, RECHECK_MS);
}

/** @param {string} word @param {List} list */
export function reportAsBad(word, list) {
  const label = interpolate(gettext("Report “%(word)s” as a bad word"), { word });
  const attributes = { class: "button quiet small square", "aria-label": label, title: label };
  return reporter(attributes, icon("more"), word, { list, verdict: "bad" });
}

/**
 * @param {Record<string, string>} attributes @param {Node | string} content
 * @param {string} word @param {{list: List, verdict: "good" | "bad"}} report
 */
function reporter(attributes, content, word, report) {
  const send = async () => {
    made.disabled = true;
    try {
      await postAsPlayer(`/words/${encodeURIComponent(word)}/reports`, report);
      made.replaceChildren(icon("check"), report.verdict === "good" ? gettext("Reported") : "");
      toast(gettext("Thank you! We will check this word."));
    } catch (refusal) {
      made.disabled = false;
      toast(/** @type {Error} */ (refusal).message);
    }
  };
  const made = button(attributes, report.verdict === "bad" ? () => ask(word, send) : send, content);
  return made;
}

/** @param {string} word @param {() => void} onYes */
function ask(word, onYes) {
  fill(byId("bad-word-title"), interpolate(gettext("Report “%(word)s”?"), { word }));
  byId("bad-word-confirm").onclick = onYes;
  dialogById("bad-word-dialog").showModal();
}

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
