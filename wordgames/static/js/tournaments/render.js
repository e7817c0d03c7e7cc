/** The parts of a tournament's page, each made from a frame of its socket. */
import { classes, element } from "../lib/dom.js";
import { gettext, interpolate, pgettext, shownName } from "../lib/i18n.js";

/**
 * @typedef {{rank: number, name: string, points: number, games: number, status: string}} Line
 * @typedef {{seat: number, bulls: number | null, cows: number | null}} Answer
 * @typedef {{letters?: string, owners?: string, guesses?: Answer[]}} Glimpse
 * @typedef {{url: string, players: string[], view: Glimpse}} Board
 * @typedef {object} Meeting
 * @property {string[]} players
 * @property {string | null} game
 * @property {boolean} over
 * @property {number | null} winner
 * @property {boolean} forfeit
 * @property {boolean} void
 */

const SIDES = ["own", "opponent"];

/** @param {Line} line @param {boolean} isOwn */
export function standingsRow({ rank, name, points, games, status }, isOwn) {
  const note = { paused: gettext("paused"), left: gettext("left") }[status];
  return element(
    "tr",
    { class: isOwn ? "highlight" : null, "aria-current": isOwn || null },
    element("td", { class: "rank" }, String(rank)),
    element(
      "th",
      { scope: "row" },
      element("span", { translate: "no", style: `--letters: ${name.length}` }, shownName(name)),
      note && element("small", { class: "muted" }, ` ${note}`),
    ),
    element("td", { class: "number" }, element("b", {}, String(points))),
    element("td", { class: "number muted" }, String(games)),
  );
}

/** A step for each of the first three ranks, with all who share it. @param {Line[]} lines */
export function podium(lines) {
  return [1, 2, 3].flatMap((rank) => {
    const level = lines.filter((line) => line.rank === rank && line.games > 0);
    if (!level.length) return [];
    const names = level.slice(0, 4).map(({ name }) => shownName(name)).join(", ");
    return element(
      "li",
      { class: `step-${rank}` },
      element("b", { translate: "no" }, level.length > 4 ? `${names}…` : names),
      element("span", {}, String(rank)),
    );
  });
}

/** @param {Board} board */
export function boardCard({ url, players, view: { letters, owners, guesses } }) {
  const [first, second] = players.map((name, seat) =>
    element("span", { class: `truncate ${SIDES[seat]}`, translate: "no" }, shownName(name))
  );
  const tiles = [...letters ?? ""].map((letter, cell) =>
    element("span", { class: classes("tile", SIDES[Number(owners?.[cell])]) }, letter)
  );
  const answers = (guesses ?? []).map(answer);
  const picture = { class: letters ? "cells" : "answers", "aria-hidden": true, translate: "no" };
  return element(
    "a",
    { class: "card glimpse", href: url },
    second,
    element("span", picture, ...tiles, ...answers),
    first,
  );
}

/** @param {Answer} given */
function answer({ seat, bulls, cows }) {
  const some = (/** @type {string} */ kind, /** @type {number | null} */ length) =>
    Array.from({ length: length ?? 0 }, () => element("i", { class: `stroke ${kind}` }));
  const strokes = [...some("bull", bulls), ...some("cow", cows)];
  return element("span", { class: `strokes ${SIDES[seat]}` }, ...strokes, !strokes.length && "—");
}

/** @param {Meeting[]} meetings @param {number} index */
export function round(meetings, index) {
  return element(
    "section",
    { class: "stack tight" },
    element("h3", {}, interpolate(gettext("Round %s"), [index + 1])),
    element("ul", { class: "card flush list" }, ...meetings.map(meetingRow)),
  );
}

/** @param {Meeting} meeting */
function meetingRow({ players, game, over, winner, forfeit, void: isVoid }) {
  const scores = forfeit ? ["+ : −", "− : +", "− : −"] : ["2 : 0", "0 : 2", "1 : 1"];
  const pending = game ? gettext("playing") : "";
  const result = players.length < 2
    ? pgettext("no game this round", "bye")
    : isVoid
    ? gettext("doesn't count")
    : over
    ? scores[winner ?? 2]
    : pending;
  const parts = [
    element("span", { class: "grow", translate: "no" }, players.map(shownName).join(" — ")),
    element("b", {}, result),
  ];
  const row = game
    ? element("a", { class: "item", href: `/games/${game}` }, ...parts)
    : element("div", { class: "item" }, ...parts);
  return element("li", {}, row);
}
