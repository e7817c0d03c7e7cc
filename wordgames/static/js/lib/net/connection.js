/** A WebSocket of JSON messages that notices when it has died and comes back by itself. */

/** Pings are most of what a waiting socket costs the server. */
const QUIET_MS = 8000;
/** For a socket on which no clock depends. */
export const CALM_MS = 25_000;
const AFTER_SENDING_MS = 3000;
const ANSWER_MS = 6500;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const SIGNED_OUT = 4401;
const NOT_FOUND = 4404;

/**
 * @typedef {object} Listeners
 * @property {(message: any) => void} onMessage Gets every message but pongs.
 * @property {() => void} [onOpen] Called on each connection: the time to send what must stand.
 * @property {() => void} [onDrop] Called when a connection, or an attempt at one, fails.
 * @property {() => void} [onRefused] The server won't have us back; reloads the page by default.
 * @property {number} [quietMs] After how long a silence it pings.
 */

/** A form that ends the session closes the sockets, and a reload would cut its answer off. */
const FORM_MS = 15_000;
let formSentAt = -Infinity;
addEventListener("submit", (event) => {
  const isPosted = /** @type {HTMLFormElement} */ (event.target).method === "post";
  if (isPosted && !event.defaultPrevented) formSentAt = performance.now();
});

export function reload() {
  setTimeout(() => location.reload(), Math.max(formSentAt + FORM_MS - performance.now(), 0));
}

export class Connection {
  #url;
  #listeners;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The one thing awaited: the next ping, the end of patience, or the next attempt. */
  #timer = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);
  #awaitingAnswer = false;
  #failures = 0;
  #watching = new AbortController();

  /**
   * @param {string | (() => string)} url A path on this site, or a whole address. A function is
   *   asked before each attempt.
   * @param {Listeners} listeners
   */
  constructor(url, listeners) {
    this.#url = typeof url === "string" ? () => url : url;
    this.#listeners = listeners;
    const { signal } = this.#watching;
    addEventListener("pageshow", () => this.wake(), { signal });
    addEventListener("visibilitychange", () => this.wake(), { signal });
    // A socket seldom outlives a change of network, so it isn't given the time to prove it.
    addEventListener("offline", () => this.#retry(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    this.#connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Nothing is queued: a caller that needs a message to arrive sends it again from `onOpen`.
   * @param {object} message
   * @returns {boolean} Whether there was an open socket to take it.
   */
  send(message) {
    if (!this.isOpen) return false;
    this.#socket?.send(JSON.stringify(message));
    if (!this.#awaitingAnswer) this.#after(AFTER_SENDING_MS, () => this.#ping());
    return true;
  }

  /** Tests the socket, or tries for a new one, without waiting for the timer. */
  wake() {
    if (this.#watching.signal.aborted) return;
    if (!this.#socket) this.#connect();
    else if (this.isOpen && !this.#awaitingAnswer) this.#ping();
  }

  close() {
    this.#watching.abort();
    this.#discard();
  }

  #connect() {
    this.#discard();
    const url = new URL(this.#url(), globalThis.location?.href).href.replace(/^http/, "ws");
    const socket = this.#socket = new WebSocket(url);
    socket.onopen = () => {
      this.#heard();
      this.#listeners.onOpen?.();
    };
    socket.onmessage = ({ data }) => {
      // Opening isn't enough: a server that accepts and then closes must not be hammered.
      this.#failures = 0;
      this.#heard();
      const message = JSON.parse(data);
      if (message.type !== "pong") this.#listeners.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (code !== SIGNED_OUT && code !== NOT_FOUND) return this.#retry();
      this.close();
      (this.#listeners.onRefused ?? reload)();
    };
    this.#awaitAnswer();
  }

  #heard() {
    this.#awaitingAnswer = false;
    this.#after(this.#listeners.quietMs ?? QUIET_MS, () => this.#ping());
  }

  #ping() {
    this.send({ type: "ping" });
    this.#awaitAnswer();
  }

  #awaitAnswer() {
    this.#awaitingAnswer = true;
    this.#after(ANSWER_MS, () => this.#retry());
  }

  #retry() {
    this.#discard();
    const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The spread keeps everybody from coming back at once after a restart.
    this.#after(longest * (1 + Math.random()) / 2, () => this.#connect());
    this.#listeners.onDrop?.();
  }

  /** A dead socket can take minutes to report its closing, so it isn't listened to again. */
  #discard() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
