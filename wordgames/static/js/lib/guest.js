/** Calls for pages that a stranger may open. */

import { api, Refusal, send } from "./api.js";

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
