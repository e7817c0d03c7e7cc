/** The review of a hunt: how each guess narrowed it, by skill or by luck, and the wrong marks. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { button, byId, element, fill } from "../../lib/dom.js";
import { nearSeat } from "../../lib/game/seats.js";
import { spell } from "../../lib/words/dictionary.js";

/** @import { Snapshot, Spellings } from "../../lib/game/types.js" */

/**
 * @typedef {object} Judged All but the seat is null for a timeout.
 * @property {number} seat
 * @property {string | null} word
 * @property {number} bulls
 * @property {number} before
 * @property {number} after
 * @property {string | null} best
 * @property {number} skill
 * @property {number} luck
 * @property {string[]} examples
 * @property {keyof VERDICTS | null} verdict
 * @property {{text: string}[]} reasons
 *
 * @typedef {"absent" | "present" | "exact" | "unsuitable"} Mark
 * @typedef {{letter: string, mark: Mark, position: number | null}} WrongMark
 * @typedef {{moves: Judged[], spellings: Spellings, wrong_marks: WrongMark[]}} Analysis
 */

const VERDICTS = {
  found: { tone: "success", name: gettext("Found") },
  best: { tone: "success", name: gettext("Best guess") },
  good: { tone: "success", name: gettext("Good guess") },
  inaccurate: { tone: "", name: gettext("Fair guess") },
  weak: { tone: "warning", name: gettext("Could be better") },
};

/** @param {string} name @param {number} value From 0 to 100. */
function meter(name, value) {
  const attributes = { class: "meter", style: `--share: ${value / 100}` };
  return element("span", attributes, `${name} `, element("b", {}, `${Math.round(value)}`));
}

/** @param {{skill: number, luck: number}} scores */
function meters({ skill, luck }) {
  const both = [meter(gettext("Skill"), skill), meter(gettext("Luck"), luck)];
  return element("div", { class: "meters" }, ...both);
}

/** @param {Judged} move */
export function narrowing(move) {
  return interpolate(gettext("Possible secrets: %(before)s → %(after)s"), move);
}

/** @param {Analysis} analysis @param {number} ply @param {(ply: number) => void} onRetry */
export function guessDetails({ moves, spellings }, ply, onRetry) {
  const move = moves[ply];
  if (!move.verdict) return null;
  const { tone, name } = VERDICTS[move.verdict];
  const examples = move.examples.map((word) => spell(word, spellings)).join(", ");
  const more = move.after > move.examples.length ? "…" : "";
  const left = move.verdict !== "found" && examples && ` (${examples}${more})`;
  return element(
    "div",
    { class: "judged" },
    element(
      "p",
      {},
      element("b", { class: `badge ${tone}` }, name),
      ...move.reasons.map(({ text }) => ` ${text}`),
      " ",
      button({ class: "link" }, () => onRetry(ply), gettext("Try again from here")),
    ),
    element("div", { class: "figures" }, element("p", {}, narrowing(move), left), meters(move)),
  );
}

/** @param {WrongMark} wrong */
function wrongMarkText({ letter, mark, position }) {
  const text = {
    absent: gettext("You marked %(letter)s as absent, but it is in the secret."),
    present: gettext("You marked %(letter)s as present, but it isn't in the secret."),
    exact: gettext("You put %(letter)s in place %(place)s, but it isn't there."),
    unsuitable: gettext("You ruled out place %(place)s for %(letter)s, but that is its place."),
  }[mark];
  return interpolate(text, { letter: letter.toUpperCase(), place: (position ?? 0) + 1 });
}

/** @param {Snapshot} snapshot @param {Analysis} analysis @param {boolean} hasMarks */
export function showAnalysis(snapshot, { moves, wrong_marks }, hasMarks) {
  const { players } = snapshot;
  const seats = players.length > 1 ? [nearSeat(snapshot), 1 - nearSeat(snapshot)] : [0];
  const summaries = seats.flatMap((seat) => {
    const own = moves.filter((move) => move.seat === seat && move.word);
    if (!own.length) return [];
    const mean = (/** @type {"skill" | "luck"} */ score) =>
      own.reduce((sum, move) => sum + move[score], 0) / own.length;
    return [
      players.length > 1 &&
      element("b", { class: "truncate", translate: "no" }, players[seat].name),
      meters({ skill: mean("skill"), luck: mean("luck") }),
    ];
  });
  const explanation = gettext(
    "Skill is how well a guess was chosen. Luck is how kind its answer was: 50 is average.",
  );
  fill(
    byId("review-body"),
    ...summaries,
    element("p", { class: "muted small" }, explanation),
    wrong_marks.length > 0 && element(
      "ul",
      { class: "wrong-marks small" },
      ...wrong_marks.map((wrong) => element("li", {}, wrongMarkText(wrong))),
    ),
    hasMarks && !wrong_marks.length &&
      element("p", { class: "notice success small" }, gettext("All your marks were right.")),
  );
}
