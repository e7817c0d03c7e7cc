/** Calls to the site, as this browser's player. */

import { gettext } from "../i18n.js";

const PATIENCE_MS = 15_000;

/** The server said no, or could not be reached (`offline`). The message is for a person. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {number} [status]
   */
  constructor(code, message, status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** Signing in changes the token, perhaps in another tab, so the cookie is the fresher source. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ??
    document.querySelector("meta[name=csrf-token]")?.getAttribute("content") ?? "";
}

/**
 * Calls any address of the site, and throws a Refusal unless it succeeds.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<{status: number, data: any}>}
 */
export async function send(url, options) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  const headers = { "X-CSRFToken": csrfToken(), ...options.headers };
  let response, text;
  try {
    response = await fetch(url, { ...options, headers, signal: abort.signal });
    text = await response.text();
  } catch {
    throw new Refusal("offline", gettext("No connection. Check the network and try again."));
  } finally {
    clearTimeout(timer);
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const data = text && isJson ? JSON.parse(text) : null;
  if (response.ok) return { status: response.status, data };
  throw new Refusal(
    data?.error?.code ?? "unavailable",
    data?.error?.message ?? gettext("The site is having trouble. Try again in a few seconds."),
    response.status,
  );
}

/**
 * Calls /api/v1, and throws a Refusal unless it succeeds.
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestInit} [options] More for `fetch`, such as `keepalive`.
 */
export function api(method, path, body, options = {}) {
  return send(`/api/v1${path}`, {
    method,
    headers: { "Content-Type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    ...options,
  });
}

/** Posts to the API, making a stranger a guest first. @param {string} path @param {unknown} [body] */
export async function postAsPlayer(path, body) {
  try {
    return await api("POST", path, body);
  } catch (refusal) {
    if (!(refusal instanceof Refusal) || refusal.code !== "unauthenticated") throw refusal;
    await send("/play/as-guest", { method: "POST" });
    return await api("POST", path, body);
  }
}
