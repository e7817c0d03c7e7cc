/** The 25 cells, turned so that the viewer's base is at the bottom. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { animate, button, byId, classes, element, setAttributes } from "../../lib/dom.js";
import { rove } from "../../lib/ui/arrow_keys.js";
import {
  baseOf,
  capture,
  CELLS,
  isAvailable,
  NEUTRAL,
  SIDE,
  threats,
} from "../../lib/game/position.js";

/**
 * @typedef {object} Scene
 * @property {string} owners
 * @property {boolean} [isPlayable] Dims the cells out of reach, and takes taps.
 * @property {number} [mover] Whose word is being made, if not the seat at the bottom.
 * @property {{seat: number, cells: number[]}} [preview] A word that hasn't been played.
 * @property {number[]} [last] The cells of the word played last.
 * @property {number[]} [hints]
 * @property {boolean} [isOver] Nothing can be taken any more.
 */

export class Board {
  #root = byId("board");
  #owners = "";
  #letters;
  #seat;
  #names;
  #cells;

  /**
   * @param {string} letters
   * @param {number} seat The seat at the bottom.
   * @param {string[] | null} names The players', for a spectator, to whom no cell is "yours".
   * @param {(cell: number) => void} onTap
   */
  constructor(letters, seat, names, onTap) {
    this.#letters = letters;
    this.#seat = seat;
    this.#names = names;
    this.#cells = CELLS.map((cell) =>
      button({ "data-cell": cell }, () => onTap(cell), letters[cell])
    );
    const order = seat === 0 ? this.#cells : [...this.#cells].reverse();
    for (let start = 0; start < order.length; start += SIDE) {
      this.#root.append(element("div", {}, ...order.slice(start, start + SIDE)));
    }
    rove(this.#root)(order.at(-SIDE));
  }

  /** @param {Scene} scene */
  render(
    { owners, isPlayable = false, preview, last = [], hints = [], mover = this.#seat, isOver },
  ) {
    const picked = preview?.cells ?? [];
    const shown = preview ? capture(owners, preview.seat, picked) : owners;
    const isWon = owners.slice(0, SIDE).includes("0") || owners.slice(-SIDE).includes("1");
    const [threatened, winning] = [mover, 1 - mover].map((seat) =>
      isOver || isWon ? [] : threats(owners, seat)
    );
    this.#cells.forEach((tile, cell) => {
      const isLocked = isPlayable && !isAvailable(owners, mover, cell);
      const order = picked.indexOf(cell) + 1;
      setAttributes(tile, {
        class: classes(
          "tile cell",
          this.#side(shown[cell]),
          shown[cell] !== owners[cell] && `was-${this.#side(owners[cell])}`,
          isLocked && "locked",
          last.includes(cell) && "last",
          threatened.includes(cell) && "threatened",
          winning.includes(cell) && "winning",
          hints.includes(cell) && !order && "hinted",
        ),
        "data-order": order || null,
        "aria-pressed": isPlayable ? order > 0 : null,
        "aria-disabled": isLocked || !isPlayable || null,
        "aria-label": [
          this.#letters[cell].toUpperCase(),
          this.#ownerText(owners[cell]),
          baseOf(cell) !== null && gettext("base"),
          isLocked && gettext("out of reach"),
          threatened.includes(cell) && gettext("one word from capture"),
          winning.includes(cell) && gettext("take it to win"),
        ].filter(Boolean).join(", "),
      });
      if (this.#owners && this.#owners[cell] !== owners[cell]) animate(tile, "flip");
    });
    this.#owners = owners;
  }

  /** @param {number} cell */
  shake(cell) {
    animate(this.#cells[cell], "shake");
  }

  /** @param {string} owner */
  #side(owner) {
    if (owner === NEUTRAL) return "neutral";
    return owner === String(this.#seat) ? "own" : "opponent";
  }

  /** @param {string} owner */
  #ownerText(owner) {
    if (owner === NEUTRAL) return gettext("neutral");
    if (!this.#names) {
      return owner === String(this.#seat) ? gettext("yours") : gettext("opponent's");
    }
    return interpolate(gettext("held by %(name)s"), { name: this.#names[Number(owner)] });
  }
}
