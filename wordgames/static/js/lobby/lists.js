/** Draws the lobby's lists. */
import { gettext, shownName } from "../lib/i18n.js";
import { byId, element, fill, icon, kindOf } from "../lib/dom.js";
import { acceptButton, cancelButton } from "./answer_buttons.js";
import { authorOf, termsOf, titleOf } from "./terms.js";

/**
 * @typedef {Parameters<typeof termsOf>[0]} Challenge
 * @typedef {{name: string, level: number | null}} Player
 * @typedef {{url: string, kind: string, daily: boolean, players: Player[], computer: Record<string, string>, seat?: number, my_turn?: boolean}} Game
 * @typedef {{own_games: Game[], own_challenges: Challenge[]}} Own
 * @typedef {Own & {challenges: Challenge[], games: Game[], recent: Game[], online: number, names: string[]}} Lobby
 */

const { me, member } = byId("lobby").dataset;

/** Names won't do: every pupil has the same one here. @type {Set<string>} */
let ownIds = new Set();

/** @param {Challenge} challenge */
export function isMine(challenge) {
  return ownIds.has(challenge.id);
}

/** @param {Lobby} lobby */
export function drawLobby(
  { challenges, games, own_games: own, own_challenges: all, recent, online, names },
) {
  ownIds = new Set(all.map(({ id }) => id));
  const sent = all.filter(({ id }) => !challenges.some((listed) => listed.id === id));
  drawList("challenges", challenges, challengeRow);
  drawList("games", games, gameRow);
  drawList("own-games", own, gameRow);
  byId("own-games").hidden = own.length === 0;
  drawList("own-challenges", sent, sentRow);
  byId("own-challenges").hidden = sent.length === 0;
  drawList("recent", recent, gameRow);
  byId("recent").hidden = recent.length === 0;
  // An empty box would make a quiet site look dead.
  byId("games").hidden = games.length === 0 && recent.length > 0;
  drawList("online", names, nameLink);
  fill(/** @type {Element} */ (byId("online").querySelector(".badge")), String(online));
}

/**
 * Rows that haven't changed stay in place, and so keep their focus and a tap that is under way.
 * @template Item
 * @param {string} id @param {Item[]} items @param {(item: Item) => HTMLElement} draw
 */
function drawList(id, items, draw) {
  const list = /** @type {HTMLElement} */ (byId(id).querySelector("ul"));
  const keys = items.map((item) => JSON.stringify(item));
  for (const row of [...list.children]) {
    if (!keys.includes(row.getAttribute("data-key") ?? "")) row.remove();
  }
  keys.forEach((key, index) => {
    const kept = [...list.children].find((row) => row.getAttribute("data-key") === key);
    const row = kept ?? element("li", { "data-key": key }, draw(items[index]));
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}

/** @param {string} kind @param {string} heading @param {string} detail */
function summary(kind, heading, detail) {
  return [
    icon(kindOf(kind).icon),
    element("span", { class: "grow" }, element("b", {}, heading), element("small", {}, detail)),
  ];
}

/** @param {Challenge} challenge */
function challengeRow(challenge) {
  // A stranger, or a guest at a rated game, has a step to take first, which its page offers.
  const canAccept = me && (member !== undefined || !challenge.rated);
  const action = isMine(challenge)
    ? cancelButton(challenge.id, gettext("Cancel the challenge"))
    : canAccept
    ? acceptButton(challenge.id)
    : element("a", { class: "button small primary", href: challenge.url }, gettext("Accept"));
  const text = summary(challenge.kind, authorOf(challenge), termsOf(challenge));
  return element("div", { class: "item" }, ...text, action);
}

/** @param {Challenge} challenge */
function sentRow(challenge) {
  const { id, kind, to, url } = challenge;
  const [sign, text] = summary(kind, to ? shownName(to) : gettext("By link"), termsOf(challenge));
  const link = element("a", { class: "grow plain", href: url }, text);
  const cancel = cancelButton(id, gettext("Cancel the challenge"));
  return element("div", { class: "item" }, sign, link, cancel);
}

/** @param {Game} game */
function gameRow({ url, kind, daily, players, computer, seat, my_turn: myTurn }) {
  const title = daily ? gettext("Word of the day") : titleOf(kind);
  const others = players.filter((_, number) => number !== seat)
    .map(({ name, level }) => level ? computer[document.documentElement.lang] : shownName(name))
    .join(" — ");
  return element(
    "a",
    { class: "item", href: url },
    ...summary(kind, others || title, others ? title : ""),
    myTurn && element("span", { class: "badge success" }, gettext("Your turn")),
  );
}

/** @param {string} name */
function nameLink(name) {
  const link = { href: `/players/${encodeURIComponent(name)}`, class: "button small" };
  return element("a", link, element("span", { class: "truncate" }, name));
}
