/** The lobby: quick pairing, and lists that the server keeps current. */
import { gettext, interpolate } from "../lib/i18n.js";
import { Connection } from "../lib/net/connection.js";
import { byId, embedded } from "../lib/dom.js";
import { toast } from "../lib/ui/toast.js";
import { drawLobby, isMine } from "./lists.js";
import { titleOf } from "./terms.js";

const PATIENCE_MS = 10_000;
const PATIENCE_ALONE_MS = 3000;
const BUSY_MS = 15_000;

const form = /** @type {HTMLFormElement} */ (byId("seek"));
const isPlayer = Boolean(byId("lobby").dataset.me);

/** The kind of game being sought. @type {string | null} */
let sought = null;
/** Whether the server has heard of this search, which a new socket must then resume. */
let isUnderWay = false;
let isAlone = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let offer;
/** The player's challenges that this page has shown. @type {Set<string>} */
const mine = new Set();

const connection = new Connection("/ws/lobby", {
  onOpen() {
    byId("offline").hidden = true;
    sendSearch();
  },
  onDrop() {
    byId("offline").hidden = false;
  },
  onMessage(message) {
    if (message.type === "lobby") show(message);
    if (message.type === "paired") enter(message.game);
    if (message.type === "notices") {
      for (const { id, game } of message.challenges) if (game && mine.has(id)) enter(game);
    }
    if (message.code === "busy" && sought) {
      waitForRoom();
    } else if (message.type === "error") {
      toast(message.message);
      search(null);
    }
  },
});

/** @param {Parameters<typeof drawLobby>[0]} lobby */
function show(lobby) {
  drawLobby(lobby);
  for (const challenge of lobby.challenges.filter(isMine)) mine.add(challenge.id);
  isAlone = lobby.online <= 1;
  byId("alone").hidden = !isAlone;
  byId("not-alone").hidden = isAlone;
}

/** @param {string} game */
function enter(game) {
  // So that coming back to this page doesn't lead here again.
  mine.clear();
  search(null);
  location.assign(`/games/${game}`);
}

function waitForRoom() {
  isUnderWay = false;
  clearTimeout(offer);
  byId("meanwhile").hidden = true;
  byId("searching-for").textContent = gettext("The site is full. Waiting for room…");
  offer = setTimeout(() => search(sought), BUSY_MS * (1 + Math.random()));
}

function sendSearch() {
  if (sought && connection.send({ type: "seek", kind: sought, resume: isUnderWay })) {
    isUnderWay = true;
  }
}

/** @param {string | null} kind */
function search(kind) {
  sought = kind;
  isUnderWay = false;
  clearTimeout(offer);
  form.hidden = kind !== null;
  byId("searching").hidden = kind === null;
  byId("meanwhile").hidden = true;
  if (kind === null) return;

  const heading = gettext("%(game)s: looking for an opponent…");
  byId("searching-for").textContent = interpolate(heading, { game: titleOf(kind) });
  for (const field of byId("meanwhile").querySelectorAll("[name=kind]")) {
    field.setAttribute("value", kind);
  }
  byId("unseek").focus();
  offer = setTimeout(
    () => byId("meanwhile").hidden = false,
    isAlone ? PATIENCE_ALONE_MS : PATIENCE_MS,
  );
  sendSearch();
}

form.addEventListener("submit", (event) => {
  if (!isPlayer) return; // The form makes a guest of a stranger, and comes back here.
  event.preventDefault();
  search(/** @type {HTMLButtonElement} */ (event.submitter).value);
});

byId("unseek").addEventListener("click", () => {
  connection.send({ type: "unseek" });
  search(null);
  form.querySelector("button")?.focus();
});

show(embedded("first-state"));

const linked = new URLSearchParams(location.hash.slice(1)).get("seek");
if (linked) {
  history.replaceState(history.state, "", location.pathname);
  [...form.querySelectorAll("button")].find(({ value }) => value === linked)?.click();
}
