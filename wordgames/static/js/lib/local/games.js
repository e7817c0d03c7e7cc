/** The games that are kept on this device, each under its own key. */

import { recall, remember, storedKeys } from "../storage.js";
import { GAME_PREFIX, owner } from "./owner.js";

/** @import { Move } from "../game/state.js" */

/**
 * Later releases must go on reading this.
 * @typedef {object} LocalGame
 * @property {string} id A UUID, under which the server takes it in once.
 * @property {string} owner
 * @property {string} kind
 * @property {boolean} isShared Two people play it.
 * @property {string} [opponent]
 * @property {{letters?: string, secret?: string}} setup
 * @property {Move[]} moves
 * @property {{letters: Record<string, string>, positions: object}} notebook
 * @property {number} [resigned]
 * @property {"played" | "void"} [ending] A void one ended before it began, and isn't sent.
 * @property {string} [url] Its page, once it is in the history.
 * @property {string} [refusal] Why the server didn't take it.
 */

/** In the cache, to tell when a browser has cleared its storage and kept that. */
const WITNESS = "local-witness";

/** True on the first page after that. It is asked before this page can make a game. */
export const wereCleared = Promise.resolve(
  !recall(WITNESS) && globalThis.caches?.delete(WITNESS).catch(() => false),
);

/** @param {string} id @returns {LocalGame | null} */
export const keptGame = (id) => recall(GAME_PREFIX + id);

/** @param {LocalGame} game */
export const keepGame = (game) => remember(GAME_PREFIX + game.id, game);

/** @returns {LocalGame[]} */
export const allGames = () => storedKeys(GAME_PREFIX).map((key) => recall(key)).filter(Boolean);

export const ownGames = () => allGames().filter((game) => game.owner === owner());

/** @param {LocalGame} game */
export const isUnsent = ({ ending, url }) => ending === "played" && !url;

/** @param {Pick<LocalGame, "kind" | "setup" | "isShared" | "opponent">} terms @returns {LocalGame} */
export function newGame(terms) {
  for (const game of allGames()) {
    if (game.ending && !isUnsent(game)) remember(GAME_PREFIX + game.id, null);
  }
  const notebook = { letters: {}, positions: {} };
  const game = { ...terms, id: uuid(), owner: owner(), moves: [], notebook };
  keepGame(game);
  if (!recall(WITNESS)) {
    remember(WITNESS, true);
    navigator.storage?.persist?.().catch(() => {});
    if (recall(WITNESS)) globalThis.caches?.open(WITNESS).catch(() => {});
  }
  return game;
}

/** `crypto.randomUUID` is missing at a plain address on a local network. */
function uuid() {
  const digits = [...crypto.getRandomValues(new Uint8Array(31))];
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(
    /x/g,
    () => ((digits.pop() ?? 0) % 16).toString(16),
  );
}
