/** Sending finished local games to the history of whoever played them, and of nobody else. */

import { gettext, interpolate } from "../i18n.js";
import { api, Refusal, send } from "../net/api.js";
import { recall, remember } from "../storage.js";
import { toast } from "../ui/toast.js";
import { allGames, isUnsent, keepGame, keptGame, ownGames } from "./games.js";
import { identify, owner } from "./owner.js";

/** @import { LocalGame } from "./games.js" */

const RETRY_MS = 4000;
const BUSY_RETRY_MS = 30_000;
const WORTH_RETRYING = ["offline", "unavailable", "rate_limited", "unauthenticated"];

let isSending = false;
let hasToldOfRefusal = false;
let retry = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);

export async function sendGames() {
  if (isSending) return;
  isSending = true;
  clearTimeout(retry);
  try {
    // Two tabs at once would make two guests, or one's late answer would unmake the other's.
    if (ownGames().some(isUnsent)) await (navigator.locks?.request("send", sendOwn) ?? sendOwn());
    tellOfOthers();
  } catch (failure) {
    // No event says that a server is back.
    const isBusy = failure instanceof Refusal && failure.status >= 429;
    retry = setTimeout(sendGames, isBusy ? BUSY_RETRY_MS : RETRY_MS);
  }
  isSending = false;
  document.dispatchEvent(new Event("local:sent"));
}

/** A hotel's page may have got into the browser's cache in the answer's place. */
async function askWhoIsHere() {
  identify((await send("/local/identity", { cache: "no-store" })).data);
}

async function sendOwn() {
  await askWhoIsHere();
  if (!owner() && ownGames().some(isUnsent)) {
    await send("/play/as-guest", { method: "POST" });
    await askWhoIsHere();
  }
  /** @type {Set<string>} */
  const tried = new Set();
  /** One game that the site fails on holds no other back. @type {unknown[]} */
  const failures = [];
  for (let game; (game = ownGames().find((each) => isUnsent(each) && !tried.has(each.id)));) {
    tried.add(game.id);
    await sendOne(game).catch((failure) => failures.push(failure));
  }
  if (failures.length) throw failures[0];
}

/** @param {LocalGame} game */
async function sendOne(game) {
  const { id, kind, setup, moves, opponent, resigned, owner: mark } = game;
  try {
    const body = { kind, setup, moves, opponent, resigned, mark };
    const { data } = await api("PUT", `/local-games/${id}`, body);
    if (keptGame(id)) keepGame({ ...game, url: `/games/${data.id}`, refusal: undefined });
    // Its own page says so in place, and good news mustn't push a refusal off the screen.
    if (history.state?.local !== id && !hasToldOfRefusal) {
      toast(gettext("Games played on this device are in your history."));
    }
  } catch (failure) {
    if (!(failure instanceof Refusal) || WORTH_RETRYING.includes(failure.code)) throw failure;
    const text = gettext("A game stays on this device, since the site didn't take it. %(why)s");
    const refusal = interpolate(text, { why: failure.message });
    if (!game.refusal) {
      toast(refusal);
      hasToldOfRefusal = true;
    }
    if (keptGame(id)) keepGame({ ...game, refusal });
  }
}

/** Whoever is here with no session may well be the player whose session has ended. */
export function awaitsSignIn() {
  return !owner() && allGames().some((game) => game.owner && isUnsent(game));
}

export const signInText = () =>
  gettext("Games played on this device will go to their player's history when they sign in again.");

function tellOfOthers() {
  if (awaitsSignIn() && !recall("told-to-sign-in", "sessionStorage")) toast(signInText());
  remember("told-to-sign-in", awaitsSignIn() || null, "sessionStorage");
}
