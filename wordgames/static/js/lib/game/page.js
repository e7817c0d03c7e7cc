/** What the pages of all games share: the way to the server, and all that surrounds the board. */

import { gettext } from "../i18n.js";
import { chime, setUpSound, showTurnInTitle } from "./alerts.js";
import { reload } from "../net/connection.js";
import { announce, byId, dialogById, embedded, fill, setAttributes } from "../dom.js";
import { offerLesson } from "../learning/tips.js";
import { loadFor } from "../net/lazy_import.js";
import { LiveGame } from "./state.js";
import { clearProblemUnlessHeld, holdProblem, showProblem } from "../words/message.js";
import { Seats, withShownNames } from "./seats.js";
import { Replay } from "../result/replay.js";
import { setUpResigning } from "./resign.js";
import { Result } from "../result/card.js";
import { cautionOf, isCostlyToLeave, turnText } from "./status.js";
import { table } from "./table.js";
import { recall, remember } from "../storage.js";

/** @import { Hint, Hints } from "../learning/hints.js" */
/** @import { Move, Refusal, Unconfirmed } from "./state.js" */
/** @import { Snapshot } from "./types.js" */

const TICK_MS = 200;
const TOO_LATE = ["late", "stale_ply", "game_over"];
const COMPUTER = byId("game").dataset.computer ?? "";

/**
 * @typedef {object} Game
 * @property {() => void} render
 * @property {(ply: number) => string} describe A turn, in words.
 * @property {(ply: number) => boolean} timedOut
 * @property {(ply: number, move: Move) => boolean} wasPlayed Whether that turn was this move.
 * @property {(move: Move, refusal: Refusal) => void} takeBack
 * @property {(draft: any) => void} restoreDraft Gets what was last given to `keepDraft`.
 * @property {(hint: Hint | null) => void} onHint Null once the last one no longer applies.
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
  live = new LiveGame(withShownNames(embedded("snapshot"), COMPUTER), {
    send: (message) => this.#connection.send(message),
    keep: (unconfirmed) => remember(this.#key("move"), unconfirmed),
    onSnapshot: (before, sent) => this.#onSnapshot(before, sent),
    onRefusal: (refusal, sent) => {
      this.#takeBack(sent, refusal);
      this.render();
    },
  });
  replay = new Replay(() => this.render());
  #seats = new Seats(this.live);
  #result = new Result(this.live.snapshot, () => this.#fetch());
  #renderResigning = setUpResigning(this.live.snapshot, (ended) => this.#receive(ended));
  /** Whether the server takes this page for hidden. */
  #saidHidden = false;
  #isBanned = false;
  /** A newcomer who is yet to be shown how to play hasn't arrived, so no clock runs. */
  #isReading = this.isPlaying && offerLesson(this.live.snapshot.id, () => {
    this.#stopReading();
    this.render();
  });
  #connection = table.connect(() => this.#socketPath(), {
    onMessage: (message) => this.#onMessage(message),
    onOpen: () => this.#onOpen(),
    onDrop: () => byId("offline").hidden = false,
    onRefused: () => this.#isBanned || reload(),
  });
  /** @type {Hints | null} */
  #hints = null;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    setUpSound();
    // In the header it takes no room from the game, and covers none of it.
    document.querySelector(".site-header .brand")?.after(byId("offline"));
    document.getElementById("hint")?.addEventListener("click", () => this.#askForHint());
    byId("help").addEventListener("click", () => dialogById("help-dialog").showModal());
    setInterval(() => this.#tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => {
      this.#tellVisibility();
      if (!document.hidden) this.#refresh();
    });
  }

  get isPlaying() {
    return this.live.snapshot.seat !== null && !this.live.snapshot.outcome;
  }

  get #isAwaited() {
    const { seat, waiting_for } = this.live.snapshot;
    return seat !== null && waiting_for.includes(seat);
  }

  get #isAway() {
    return document.hidden || (this.#isReading && this.#isAwaited);
  }

  /** Whose turn it is, in words. It stays the player's until the server has their move. */
  get turnText() {
    return this.live.pending ? gettext("Sending your move…") : turnText(this.live.snapshot);
  }

  /** Draws the game, with whatever the player had left unfinished on an earlier page. */
  start() {
    const draft = recall(this.#key("draft"));
    if (draft && this.isPlaying) this.#game.restoreDraft(draft);
    else this.keepDraft(null);
    /** @type {Unconfirmed | null} */
    const kept = recall(this.#key("move"));
    if (kept && !this.live.resume(kept)) this.#checkArrival(kept.ply, kept.move);
    if (recall(this.#key("hints"))?.ply !== this.live.snapshot.ply || !this.isPlaying) {
      remember(this.#key("hints"), null);
    } else this.#loadHints();
    this.render();
  }

  /** @param {unknown} draft The word being put together, or null if there is none. */
  keepDraft(draft) {
    remember(this.#key("draft"), draft);
  }

  /** @param {Move} move */
  play(move) {
    showProblem();
    this.live.play(move);
    this.render();
  }

  render() {
    const { snapshot, canMove, pending } = this.live;
    const root = byId("game");
    root.classList.toggle("playing", this.isPlaying);
    root.classList.toggle("over", snapshot.outcome !== null);
    root.classList.toggle("sending", pending !== null);
    root.toggleAttribute("data-costly-to-leave", isCostlyToLeave(snapshot));
    byId("rated").hidden = !snapshot.rated || Boolean(snapshot.uncounted);
    byId("open-review").hidden = !snapshot.reviewable;
    if (this.#isReading && !this.#isAwaited) this.#stopReading();
    byId("lesson-offer").hidden = !this.#isReading;
    // On a clock that doesn't stop, leaving for the lesson could cost the game.
    setAttributes(byId("help-lesson"), { target: isCostlyToLeave(snapshot) ? "_blank" : null });
    showTurnInTitle(canMove && snapshot.players.length > 1 && !snapshot.shared);
    this.replay.render(snapshot.ply, snapshot.outcome !== null);
    this.#seats.render();
    this.#renderCaution();
    this.#renderResigning(snapshot);
    if (!this.#isBanned) this.#result.render(snapshot);
    this.#game.render();
    publish("game:snapshot", snapshot);
  }

  #stopReading() {
    this.#isReading = false;
    this.#tellVisibility();
  }

  async #askForHint() {
    await this.#loadHints();
    this.#hints?.ask();
  }

  async #loadHints() {
    try {
      const { Hints } = await loadFor("hint");
      this.#hints ??= new Hints(this.live, this.#key("hints"), this.#game.onHint);
    } catch (failure) {
      showProblem(/** @type {Error} */ (failure).message);
    }
  }

  #renderCaution() {
    const { about = "", text = "" } = cautionOf(this.live.snapshot, this.#game.timedOut) ?? {};
    byId("caution").hidden = !text || this.#isReading;
    byId("caution").dataset.about = about;
    byId("call-off").hidden = about !== "waiting" || !this.isPlaying;
    if (byId("caution-text").textContent !== text) fill(byId("caution-text"), text);
  }

  /** @param {"move" | "draft" | "hints"} what */
  #key(what) {
    const { id, seat, shared } = this.live.snapshot;
    return `${what}:${id}:${shared ? "both" : seat}`;
  }

  #socketPath() {
    this.#saidHidden = this.#isAway;
    return `/ws/games/${this.live.snapshot.id}${this.#isAway ? "?hidden=1" : ""}`;
  }

  #tellVisibility() {
    const hidden = this.#isAway;
    if (hidden === this.#saidHidden) return;
    if (this.#connection.send({ type: "visibility", hidden })) this.#saidHidden = hidden;
  }

  /** @param {any} message */
  #onMessage(message) {
    if (message.type === "game") return this.#receive(message);
    if (message.type !== "error") this.#game.onMessage?.(message);
    else if (message.reason === "banned") this.#showBan(message.message);
    else this.live.refuse(message);
    publish("game:frame", message);
  }

  /** The page stays until the player has read why. @param {string} text */
  #showBan(text) {
    if (this.#isBanned) return;
    this.#isBanned = true;
    fill(byId("ban-text"), text);
    // The resignation that a ban makes may have come first, and it wasn't the player's.
    byId("result").hidden = true;
    byId("announcements").replaceChildren();
    dialogById("ban-dialog").addEventListener("close", () => location.reload());
    dialogById("ban-dialog").showModal();
  }

  /** @param {Snapshot<View>} snapshot */
  #receive(snapshot) {
    if (!this.#isBanned) this.live.receive(withShownNames(snapshot, COMPUTER));
  }

  #onOpen() {
    byId("offline").hidden = true;
    this.#tellVisibility();
    this.live.resend();
    this.#game.onOpen?.();
  }

  /** @param {Snapshot<View>} before @param {Move | null} sent */
  #onSnapshot(before, sent) {
    const { seat, ply, outcome, players, shared } = this.live.snapshot;
    // A guest who has signed in elsewhere, say, is no longer who the page was made for.
    if (seat !== before.seat && !shared) return reload();
    const ends = outcome !== null && !before.outcome;
    if (ends || (ply > before.ply && !sent)) clearProblemUnlessHeld();
    if (ply > before.ply) {
      for (let turn = Math.max(before.ply, ply - 2); turn < ply; turn++) {
        announce(this.#game.describe(turn));
      }
      if (players.length > 1 && !outcome) announce(this.turnText);
      if (players.length > 1 && this.live.canMove) chime("turn");
    }
    if (sent) this.#checkArrival(before.ply, sent);
    this.render();
    if (ply > before.ply) this.#game.onAdvance?.();
    if (ends && (seat !== null || shared)) {
      this.keepDraft(null);
      byId("result").focus({ preventScroll: true });
      chime("end");
    }
  }

  /** The turn of a move that was on its way is over. @param {number} ply @param {Move} move */
  #checkArrival(ply, move) {
    const { snapshot } = this.live;
    const isTaken = ply < snapshot.ply;
    if (isTaken && this.#game.wasPlayed(ply, move)) return;
    let message = gettext("This turn was played in another window. Check the game and try again.");
    if (isTaken && snapshot.turn_seconds && this.#game.timedOut(ply)) {
      message = gettext("Your move came too late.");
    } else if (snapshot.outcome) message = gettext("The game ended before your move arrived.");
    this.#takeBack(move, { code: "late", message });
  }

  /** @param {Move} move @param {Refusal} refusal */
  #takeBack(move, refusal) {
    this.#game.takeBack(move, refusal);
    if (TOO_LATE.includes(refusal.code)) holdProblem();
  }

  #tick() {
    if (this.live.countdown?.slept()) this.#refresh();
    this.#seats.tick();
  }

  /** After a sleep the socket may be dead and the countdown behind; a request mends both first. */
  #refresh() {
    if (this.live.snapshot.outcome) return;
    this.#connection.wake();
    this.#fetch();
  }

  #fetch() {
    return table.call("GET", `/games/${this.live.snapshot.id}`).then(
      ({ data }) => this.#receive(data),
      () => {}, // The socket brings a snapshot when it is back.
    );
  }
}
