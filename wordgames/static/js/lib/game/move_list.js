/** The list of turns beside the game: each word to look up or report, and to replay from. */

import { gettext, interpolate } from "../i18n.js";
import { button, byId, classes, element, setAttributes } from "../dom.js";
import { nearSeat } from "./seats.js";
import { reportAsBad, wordLink } from "../words/dictionary.js";

/** @import { Child } from "../dom.js" */
/** @import { Snapshot } from "./types.js" */
/** @import { List } from "../words/dictionary.js" */

/**
 * @typedef {object} Row
 * @property {number} seat
 * @property {string | null} word
 * @property {string} label Stands for a word that is missing or hidden.
 * @property {Child} [beside]
 * @property {Child} [below]
 */

export class Moves {
  #root = byId("moves");
  #shown = "";
  #list;
  #onStep;

  /** @param {List} list @param {(step: number) => void} onStep */
  constructor(list, onStep) {
    this.#list = list;
    this.#onStep = onStep;
  }

  /** @param {Snapshot} snapshot @param {number} step @param {boolean} isReviewed @param {() => Row[]} rows */
  render(snapshot, step, isReviewed, rows) {
    // Rows that stay as they are keep the focus and the state of their buttons.
    const key = [Boolean(snapshot.outcome), isReviewed].join();
    if (key !== this.#shown) this.#root.replaceChildren();
    this.#shown = key;
    const items = this.#root.children;
    const isGrowing = items.length < snapshot.ply;
    if (isGrowing) {
      for (const row of rows().slice(items.length)) {
        this.#root.append(this.#item(snapshot, row, items.length + 1));
      }
    }
    const current = /** @type {HTMLElement | undefined} */ (items[step - 1]);
    if (!isGrowing && current?.hasAttribute("aria-current")) return;
    for (const item of items) {
      setAttributes(item, { "aria-current": item === current ? "step" : null });
    }
    this.#root.scrollTop = (current?.offsetTop ?? 0) - this.#root.clientHeight / 2;
  }

  /** @param {Snapshot} snapshot @param {Row} row @param {number} step */
  #item(snapshot, { seat, word, label, beside, below }, step) {
    const { players, outcome, spellings } = snapshot;
    const name = interpolate(gettext("Show turn %(step)s"), { step });
    const side = seat === nearSeat(snapshot) ? "own" : "opponent";
    const number = { class: classes("move-number", players.length > 1 && side) };
    return element(
      "li",
      {},
      outcome
        ? button({ ...number, "aria-label": name }, () => this.#onStep(step), `${step}`)
        : element("span", number, `${step}`),
      players.length > 1 && element("span", { class: "visually-hidden" }, `${players[seat].name}:`),
      word ? wordLink(word, spellings) : element("span", { class: "muted" }, label),
      element("span", { class: "move-beside" }, beside),
      word && "canReport" in this.#root.dataset && reportAsBad(word, this.#list),
      below && element("div", { class: "move-below" }, below),
    );
  }
}
