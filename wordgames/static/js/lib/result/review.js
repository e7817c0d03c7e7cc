/** Fetching a finished game's review, which a worker may still be working out, and playing on. */

import { api, postAsPlayer } from "../net/api.js";
import { byId, fill } from "../dom.js";

/** @import { Snapshot } from "../game/types.js" */

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 3000;
const USUAL_LEVEL = 3;

/** @template Data */
export class Review {
  /** @type {Data | null} */
  data = null;
  #isWanted = false;
  #id;
  #onReady;
  #onOpen;

  /**
   * @param {string} id @param {(data: Data) => void | Promise<void>} onReady
   * @param {(data: Data, isAsked: boolean) => void} [onOpen] It is ready, and in front of the reader.
   */
  constructor(id, onReady, onOpen = () => {}) {
    this.#id = id;
    this.#onReady = onReady;
    this.#onOpen = onOpen;
    byId("open-review").addEventListener("click", () => {
      byId("game").classList.add("reviewing");
      if (this.data) onOpen(this.data, true);
      else this.load();
      byId("review").focus({ preventScroll: true });
      scrollTo(0, 0);
    });
  }

  async load() {
    if (this.#isWanted) return;
    this.#isWanted = true;
    byId("review").hidden = byId("review-wait").hidden = false;
    fill(byId("review-body"));
    try {
      await this.#onReady(this.data = await this.#fetch());
      const isAsked = byId("game").classList.contains("reviewing");
      const isInSight = byId("review").getBoundingClientRect().top < innerHeight * 0.75;
      if (isAsked || isInSight) this.#onOpen(this.data, isAsked);
    } catch (refusal) {
      this.#isWanted = false;
      this.data = null;
      fill(byId("review-body"), /** @type {Error} */ (refusal).message);
    }
    byId("review-wait").hidden = true;
  }

  /** @returns {Promise<Data>} */
  async #fetch() {
    for (let wait = FIRST_WAIT_MS;; wait = Math.min(wait * 1.3, LONGEST_WAIT_MS)) {
      const { status, data } = await api("GET", `/games/${this.#id}/review`);
      if (status !== 202) return data;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

/**
 * Opens a practice game from that turn, in the seat whose turn it was.
 * @param {Snapshot} snapshot @param {number} ply @param {object | null} move Begins it.
 */
export async function playOn({ id, kind, players, opponent }, ply, move) {
  const level = players.find((player) => player.level)?.level ?? USUAL_LEVEL;
  const { data } = await postAsPlayer("/games", {
    kind,
    from: { game: id, ply, move },
    turn_seconds: 0,
    ...players.length > 1 && (opponent ? { opponent } : { level }),
  });
  location.assign(data.url);
}
