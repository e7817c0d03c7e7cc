/** The two players' names, ratings and clocks. */

import { gettext, interpolate, shownName } from "../i18n.js";
import { announce, byId, classes, element, fill, icon, setAttributes } from "../dom.js";
import { formatClock } from "../ui/countdown.js";

/** @import { LiveGame } from "./state.js" */
/** @import { Rating, Snapshot } from "./types.js" */

const HURRY_MS = 15_000;

/** The seat shown at the bottom, in blue. @param {Snapshot} snapshot */
export function nearSeat({ seat, shared }) {
  return shared ? 0 : seat ?? 0;
}

/** @param {Rating} rating */
export function ratingLabel({ rating, provisional, change }) {
  const label = element("span", { class: "rating" }, `${rating}${provisional ? "?" : ""} `);
  if (change === null) return label;
  const [tone, sign] = change < 0 ? ["loss", "−"] : ["gain", "+"];
  label.append(element("b", { class: tone }, sign + Math.abs(change)));
  return label;
}

/** An icon and a figure, which leave the room to the name. @param {number} level */
function levelLabel(level) {
  if ("betweenLevels" in byId("game").dataset) return null;
  const title = `${gettext("Computer")}, ${interpolate(gettext("level %s"), [level])}`;
  return element(
    "span",
    { class: "rating", title },
    icon("computer"),
    element("span", { "aria-hidden": true }, `${level}`),
    element("span", { class: "visually-hidden" }, title),
  );
}

/** @template View */
export class Seats {
  #live;
  #warnedAt = -1;
  #shown = "";

  /** @param {LiveGame<View>} live */
  constructor(live) {
    this.#live = live;
  }

  render() {
    const { players, profiles, ratings } = this.#live.snapshot;
    const key = JSON.stringify([players, ratings]);
    if (key !== this.#shown) {
      this.#shown = key;
      this.#eachSeat((root, seat) => {
        const href = profiles[seat];
        const rating = ratings[seat];
        const { name, level } = players[seat];
        fill(
          root.children[1],
          element(
            href ? "a" : "b",
            { href, class: "truncate", translate: "no" },
            name,
          ),
          rating && ratingLabel(rating),
          level !== null && levelLabel(level),
        );
      });
    }
    this.tick();
  }

  tick() {
    const { snapshot, countdown } = this.#live;
    const { turn } = snapshot;
    const whole = snapshot.turn_seconds * 1000;
    this.#eachSeat((root, seat) => {
      const isRunning = seat === turn && countdown !== null;
      const left = isRunning ? Math.min(countdown.msLeft, whole) : whole;
      const hurry = isRunning && left <= Math.min(HURRY_MS, whole / 3);
      const clock = /** @type {HTMLElement} */ (root.lastElementChild);
      root.classList.toggle("to-move", seat === turn);
      clock.hidden = !whole || turn === null;
      setAttributes(clock, { class: classes("clock", hurry && "hurry", !countdown && "stopped") });
      clock.style.setProperty("--left", (left / whole).toFixed(3));
      if (clock.textContent !== formatClock(left)) clock.textContent = formatClock(left);
      if (hurry && seat === snapshot.seat && this.#warnedAt !== snapshot.ply) {
        this.#warnedAt = snapshot.ply;
        announce(gettext("Time is running out."));
      }
    });
  }

  /** @param {(root: HTMLElement, seat: number) => void} action */
  #eachSeat(action) {
    const { snapshot } = this.#live;
    if (snapshot.players.length < 2) return;
    action(byId("near-seat"), nearSeat(snapshot));
    action(byId("far-seat"), 1 - nearSeat(snapshot));
  }
}

/**
 * One snapshot serves readers of every language, so the page puts its names into its own.
 * @template View
 * @param {Snapshot<View>} snapshot
 * @param {string} computer The name of the opponent whom the computer plays as.
 * @returns {Snapshot<View>}
 */
export function withShownNames(snapshot, computer) {
  const players = snapshot.players.map((player) => ({
    ...player,
    name: player.level ? computer : shownName(player.name),
  }));
  return { ...snapshot, players };
}
