/** The page that offers local games, with those that are half played at the top. */

import { byId, element, fill } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ownGames } from "../lib/local/games.js";

/** @param {Element} link The one that starts such a game, or goes on with it. */
function rowFor(link) {
  const title = link.closest("section")?.querySelector("h2")?.textContent;
  const against = !link.matches("[data-game=bulls]") && link.textContent?.trim();
  const row = element(
    "a",
    { class: "item", href: link.getAttribute("href") },
    element("span", { class: "grow" }, element("b", {}, title), element("small", {}, against)),
    element("span", { class: "badge success" }, gettext("Continue")),
  );
  return element("li", {}, row);
}

function showUnfinished() {
  const begun = ownGames().filter(({ moves, ending }) => moves.length && !ending)
    .map(({ kind, isShared, opponent = "" }) => `${kind} ${isShared ? "shared" : opponent}`.trim());
  const links = [...document.querySelectorAll("a[data-game]")]
    .filter((link) => begun.includes(link.getAttribute("data-game") ?? ""));
  fill(byId("unfinished"), ...links.map(rowFor));
  byId("unfinished").hidden = !links.length;
}

showUnfinished();
addEventListener("pageshow", showUnfinished);
// It may be standing in for a game on the server.
const warning = document.getElementById("clock-warning");
if (warning) warning.hidden = !location.pathname.startsWith("/games/");
