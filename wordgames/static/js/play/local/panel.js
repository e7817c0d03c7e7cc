/** What only a local game's page has: where the game is kept, the next one, and facing letters. */

import { byId, element, fill } from "../../lib/dom.js";
import { gettext, interpolate } from "../../lib/i18n.js";
import { keptGame } from "../../lib/local/games.js";
import { sendGames } from "../../lib/local/sending.js";
import { recall, remember } from "../../lib/storage.js";
import { toast } from "../../lib/ui/toast.js";

/** @import { Snapshot } from "../../lib/game/types.js" */
/** @import { LocalTable, Opponent } from "./table.js" */

/** @param {LocalTable} table @param {Opponent | undefined} next The opponent above this one. */
export function followGame(table, next) {
  const root = byId("game");
  let isSent = false;

  function showFate() {
    const { id, url, refusal, ending } = table.game;
    const link = url &&
      element("a", { href: url }, gettext("It is in your history: see the review."));
    const waiting = keptGame(id) && gettext("It will go to your history when there is a network.");
    fill(byId("local-fate"), ending === "played" && (link || refusal || waiting));
  }

  document.addEventListener("local:sent", showFate);
  // Another tab may be the one that sends it.
  addEventListener("storage", ({ key }) => key?.endsWith(table.game.id) && showFate());
  document.addEventListener("game:snapshot", (event) => {
    /** @type {Snapshot} */
    const { outcome, turn, shared, players } = /** @type {CustomEvent} */ (event).detail;
    root.dataset.mover = `${turn}`;
    if (shared && turn !== null) {
      fill(byId("resign-title"), interpolate(gettext("Does %(name)s resign?"), players[turn]));
    }
    byId("local-next").hidden = !next || outcome?.winner !== 0;
    if (!outcome || isSent) return;
    isSent = true;
    showFate();
    sendGames();
  });

  if (next) {
    byId("local-next").setAttribute("href", `?opponent=${next.id}`);
    fill(byId("local-next"), interpolate(gettext("Next up: %(name)s"), next));
  }
  byId("local-again").addEventListener("click", () => {
    history.replaceState({ ...history.state, local: null }, "");
    location.reload();
  });

  /** @param {boolean} isFacing */
  function face(isFacing) {
    root.classList.toggle("facing", isFacing);
    byId("local-facing").setAttribute("aria-pressed", `${isFacing}`);
    remember("local-facing", isFacing || null);
  }
  if (root.classList.contains("shared")) {
    byId("local-facing").hidden = false;
    byId("local-facing").addEventListener("click", () => face(!root.classList.contains("facing")));
    face(Boolean(recall("local-facing")));
  }
  if (!keptGame(table.game.id)) {
    toast(gettext("This browser keeps nothing: a reload will lose the game."));
  }
}
