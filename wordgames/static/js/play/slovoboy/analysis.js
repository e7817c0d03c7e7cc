/** The review of a game of СловоБой: who was ahead, and where a better word was to be had. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { button, byId, element, fill, setAttributes, shape } from "../../lib/dom.js";
import { nearSeat } from "../../lib/game/seats.js";
import { spell } from "../../lib/words/dictionary.js";

/** @import { Snapshot, Spellings } from "../../lib/game/types.js" */

/**
 * @typedef {"mistake" | "blunder" | "missed_win"} Verdict
 * @typedef {object} Judged
 * @property {number} seat
 * @property {number} advantage From -1 to 1, for seat 0, after the turn.
 * @property {Verdict | null} verdict
 * @property {{word: string, cells: number[], common: boolean} | null} better
 * @property {Answer | null} answer The opponent's best, where there is a verdict.
 * @typedef {{word: string, cells: number[], wins: boolean}} Answer
 * @typedef {object} Moment
 * @property {number} ply
 * @property {number} seat
 * @property {string | null} word
 * @property {{word: string} | null} better
 * @property {string} text
 * @typedef {{moves: Judged[], moments: Moment[], why_lost: {text: string}[], spellings: Spellings}} Analysis
 */

const WIDTH = 300;
const HEIGHT = 96;
const MARGIN = 7;

const VERDICTS = {
  mistake: { sign: "?", tone: "warning", name: gettext("Mistake") },
  blunder: { sign: "??", tone: "error", name: gettext("Blunder") },
  missed_win: { sign: "!", tone: "error", name: gettext("Missed win") },
};

/** @param {Verdict | null | undefined} verdict */
export function verdictBadge(verdict) {
  if (!verdict) return null;
  const { sign, tone, name } = VERDICTS[verdict];
  return element("span", { class: `badge ${tone}` }, `${sign} ${name}`);
}

/**
 * @param {Snapshot} snapshot @param {Analysis} analysis @param {(step: number) => void} onStep
 * @param {(moment: Moment) => void} onMoment
 * @returns {(step: number) => void} Moves the graph's cursor, and marks that step's moment.
 */
export function showAnalysis(snapshot, analysis, onStep, onMoment) {
  const { moves, moments, why_lost } = analysis;
  const near = nearSeat(snapshot);
  const x = (/** @type {number} */ step) => MARGIN + (WIDTH - 2 * MARGIN) * step / moves.length;
  const leads = [0, ...moves.map(({ advantage }) => near === 0 ? advantage : -advantage)];
  const y = (/** @type {number} */ step) => HEIGHT / 2 - leads[step] * (HEIGHT / 2 - MARGIN);
  const line = leads.map((_, step) => `${x(step)},${y(step)}`).join(" ");
  const area = `${line} ${x(moves.length)},${HEIGHT / 2}`;
  // A nested drawing clips, so each half shows its own side's part of the one area.
  const half = (/** @type {string} */ side, /** @type {number} */ top) =>
    shape(
      "svg",
      { y: top, height: HEIGHT / 2, viewBox: `0 ${top} ${WIDTH} ${HEIGHT / 2}` },
      shape("polygon", { class: side, points: area }),
    );
  const cursor = shape("line", { class: "cursor", y2: HEIGHT });
  const graph = shape(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": interpolate(
        gettext("Who was ahead after each turn: above the line, %(name)s"),
        snapshot.players[near],
      ),
    },
    half("own", 0),
    half("opponent", HEIGHT / 2),
    shape("line", { class: "axis", x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
    shape("polyline", { points: line }),
    cursor,
    ...moments.map(({ ply }) => shape("circle", { cx: x(ply + 1), cy: y(ply + 1), r: 3.5 })),
  );
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const across = (clientX - left) / width * WIDTH;
    onStep(Math.round((across - MARGIN) / (WIDTH - 2 * MARGIN) * moves.length));
  });
  const buttons = moments.map((moment) => momentButton(snapshot, analysis, moment, onMoment));
  fill(byId("moments"), ...buttons);
  fill(
    byId("review-body"),
    why_lost.length > 0 && whyLost(snapshot, why_lost),
    graph,
    ...[near, 1 - near].map((seat) => tally(snapshot, moves, seat, onStep)),
  );
  return (step) => {
    setAttributes(cursor, { x1: x(step), x2: x(step) });
    moments.forEach(({ ply }, index) => {
      setAttributes(buttons[index], { "aria-pressed": ply + 1 === step });
    });
  };
}

/**
 * @param {Snapshot} snapshot @param {Analysis} analysis @param {Moment} moment
 * @param {(moment: Moment) => void} onMoment
 */
function momentButton(snapshot, { spellings }, moment, onMoment) {
  const { ply, seat, word, better, text } = moment;
  const played = word ? spell(word, spellings) : gettext("passed");
  const side = seat === nearSeat(snapshot) ? "own" : "opponent";
  return button(
    { class: "button moment", title: text },
    () => onMoment(moment),
    element(
      "span",
      {},
      element("span", { class: `move-number ${side}` }, `${ply + 1}`),
      element("span", { class: "visually-hidden" }, ` ${snapshot.players[seat].name}: `),
      better && element("s", { class: "truncate" }, played),
    ),
    better && element("span", { class: "visually-hidden" }, ` → `),
    element(
      "b",
      { class: "truncate", lang: "ru" },
      better ? spell(better.word, spellings) : played,
    ),
  );
}

/** @param {Snapshot} snapshot @param {{text: string}[]} reasons */
function whyLost({ seat, players, outcome }, reasons) {
  const loser = 1 - (outcome?.winner ?? 0);
  const title = seat === loser
    ? gettext("Why you lost")
    : interpolate(gettext("Why %(name)s lost"), players[loser]);
  return element(
    "div",
    { class: "why-lost small" },
    element("h3", {}, title),
    element("ul", {}, ...reasons.map(({ text }) => element("li", {}, text))),
  );
}

/**
 * A player's slips, by kind. Each count goes round the turns that it counts.
 * @param {Snapshot} snapshot @param {Judged[]} moves @param {number} seat
 * @param {(step: number) => void} onStep
 */
function tally(snapshot, moves, seat, onStep) {
  const counts = Object.entries(VERDICTS).flatMap(([verdict, { tone, name }]) => {
    const steps = moves.flatMap((move, ply) =>
      move.seat === seat && move.verdict === verdict ? ply + 1 : []
    );
    let visits = 0;
    const visit = () => onStep(steps[visits++ % steps.length]);
    return steps.length
      ? button({ class: `badge ${tone}` }, visit, `${name} × ${steps.length}`)
      : [];
  });
  const side = seat === nearSeat(snapshot) ? "own" : "opponent";
  const unmarked = snapshot.outcome?.winner === 1 - seat
    ? element("span", { class: "badge" }, gettext("No outright mistake"))
    : element("span", { class: "badge success" }, gettext("No mistakes"));
  return element(
    "div",
    { class: "row tight tally" },
    element("i", { class: `tile ${side}` }),
    element("b", { class: "truncate", translate: "no" }, snapshot.players[seat].name),
    ...counts,
    !counts.length && unmarked,
  );
}
