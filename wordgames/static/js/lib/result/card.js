/** The card that a finished game shows: who won and why, the rating, and the rematch. */

import { api } from "../net/api.js";
import { gettext } from "../i18n.js";
import { toast } from "../ui/toast.js";
import { announce, byId, fill } from "../dom.js";
import { describeOutcome, whyUncounted } from "./outcome.js";
import { ratingLabel } from "../game/seats.js";

/** @import { Snapshot } from "../game/types.js" */

/** @param {string} id */
function openGame(id) {
  location.assign(new URL(id, location.origin + location.pathname));
}

export class Result {
  #snapshot;
  #refresh;
  /** True from the tap until a snapshot can be trusted to show the offer. */
  #isAsking = false;
  #isLeaving = false;

  /** @param {Snapshot} snapshot @param {() => Promise<void>} refresh Fetches the game anew. */
  constructor(snapshot, refresh) {
    this.#snapshot = snapshot;
    this.#refresh = refresh;
    byId("rematch-withdraw").addEventListener("click", () => this.#withdraw());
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
    byId("result").classList.toggle("practice", snapshot.assisted);
    // After a real win, the next opponent up is the first thing to offer.
    if (document.querySelector(".won:not(.practice) .next-opponent")) {
      byId("rematch").classList.remove("primary");
    }
    fill(byId("result-title"), title);
    fill(byId("result-reason"), reason);
    fill(byId("result-uncounted"), whyUncounted(snapshot));
    if (rating && rating.change !== null) {
      const now = ratingLabel({
        ...rating,
        rating: rating.rating + rating.change,
        provisional: rating.provisional_after,
      });
      fill(
        byId("result-rating"),
        `${gettext("Your rating:")} ${rating.rating}${rating.provisional ? "?" : ""} → `,
        now,
      );
    }
    this.#renderRematch();
    if (!before.outcome) announce(`${title} ${reason}`);
    if (seat === null || before.rematch.game) return;
    const hadOffered = this.#isAsking || before.rematch.offers.includes(seat);
    if (rematch.game && hadOffered) this.#follow(rematch.game);
    else if (rematch.offers.includes(1 - seat) && !before.rematch.offers.includes(1 - seat)) {
      announce(gettext("Your opponent offers a rematch."));
    }
  }

  #renderRematch() {
    const { seat, players, rematch: { game, offers, allowed } } = this.#snapshot;
    const isSolo = players.length === 1;
    const isWaiting = !game && seat !== null && (this.#isAsking || offers.includes(seat));
    const isOffered = !game && !isWaiting && seat !== null && offers.length > 0;
    const hasOpponent = !isSolo && players.every((player) => player.level === null);
    let label = isSolo ? gettext("New game") : gettext("Rematch");
    if (game) label = gettext("To the next game");
    else if (isWaiting && hasOpponent) label = gettext("Rematch offered");
    else if (isOffered) label = gettext("Accept the rematch");
    const button = byId("rematch");
    const isUnwelcome = hasOpponent && "unwelcome" in button.dataset && offers.length === 0;
    button.hidden = seat === null ? !game || isSolo : !game && (!allowed || isUnwelcome);
    button.setAttribute("aria-disabled", String(isWaiting));
    if (button.textContent !== label) fill(button, label);
    byId("rematch-offer").hidden = !isOffered;
    byId("rematch-withdraw").hidden = !isWaiting || !hasOpponent || this.#isAsking;
  }

  async #askForRematch() {
    const { id, seat, rematch } = this.#snapshot;
    if (rematch.game) return this.#follow(rematch.game);
    if (this.#isAsking || (seat !== null && rematch.offers.includes(seat))) return;
    this.#isAsking = true;
    this.#renderRematch();
    try {
      const clock = byId("game").dataset.clock !== "off";
      const { data } = await api("POST", `/games/${id}/rematch`, { wait: true, clock });
      if (data.game) return this.#follow(data.game);
      await this.#refresh();
    } catch (refusal) {
      toast(/** @type {Error} */ (refusal).message);
    }
    this.#isAsking = false;
    this.#renderRematch();
  }

  #withdraw() {
    byId("rematch").focus();
    api("DELETE", `/games/${this.#snapshot.id}/rematch`).then(
      this.#refresh,
      (refusal) => toast(refusal.message),
    );
  }

  /** The answer and the socket both bring the new game. @param {string} id */
  #follow(id) {
    if (!this.#isLeaving) openGame(id);
    this.#isLeaving = true;
  }
}
