/** Time left, counted on the monotonic clock, so that the device's date doesn't matter. */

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
