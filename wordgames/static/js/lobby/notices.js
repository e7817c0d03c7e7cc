/** On any page: challenges made to this player, and games begun from their own invitations. */
import { gettext, interpolate } from "../lib/i18n.js";
import { Connection } from "../lib/connection.js";
import { byId, element, fill } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { acceptButton, cancelButton, closeButton } from "./answering.js";
import { authorOf, termsOf, titleOf } from "./terms.js";

/** @typedef {Parameters<typeof termsOf>[0]} Challenge */

const MOST_SHOWN = 2;
const SEEN = "seen-games";

/** @type {Challenge[]} */
let challenges = [];

/** The games that this browser has already opened or waved away. @returns {string[]} */
function seen() {
  return recall(SEEN) ?? [];
}

/** @param {string} game */
function markSeen(game) {
  remember(SEEN, [...new Set([...seen(), game])].slice(-20));
}

/** @param {string} heading @param {string} detail @param {HTMLElement[]} actions */
function card(heading, detail, ...actions) {
  const text = element(
    "span",
    { class: "grow" },
    element("b", {}, heading),
    element("small", {}, detail),
  );
  return element("div", { class: "card" }, text, ...actions);
}

/** @param {Challenge} challenge */
function notice(challenge) {
  const { id, game, kind } = challenge;
  if (!game) {
    const heading = interpolate(gettext("%(name)s challenges you"), { name: authorOf(challenge) });
    return card(
      heading,
      termsOf(challenge),
      acceptButton(id),
      cancelButton(id, gettext("Decline")),
    );
  }
  return card(
    gettext("Your invitation was accepted"),
    titleOf(kind),
    element("a", { class: "button small primary", href: `/games/${game}` }, gettext("To the game")),
    closeButton(gettext("Hide"), () => {
      markSeen(game);
      draw();
    }),
  );
}

function draw() {
  const isNews = (/** @type {Challenge} */ { url, game }) =>
    ![url, `/games/${game}`].includes(location.pathname) && !(game && seen().includes(game));
  fill(byId("notices"), ...challenges.filter(isNews).slice(-MOST_SHOWN).map(notice));
}

const openGame = location.pathname.match(/^\/games\/(\w+)/)?.[1];
if (openGame) markSeen(openGame);

new Connection("/ws/notices", {
  onMessage(message) {
    if (message.type !== "notices") return;
    challenges = message.challenges;
    draw();
  },
  // Signing in dismisses this socket, and a reload would interrupt it.
  onRefused() {},
});
