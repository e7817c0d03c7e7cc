/** Time left, counted on the monotonic clock, so that the device's date doesn't matter. */

import { gettext, interpolate } from "../i18n.js";

const SLEEP_MS = 1500;

export class Countdown {
  #end;
  #offset = Date.now() - performance.now();

  /** @param {number} ms */
  constructor(ms) {
    this.#end = performance.now() + ms;
  }

  get msLeft() {
    return Math.max(0, this.#end - performance.now());
  }

  /**
   * Whether the two clocks have parted since the last call. The monotonic one stands still while
   * some devices sleep, and only the server can tell that from a change of the date.
   */
  slept() {
    const before = this.#offset;
    this.#offset = Date.now() - performance.now();
    return Math.abs(this.#offset - before) > SLEEP_MS;
  }
}

/**
 * 1:05, or 3:01:05 from an hour up.
 * @param {number} ms
 */
export function formatTime(ms) {
  const seconds = Math.ceil(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  if (!parts[0]) parts.shift();
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/**
 * A game's clock. From an hour up, seconds would only distract: 5 h 12 min, 23 h, 2 d 5 h.
 * @param {number} ms
 */
export function formatClock(ms) {
  const minutes = Math.floor(Math.ceil(ms / 1000) / 60);
  if (minutes < 60) return formatTime(ms);
  const hours = Math.floor(minutes / 60);
  const part = (/** @type {string} */ text, /** @type {number} */ n) =>
    n > 0 && interpolate(text, { n });
  return [
    part(gettext("%(n)s d"), Math.floor(hours / 24)),
    part(gettext("%(n)s h"), hours % 24),
    hours < 10 && part(gettext("%(n)s min"), minutes % 60),
  ].filter(Boolean).join(" ");
}
