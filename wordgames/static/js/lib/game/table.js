/** Where a game's page sends its moves and calls: the server, unless the game is a local one. */

import { api } from "../net/api.js";
import { Connection } from "../net/connection.js";

/** @import { Listeners } from "../net/connection.js" */

export const table = {
  call: api,
  /** @type {(path: () => string, listeners: Listeners) => Pick<Connection, "send" | "wake">} */
  connect: (path, listeners) => new Connection(path, listeners),
};
