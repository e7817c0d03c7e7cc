/** Takes a player into a game that has been made for them. */
import { recall, remember } from "./storage.js";

const KEY = "entered-game";

/** Only once for a game, so that the way back stays open. @param {string | null} game */
export function enterOnce(game) {
  if (!game || recall(KEY) === game) return;
  remember(KEY, game);
  location.assign(`/games/${game}`);
}
