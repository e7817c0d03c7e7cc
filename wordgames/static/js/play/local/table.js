/** A table on the device: it takes a page's moves and calls, and answers as the server would. */

import { gettext } from "../../lib/i18n.js";
import { keepGame, keptGame } from "../../lib/local/games.js";
import { isPupil, owner } from "../../lib/local/owner.js";
import { ask } from "./asking.js";
import { hintFor } from "./hints.js";

/** @import { Move } from "../../lib/game/state.js" */
/** @import { Snapshot } from "../../lib/game/types.js" */
/** @import { LocalGame } from "../../lib/local/games.js" */
/** @import { Listeners } from "../../lib/net/connection.js" */
/** @typedef {{id: string, level: number | null, name: string, portrait: string}} Opponent */

export class LocalTable {
  #last;
  #opponent;
  /** @type {Listeners | null} */
  #listeners = null;
  /** One thing at a time, as under the server's lock. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {LocalGame} game @param {Opponent | undefined} opponent */
  constructor(game, opponent) {
    this.#last = game;
    this.#opponent = opponent;
  }

  /** Another tab may have moved. A browser that keeps nothing leaves what this page knows. */
  get game() {
    const kept = keptGame(this.#last.id);
    if (kept && kept.moves.length >= this.#last.moves.length) this.#last = kept;
    return this.#last;
  }

  /** @param {unknown} _path @param {Listeners} listeners */
  connect(_path, listeners) {
    this.#listeners = listeners;
    const wake = () => void this.#inTurn(() => this.#goOn());
    // When a stranger becomes a guest, another tab hands the games over before it names the owner.
    addEventListener("storage", ({ key }) => {
      if (this.game.owner === owner()) wake();
      else if (key === "owner") location.reload();
    });
    this.#inTurn(() => listeners.onOpen?.());
    wake();
    /** @param {any} message */
    const send = ({ type, ply, move }) => {
      if (type === "move") this.#inTurn(() => this.#move(ply, move));
      return true;
    };
    return { send, wake };
  }

  /** @param {string} method @param {string} path @param {any} [body] */
  call(method, path, body) {
    const [, , , action] = path.split("/");
    return this.#inTurn(async () => {
      if (action === "hint") return { status: 200, data: await hintFor(this.game, body.step) };
      if (action === "notebook") {
        if (method === "PUT") this.#change({ notebook: body });
        return { status: 200, data: this.game.notebook };
      }
      const { seat, outcome } = await this.snapshot();
      if (action === "resign" && !outcome) this.#change({ resigned: seat ?? 0 });
      return { status: 200, data: await this.#goOn() };
    });
  }

  /** @returns {Promise<Snapshot>} */
  async snapshot() {
    const { game } = this;
    const { id, kind, moves, resigned, isShared } = game;
    const described = await ask("describe", game);
    const isAcross = isShared && kind === "slovoboy";
    const person = (/** @type {string} */ name) => ({ name, level: null });
    let players = [person(gettext("You")), ...this.#opponent ? [this.#opponent] : []];
    if (isAcross) players = [gettext("Player 1"), gettext("Player 2")].map(person);
    const nothing = players.map(() => null);
    return {
      ...described,
      ...{ id, kind, players, url: location.href, source: "local", shared: isAcross },
      ...{ ply: moves.length, version: moves.length + Number(resigned !== undefined) },
      ...{ seat: isAcross ? described.turn : 0, opponent: game.opponent ?? null },
      ...{ ms_left: null, turn_seconds: 0, wait: false, waiting_for: [], paused: false },
      ...{ slow: false, rated: false, uncounted: null, assisted: false, played_on: false },
      ...{ profiles: nothing, ratings: nothing, day: null, setter: null, reviewable: false },
      rematch: { offers: [], game: null, allowed: false },
    };
  }

  /** @param {number} ply @param {Move} move */
  async #move(ply, move) {
    const isDue = () => ply === this.game.moves.length && this.game.resigned === undefined;
    try {
      if (isDue()) await ask("judge", this.game, move, isPupil());
    } catch (refusal) {
      const { code, message } = /** @type {any} */ (refusal);
      return this.#listeners?.onMessage({ type: "error", code, message });
    }
    if (isDue()) this.#change({ moves: [...this.game.moves, move] });
    await this.#goOn();
  }

  /** Tells the page how things stand, and lets the computer move. @returns {Promise<Snapshot>} */
  async #goOn() {
    const snapshot = await this.snapshot();
    const { outcome, ply, turn } = snapshot;
    if (outcome && !this.game.ending) {
      this.#change({ ending: outcome.reason === "aborted" || !ply ? "void" : "played" });
    }
    this.#listeners?.onMessage({ type: "game", ...snapshot });
    if (!this.#opponent || turn !== 1) return snapshot;
    const move = await ask("think", this.game);
    if (ply === this.game.moves.length) this.#change({ moves: [...this.game.moves, move] });
    return this.#goOn();
  }

  /** @param {Partial<LocalGame>} changes */
  #change(changes) {
    keepGame(this.#last = { ...this.game, ...changes });
  }

  /** @template T @param {() => T} work @returns {Promise<Awaited<T>>} */
  #inTurn(work) {
    const done = /** @type {Promise<Awaited<T>>} */ (this.#queue.then(work));
    this.#queue = done.catch(reportError);
    return done;
  }
}
