/** Finds or makes the local game that the address asks for, and hands it to the usual page. */

import { byId, element, embedded, fill, setAttributes } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { table } from "../../lib/game/table.js";
import { newGame, ownGames } from "../../lib/local/games.js";
import { loadFor } from "../../lib/net/lazy_import.js";
import { recall, remember } from "../../lib/storage.js";
import { ask, opened, readSecret } from "./asking.js";
import { followGame } from "./panel.js";
import { LocalTable } from "./table.js";

/** @import { Snapshot } from "../../lib/game/types.js" */
/** @import { Setup } from "./rules.js" */
/** @import { Opponent } from "./table.js" */

/** @type {{kind: string, opponents: Opponent[]}} */
const { kind, opponents } = embedded("local");
const query = new URLSearchParams(location.search);
const isShared = query.get("players") === "2";
const isAsked = (/** @type {Opponent} */ { id, level }) =>
  query.has("opponent") ? id === query.get("opponent") : `${level}` === (query.get("level") ?? "1");
const opponent = isShared ? undefined : opponents.find(isAsked);

/** A reload stays with its game, even a finished one. Else an unfinished one goes on. */
async function findGame() {
  const alike = ownGames().filter((game) =>
    game.kind === kind && game.isShared === isShared && game.opponent === opponent?.id
  );
  const found = alike.find(({ id }) => id === history.state?.local) ??
    alike.find(({ ending }) => !ending);
  if (found) return found;
  const count = recall("local-boards") ?? Math.floor(Math.random() * 1e6);
  remember("local-boards", count + 1);
  const setup = await (isShared && kind === "bulls" ? askForSecret() : ask("deal", kind, count));
  return newGame({ kind, setup, isShared, opponent: opponent?.id });
}

/** @returns {Promise<Setup>} */
function askForSecret() {
  const field = /** @type {HTMLInputElement} */ (byId("local-secret"));
  byId("local-wait").hidden = true;
  byId("local-setting").hidden = false;
  field.focus();
  field.addEventListener("input", () => fill(byId("local-refusal")));
  byId("local-reveal").addEventListener("click", () => {
    byId("local-reveal").setAttribute("aria-pressed", `${!field.classList.toggle("masked")}`);
  });
  return new Promise((resolve) => {
    byId("local-setting").addEventListener("submit", (event) => {
      event.preventDefault();
      readSecret(field.value).then((setup) => {
        field.value = "";
        resolve(setup);
      }, ({ message }) => fill(byId("local-refusal"), message));
    });
  });
}

/**
 * What the server's template would have made of the game.
 * @param {Snapshot<any>} snapshot @param {object} notebook
 */
function prepare(snapshot, notebook) {
  const { length, repeats } = snapshot.view;
  const root = byId("game");
  fill(byId("snapshot"), JSON.stringify(snapshot));
  root.dataset.computer = opponent?.name;
  root.classList.toggle("shared", snapshot.shared);
  if (length) root.classList.add(`length-${length}`);
  if (kind === "bulls") {
    setAttributes(byId("sheet"), { "data-length": length, "data-repeats": repeats });
    fill(byId("saved-notebook"), JSON.stringify(notebook));
    if (repeats) byId("local-repeats").hidden = false;
  }
  if (opponent) {
    const portrait = element("img", { class: "portrait", src: opponent.portrait, alt: "" });
    byId("far-seat").firstElementChild?.replaceWith(portrait);
  }
  byId("hint").hidden = isShared;
  byId("help-lesson").setAttribute(
    "href",
    `/${kind}/lesson?local=${encodeURIComponent(location.search)}`,
  );
}

async function start() {
  if (opponents.length && !isShared && !opponent) {
    throw new Error(gettext("On the device there are levels 1 to 4. The others need the network."));
  }
  await opened;
  const game = await findGame();
  history.replaceState({ ...history.state, local: game.id }, "");
  const local = new LocalTable(game, opponent);
  table.connect = local.connect.bind(local);
  table.call = local.call.bind(local);
  prepare(await local.snapshot(), game.notebook);
  followGame(local, opponent && opponents[opponents.indexOf(opponent) + 1]);
  byId("local-start").hidden = true;
  byId("game").hidden = false;
  await loadFor("local-start");
}

start().catch(({ message }) => {
  byId("game").hidden = byId("local-wait").hidden = true;
  byId("local-start").hidden = byId("local-failure").hidden = false;
  fill(byId("local-problem"), message);
});
