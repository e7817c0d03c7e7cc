/** What the pages of all games share: the way to the server, and all that surrounds the board. */

import { api } from "../api.js";
import { gettext, interpolate } from "../i18n.js";
import { toast } from "../toast.js";
import { chime, setUpSoundButton, showTurnInTitle } from "./alerts.js";
import { Connection } from "../connection.js";
import { announce, byId, embedded } from "../dom.js";
import { LiveGame } from "./live.js";
import { showProblem } from "../typing/message.js";
import { withShownNames } from "./names.js";
import { Replay } from "./replay.js";
import { Result } from "./result.js";
import { Seats } from "./seats.js";
import { recall, remember } from "../storage.js";

/** @import { Move, Refusal } from "./live.js" */
/** @import { Snapshot } from "./types.js" */

const TICK_MS = 200;

/**
 * @typedef {object} Game
 * @property {() => void} render
 * @property {(ply: number) => string} describe A turn, in words.
 * @property {(ply: number) => boolean} timedOut
 * @property {(move: Move, refusal: Refusal) => void} takeBack
 * @property {() => void} [onAdvance] The server has sent new turns.
 * @property {() => void} [onOpen]
 * @property {(message: any) => void} [onMessage] Gets the types that only this game knows.
 */

/**
 * Lets a module that isn't the game's own follow it.
 * @param {"game:snapshot" | "game:frame"} name @param {unknown} detail
 */
function publish(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

/** @template View */
export class GamePage {
  /** @type {LiveGame<View>} */
  live = new LiveGame(withShownNames(embedded("snapshot")), {
    send: (message) => this.#connection.send(message),
    onSnapshot: (before, sent) => this.#onSnapshot(before, sent),
    onRefusal: (refusal, sent) => this.#onRefusal(refusal, sent),
  });
  replay = new Replay(() => this.render());
  #seats = new Seats(this.live);
  #result = new Result(this.live.snapshot);
  #connection = new Connection(`/ws/games/${this.live.snapshot.id}`, {
    onMessage: (message) => this.#onMessage(message),
    onOpen: () => this.#onOpen(),
    onDrop: () => byId("offline").hidden = false,
  });
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    setUpSoundButton();
    this.#setUpResigning();
    this.#setUpLessonOffer();
    setInterval(() => this.#tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#refresh());
  }

  get isPlaying() {
    return this.live.snapshot.seat !== null && !this.live.snapshot.outcome;
  }

  /** Whose turn it is, in words. */
  get turnText() {
    const { turn, snapshot: { seat, players } } = this.live;
    if (turn === null) return "";
    if (turn === seat) return gettext("Your turn");
    if (seat === null) return interpolate(gettext("%(name)s to move"), players[turn]);
    return players[turn].level ? gettext("The computer is thinking…") : gettext("Opponent's turn");
  }

  /** @param {Move} move */
  play(move) {
    showProblem();
    this.live.play(move);
    this.render();
  }

  render() {
    const { snapshot, canMove } = this.live;
    byId("game").classList.toggle("playing", this.isPlaying);
    byId("game").classList.toggle("over", snapshot.outcome !== null);
    byId("open-review").hidden = !snapshot.reviewable;
    if (!this.isPlaying || snapshot.ply >= snapshot.players.length) {
      byId("lesson-offer").hidden = true;
    }
    showTurnInTitle(canMove && snapshot.players.length > 1);
    this.replay.render(snapshot.ply, snapshot.outcome !== null);
    this.#seats.render();
    this.#result.render(snapshot);
    this.#game.render();
    publish("game:snapshot", snapshot);
  }

  /** @param {any} message */
  #onMessage(message) {
    if (message.type === "game") return this.#receive(message);
    if (message.type === "error") this.live.refuse(message);
    else this.#game.onMessage?.(message);
    publish("game:frame", message);
  }

  /** @param {Snapshot<View>} snapshot */
  #receive(snapshot) {
    this.live.receive(withShownNames(snapshot));
  }

  #onOpen() {
    byId("offline").hidden = true;
    this.live.resend();
    this.#game.onOpen?.();
  }

  /** @param {Snapshot<View>} before @param {Move | null} sent */
  #onSnapshot(before, sent) {
    const { seat, ply, outcome, players } = this.live.snapshot;
    // A guest who has signed in elsewhere, say, is no longer who the page was made for.
    if (seat !== before.seat) return location.reload();
    const ends = outcome !== null && !before.outcome;
    if (ends || (ply > before.ply && !sent)) showProblem();
    if (ply > before.ply) {
      for (let turn = Math.max(before.ply, ply - 2); turn < ply; turn++) {
        announce(this.#game.describe(turn));
      }
      if (players.length > 1 && !outcome) announce(this.turnText);
      if (players.length > 1 && this.live.canMove) chime("turn");
      if (sent && !outcome && this.#game.timedOut(before.ply)) {
        this.#game.takeBack(sent, { code: "late", message: gettext("Your move came too late.") });
      }
    }
    this.render();
    if (ply > before.ply) this.#game.onAdvance?.();
    if (ends && seat !== null) {
      /** @type {HTMLDialogElement} */ (byId("resign-dialog")).close();
      byId("result").focus({ preventScroll: true });
      chime("end");
    }
  }

  /** @param {Refusal} refusal @param {Move} sent */
  #onRefusal(refusal, sent) {
    this.#game.takeBack(sent, refusal);
    this.render();
  }

  #tick() {
    if (this.live.countdown?.slept()) this.#refresh();
    this.#seats.tick();
  }

  /** After a sleep the socket may be dead and the countdown behind; a request mends both first. */
  #refresh() {
    if (this.live.snapshot.outcome) return;
    this.#connection.wake();
    api("GET", `/games/${this.live.snapshot.id}`).then(
      ({ data }) => this.#receive(data),
      () => {}, // The socket brings a snapshot when it is back.
    );
  }

  #setUpResigning() {
    const dialog = /** @type {HTMLDialogElement} */ (byId("resign-dialog"));
    byId("resign").addEventListener("click", () => dialog.showModal());
    byId("resign-confirm").addEventListener("click", () => {
      api("POST", `/games/${this.live.snapshot.id}/resign`).then(
        ({ data }) => this.#receive(data),
        (refusal) => toast(refusal.message),
      );
    });
  }

  /** The lesson is offered in one game only: the first of its kind on this device. */
  #setUpLessonOffer() {
    const offer = byId("lesson-offer");
    const key = `first-game:${offer.dataset.lesson}`;
    const { id } = this.live.snapshot;
    if (!this.isPlaying || (recall(key) ?? id) !== id) return;
    remember(key, id);
    offer.hidden = false;
    offer.querySelector("button")?.addEventListener("click", () => {
      remember(key, "");
      offer.hidden = true;
    });
  }
}
