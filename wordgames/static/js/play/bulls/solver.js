/** The page where the computer guesses the visitor's word from the counts that they give it. */

import { api } from "../../lib/net/api.js";
import { gettext, interpolate, ngettext } from "../../lib/i18n.js";
import { announce, byId, element, fill } from "../../lib/dom.js";
import { showProblem } from "../../lib/words/message.js";
import { spell, wordLink } from "../../lib/words/dictionary.js";
import { Guesses } from "./guesses.js";
import { answerText, strokes, truthOf } from "./marks.js";
import { LENGTH } from "./notebook.js";

/** @import { Spellings } from "../../lib/game/types.js" */

/**
 * @typedef {{bulls: number, cows: number}} Answer
 * @typedef {object} Reply
 * @property {string[]} guesses
 * @property {"guessing" | "solved" | "contradiction"} state
 * @property {number} left
 * @property {Spellings} spellings
 * @property {(Answer & {index: number})[] | null} wrong_answers
 * @property {boolean | null} known
 */

const answerForm = /** @type {HTMLFormElement} */ (byId("guessing"));
const wordForm = /** @type {HTMLFormElement} */ (byId("word-form"));
const list = new Guesses(byId("guesses"));
/** The tab's history holds them too, so that a reload loses nothing. @type {Answer[]} */
let answers = history.state?.answers ?? [];
let isAsking = false;

/** @param {string} word @returns {Promise<string | null>} */
async function whyNotNoun(word) {
  const { data } = await api("GET", `/words/${encodeURIComponent(word.trim())}`);
  return data.noun ? null : data.reason;
}

/** @param {Answer[]} next @param {string} [word] */
async function ask(next, word) {
  if (isAsking) return;
  isAsking = true;
  byId("solver").setAttribute("aria-busy", "true");
  try {
    const { data } = await api("POST", "/solver", { answers: next, word });
    const notNoun = word && data.known === false ? await whyNotNoun(word) : null;
    answers = next;
    history.replaceState({ ...history.state, answers }, "");
    showProblem();
    render(data, notNoun);
  } catch (refusal) {
    showProblem(/** @type {Error} */ (refusal).message);
    byId("restart").hidden = false;
  } finally {
    isAsking = false;
    byId("solver").removeAttribute("aria-busy");
  }
}

/** @param {Reply} reply @param {string | null} notNoun */
function render(reply, notNoun) {
  const { guesses, state, left, spellings } = reply;
  const word = guesses[guesses.length - 1];
  const changed = byId(state).hidden && answers.length > 0;
  list.render(
    answers.map((answer, index) => ({ ...answer, word: guesses[index] })),
    truthOf(null),
  );
  for (const id of ["guessing", "solved", "contradiction"]) byId(id).hidden = id !== state;
  byId("undo").hidden = byId("restart").hidden = !answers.length;
  if (changed) byId(state).focus();
  if (state === "guessing") {
    const spelling = spell(word, spellings);
    fill(
      byId("guess"),
      ...[...spelling].map((letter) => element("span", { class: "tile" }, letter)),
    );
    byId("guess").setAttribute("aria-label", spelling);
    const text = ngettext("%s word still fits", "%s words still fit", left);
    fill(byId("left"), interpolate(text, [left]));
    answerForm.reset();
    announce(interpolate(gettext("Is it “%(word)s”?"), { word: spelling }));
  } else if (state === "solved") {
    const ply = answers.length;
    const found = ngettext("Found in %(ply)s guess.", "Found in %(ply)s guesses.", ply);
    fill(byId("found"), wordLink(word, spellings));
    fill(byId("found-in"), interpolate(found, { ply }));
  } else renderVerdict(reply, notNoun);
}

/** @param {Reply} reply @param {string | null} notNoun Why the visitor's word is no noun. */
function renderVerdict({ guesses, spellings, wrong_answers, known }, notNoun) {
  const text = gettext("To “%(word)s” you answered %(given)s. The right answer is %(right)s.");
  const slips = (wrong_answers ?? []).map((right) =>
    element(
      "p",
      { class: "notice warning" },
      strokes(right),
      interpolate(text, {
        word: spell(guesses[right.index], spellings),
        given: answerText(answers[right.index]),
        right: answerText(right),
      }),
    )
  );
  const stranger = notNoun ??
    (slips.length
      ? gettext("Besides, I never play this word.")
      : gettext("Your answers were right, but I never play this word. You win!"));
  fill(byId("verdict"), ...slips, known === false && element("p", { class: "notice" }, stranger));
}

answerForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const data = new FormData(answerForm);
  const answer = { bulls: Number(data.get("bulls")), cows: Number(data.get("cows")) };
  if (answer.bulls + answer.cows > LENGTH) {
    showProblem(gettext("Bulls and cows together can't be more than five."));
  } else if (answer.bulls === LENGTH - 1 && answer.cows === 1) {
    showProblem(gettext("Four bulls and a cow can't be: the fifth letter has no other place."));
  } else ask([...answers, answer]);
});
wordForm.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(answers, String(new FormData(wordForm).get("word")));
});
byId("undo").addEventListener("click", () => ask(answers.slice(0, -1)));
byId("restart").addEventListener("click", () => {
  wordForm.reset();
  ask([]);
});
ask(answers);
