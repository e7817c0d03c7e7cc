/** A tournament's page and its projector's, kept current by its socket. */
import { Connection } from "../lib/net/connection.js";
import { byId, embedded, fill } from "../lib/dom.js";
import { enterOnce } from "../lib/ui/go_to_game.js";
import { gettext, interpolate, ngettext } from "../lib/i18n.js";
import { boardCard, podium, round, standingsRow } from "./render.js";

const root = byId("tournament");
const isProjector = root.classList.contains("projector");
let frame = embedded("first-frame");
/** The device's clock may be wrong. */
const skew = Date.parse(frame.now) - Date.now();
/** @type {Map<string, string>} */
const drawn = new Map();

/** @param {string} id @param {unknown} data @param {() => HTMLElement[]} make */
function drawPart(id, data, make) {
  const part = document.getElementById(id);
  if (!part || drawn.get(id) === JSON.stringify(data)) return;
  drawn.set(id, JSON.stringify(data));
  fill(part, ...make());
}

/** The words that `data-when` may name. */
function facts() {
  const { state, status, game, format, own, count } = frame;
  const isOpen = state === "waiting" ||
    (state === "running" && format !== "round-robin" && msUntil(frame.ends_at) > 0);
  const isDone = format === "marathon" && own?.games === count;
  return {
    waiting: state === "waiting",
    running: state === "running",
    unfinished: state !== "finished",
    played: state === "finished" && !frame.called_off,
    begun: state !== "waiting" && !frame.called_off,
    "called-off": frame.called_off,
    open: isOpen,
    unranked: status === "left" && !own,
    "may-join": isOpen && status !== "in" && status !== "paused" && !isDone,
    paused: isOpen && status === "paused",
    "may-pause": isOpen && state === "running" && status === "in" && format === "arena",
    "may-leave": state !== "finished" && (status === "in" || status === "paused") && !isDone,
    entered: state === "waiting" && status === "in",
    free: state === "running" && status === "in" && !game && (isOpen || !frame.ends_at) && !isDone,
    done: state === "running" && isDone,
    "in-game": Boolean(game),
    empty: frame.players === 0 && state !== "finished",
    peopled: frame.standings.length > 0,
    boards: frame.boards.length > 0,
  };
}

/** @param {string} moment */
function msUntil(moment) {
  return Date.parse(moment) - Date.now() - skew;
}

/** @param {number} ms */
function timeLeft(ms) {
  const seconds = Math.ceil(ms / 1000);
  const days = Math.floor(seconds / 86400);
  const clock = new Date(seconds * 1000).toISOString().slice(seconds < 3600 ? 14 : 11, 19);
  return days ? `${interpolate(ngettext("%s day", "%s days", days), [days])} ${clock}` : clock;
}

/** @returns {[string, string]} */
function countdown() {
  const isWaiting = frame.state === "waiting";
  const target = isWaiting ? frame.starts_at : frame.ends_at;
  if (frame.state === "finished") return [gettext("The tournament is over"), ""];
  if (!target) return [isWaiting ? gettext("Waiting for the start") : gettext("Under way"), ""];
  const left = msUntil(target);
  if (left > 0) return [isWaiting ? gettext("Starts in") : gettext("Time left"), timeLeft(left)];
  return [isWaiting ? gettext("Starting…") : gettext("The last games are ending"), ""];
}

function tick() {
  [byId("countdown-label").textContent, byId("countdown").textContent] = countdown();
  /** @type {Record<string, boolean>} */
  const now = facts();
  for (const part of root.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !now[part.getAttribute("data-when") ?? ""]);
  }
}

function draw() {
  const { standings, own, boards, rounds, players, game } = frame;
  const ownLine = isProjector ? "" : JSON.stringify(own);
  const index = standings.findIndex((/** @type {unknown} */ line) =>
    JSON.stringify(line) === ownLine
  );
  const lines = index < 0 && own && !isProjector ? [...standings, own] : standings;
  const ownIndex = lines === standings ? index : standings.length;
  const row = (/** @type {any} */ line, /** @type {number} */ at) =>
    standingsRow(line, at === ownIndex);
  drawPart("standings", [lines, ownIndex], () => lines.map(row));
  drawPart("podium", standings, () => podium(standings));
  drawPart("boards", boards, () => boards.map(boardCard));
  drawPart("rounds", rounds, () => rounds.map(round));
  root.dataset.crowd = standings.length > 20 ? "large" : standings.length > 10 ? "medium" : "small";
  byId("players").textContent = interpolate(ngettext("%s player", "%s players", players), [
    players,
  ]);
  document.getElementById("to-game")?.setAttribute("href", `/games/${game}`);
  tick();
}

new Connection(`/ws/tournaments/${frame.id}`, {
  onOpen: () => byId("offline").hidden = true,
  onDrop: () => byId("offline").hidden = false,
  onMessage(message) {
    if (message.type !== "tournament") return;
    const hasMoved = message.state === "waiting" && message.starts_at !== frame.starts_at;
    if (hasMoved) return location.reload();
    const isNew = message.game !== frame.game;
    frame = message;
    draw();
    if (isNew || frame.format !== "marathon") enterOnce(frame.game);
  },
});

draw();
setInterval(tick, 500);
if (location.hash === "#next") {
  history.replaceState(history.state, "", location.pathname);
  if (frame.game) location.replace(`/games/${frame.game}`);
} else if (frame.format !== "marathon") enterOnce(frame.game);
