/** Fetching a finished game's review, which a worker may still be working out. */

import { api } from "../net/api.js";
import { byId, fill } from "../dom.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 3000;

/** @template Data */
export class Review {
  /** @type {Data | null} */
  data = null;
  #isWanted = false;
  #id;
  #onReady;

  /** @param {string} id @param {(data: Data) => void} onReady */
  constructor(id, onReady) {
    this.#id = id;
    this.#onReady = onReady;
    byId("open-review").addEventListener("click", async () => {
      byId("game").classList.add("reviewing");
      await this.load();
      byId("review").focus({ preventScroll: true });
      byId("review").scrollIntoView({ block: "nearest", behavior: "smooth" });
    });
  }

  async load() {
    if (this.#isWanted) return;
    this.#isWanted = true;
    byId("review").hidden = byId("review-wait").hidden = false;
    fill(byId("review-body"));
    try {
      this.#onReady(this.data = await this.#fetch());
    } catch (refusal) {
      this.#isWanted = false;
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
