/**
 * On any page: challenges made to this player, and games begun from their own invitations. A game
 * that their class has begun for them opens by itself.
 *
 * They lie in the page's flow, under the header, and so cover nothing. A game has no room there,
 * so it gets a button in the header that opens them.
 */
import { gettext, interpolate } from "../lib/i18n.js";
import { button, byId, element, fill, icon } from "../lib/dom.js";
import { enterOnce, SEEN } from "../lib/ui/go_to_game.js";
import { onNotice } from "../lib/net/notices.js";
import { recall, remember } from "../lib/storage.js";
import { acceptButton, closeButton, declineButton } from "./answer_buttons.js";
import { authorOf, termsOf, titleOf } from "./terms.js";

/** @typedef {Parameters<typeof termsOf>[0]} Challenge */

const MOST_SHOWN = 2;

const root = byId("notices");
const isCramped = document.body.classList.contains("play");
const dialog = element("dialog", {
  class: "dialog",
  "aria-label": root.getAttribute("aria-label"),
});
const call = element("div", { class: "notice-call", "aria-live": "polite" });

/** @type {Challenge[]} */
let challenges = [];
let drawn = "";
/** @type {string[]} */
let seen = [];

/** @param {string[]} ids */
function markSeen(...ids) {
  seen = [...new Set([...seen, ...recall(SEEN) ?? [], ...ids])].slice(-40);
  if (ids.length) remember(SEEN, seen);
}

/** @param {Challenge[]} hidden */
function hideButton(...hidden) {
  return closeButton(gettext("Hide"), () => {
    markSeen(...hidden.map(({ id, game }) => game ?? id));
    draw();
  });
}

/** @param {Challenge} challenge */
function heading(challenge) {
  if (challenge.game) return gettext("Your invitation was accepted");
  const name = authorOf(challenge);
  return interpolate(gettext("%(name)s challenges you"), { name });
}

/** @param {Challenge} challenge @param {boolean} isCostly Whether a clock is running here. */
function card(challenge, isCostly) {
  const { id, game, kind } = challenge;
  const actions = game
    ? [
      element(
        "a",
        { class: "button small primary", href: `/games/${game}` },
        gettext("To the game"),
      ),
    ]
    : [acceptButton(id, isCostly ? gettext("Leave and accept") : undefined), declineButton(id)];
  return element(
    "div",
    { class: "card" },
    element(
      "span",
      { class: "grow" },
      element("b", {}, heading(challenge)),
      element("small", {}, game ? titleOf(kind) : termsOf(challenge)),
    ),
    element("span", { class: "answers" }, ...actions),
    !isCramped && hideButton(challenge),
  );
}

/** @param {Challenge[]} news */
function drawCall(news) {
  const newest = news.at(-1);
  if (!newest) {
    dialog.close();
    return fill(call);
  }
  const label = newest.game ? gettext("A game is ready") : gettext("A challenge");
  const attributes = { class: "button small primary", title: heading(newest) };
  fill(
    call,
    button(attributes, () => dialog.showModal(), icon("bolt"), label),
    hideButton(...news),
  );
}

function draw() {
  markSeen();
  const isNews = (/** @type {Challenge} */ { id, url, game }) =>
    url !== location.pathname && !seen.includes(game ?? id);
  const news = challenges.filter(isNews).slice(-MOST_SHOWN);
  const isCostly = news.length > 0 && document.querySelector("[data-costly-to-leave]") !== null;
  // Buttons that stay as they are keep the focus, and a tap that has begun.
  const key = JSON.stringify([news, isCostly]);
  if (key === drawn) return;
  drawn = key;
  const warning = gettext("Your game is still on. If you leave, its clock runs and you may lose.");
  fill(
    root,
    isCostly && element("p", { class: "notice warning" }, icon("clock"), warning),
    ...news.map((challenge) => card(challenge, isCostly)),
  );
  if (isCramped) drawCall(news);
}

if (isCramped) {
  const stay = button(
    { class: "button wide", autofocus: true },
    () => dialog.close(),
    gettext("Not now"),
  );
  root.replaceWith(dialog);
  dialog.append(root, stay);
  document.querySelector(".site-header .brand")?.after(call);
  document.addEventListener("game:snapshot", draw);
} else byId("content").before(root);

const openGame = location.pathname.match(/^\/games\/(\w+)/)?.[1];
if (openGame) markSeen(openGame);

onNotice("notices", (message) => {
  challenges = message.challenges;
  draw();
});
onNotice("call", ({ game }) => enterOnce(game));
