/** The one socket that every page keeps for its player's own news. */
import { CALM_MS, Connection, reload } from "./connection.js";

const frames = new EventTarget();
/** The latest of each type, for a listener that comes late. @type {Map<string, any>} */
const latest = new Map();

new Connection("/ws/notices", {
  quietMs: CALM_MS,
  onMessage(message) {
    latest.set(message.type, message);
    frames.dispatchEvent(new CustomEvent(message.type, { detail: message }));
  },
  // Signing in dismisses this socket, and a reload would interrupt it. But the page of a pupil who
  // has been signed out must go.
  onRefused: () => document.querySelector("meta[data-pupil]") && reload(),
});

/** @param {string} type @param {(message: any) => void} listener */
export function onNotice(type, listener) {
  frames.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  if (latest.has(type)) listener(latest.get(type));
}
