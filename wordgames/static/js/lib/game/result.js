/** The card that a finished game shows: who won and why, the rating, and the rematch. */

import { api } from "../api.js";
import { gettext } from "../i18n.js";
import { toast } from "../toast.js";
import { announce, byId, fill } from "../dom.js";
import { describeOutcome } from "./outcome.js";
import { ratingLabel } from "./seats.js";

/** @import { Snapshot } from "./types.js" */

/** @param {string} id */
function openGame(id) {
  location.assign(new URL(id, location.origin + location.pathname));
}

export class Result {
  #snapshot;
  #hasAsked = false;
  #isLeaving = false;

  /** @param {Snapshot} snapshot */
  constructor(snapshot) {
    this.#snapshot = snapshot;
    byId("rematch").addEventListener("click", () => this.#askForRematch());
    addEventListener("pageshow", () => this.#isLeaving = false);
  }

  /** @param {Snapshot} snapshot */
  render(snapshot) {
    const before = this.#snapshot;
    this.#snapshot = snapshot;
    const { outcome, seat, ratings, rematch } = snapshot;
    if (!outcome) return;
    const { title, reason } = describeOutcome(snapshot, outcome);
    const rating = seat === null ? null : ratings[seat];
    byId("result").hidden = false;
    byId("result").classList.toggle("won", seat !== null && outcome.winner === seat);
    fill(byId("result-title"), title);
    fill(byId("result-reason"), reason);
    if (rating && rating.change !== null) {
      const now = ratingLabel({
        ...rating,
        rating: rating.rating + rating.change,
        provisional: false,
      });
      fill(
        byId("result-rating"),
        `${gettext("Your rating:")} ${rating.rating} → `,
        now,
      );
    }
    this.#renderRematch();
    if (!before.outcome) announce(`${title} ${reason}`);
    if (seat === null || before.rematch.game) return;
    const hadOffered = this.#hasAsked || before.rematch.offers.includes(seat);
    if (rematch.game && hadOffered) this.#follow(rematch.game);
    else if (rematch.offers.includes(1 - seat) && !before.rematch.offers.includes(1 - seat)) {
      announce(gettext("Your opponent offers a rematch."));
    }
  }

  #renderRematch() {
    const { seat, players, rematch: { game, offers, allowed } } = this.#snapshot;
    const isSolo = players.length === 1;
    const isWaiting = !game && seat !== null && (this.#hasAsked || offers.includes(seat));
    const isOffered = !game && !isWaiting && seat !== null && offers.length > 0;
    const hasOpponent = !isSolo && players.every((player) => player.level === null);
    let label = isSolo ? gettext("New game") : gettext("Rematch");
    if (game) label = gettext("To the next game");
    else if (isWaiting && hasOpponent) label = gettext("Rematch offered");
    else if (isOffered) label = gettext("Accept the rematch");
    const button = byId("rematch");
    button.hidden = seat === null ? !game || isSolo : !game && allowed === false;
    button.setAttribute("aria-disabled", String(isWaiting));
    if (button.textContent !== label) fill(button, label);
    byId("rematch-offer").hidden = !isOffered;
  }

  async #askForRematch() {
    const { id, rematch } = this.#snapshot;
    if (rematch.game) return this.#follow(rematch.game);
    if (this.#hasAsked) return;
    this.#hasAsked = true;
    this.#renderRematch();
    try {
      const { data } = await api("POST", `/games/${id}/rematch`);
      if (data.game) this.#follow(data.game);
    } catch (refusal) {
      this.#hasAsked = false;
      this.#renderRematch();
      toast(/** @type {Error} */ (refusal).message);
    }
  }

  /** The answer and the socket both bring the new game. @param {string} id */
  #follow(id) {
    if (!this.#isLeaving) openGame(id);
    this.#isLeaving = true;
  }
}
