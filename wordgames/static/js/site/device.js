/** Once a page is usable: gets play with no network ready, and sends the games that it has made. */

import { fill } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { wereCleared } from "../lib/local/games.js";
import { IS_COPY } from "../lib/local/owner.js";
import { awaitsSignIn, sendGames, signInText } from "../lib/local/sending.js";
import { recall, remember } from "../lib/storage.js";
import { toast } from "../lib/ui/toast.js";

const FIRST_RETRY_MS = 2000;
const PROBE_MS = 3000;

const { serviceWorker } = navigator;
const { dataset } = document.documentElement;
let retryMs = FIRST_RETRY_MS;
let retry = /** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined);

/** @param {"check" | "keep" | "probe"} question @returns {Promise<boolean>} */
async function ask(question) {
  const { port1, port2 } = new MessageChannel();
  (await serviceWorker.ready).active?.postMessage(question, [port2]);
  return new Promise((resolve) => port1.onmessage = ({ data }) => resolve(data));
}

/** The style sheet shows the matching line. @param {"ready" | "fetching" | "waiting" | "none"} state */
function show(state) {
  dataset.offline = state;
}

async function getReady() {
  clearTimeout(retry);
  const isWanted = !Reflect.get(navigator, "connection")?.saveData || recall("offline-asked");
  let isReady = await ask("check");
  if (!isReady && recall("offline-kept")) {
    toast(gettext("The browser has cleared the files for playing with no network."));
  }
  remember("offline-kept", isReady || null);
  show(isReady ? "ready" : isWanted ? "fetching" : "waiting");
  if (!isWanted) return;
  isReady = await ask("keep");
  remember("offline-kept", isReady || null);
  if (isReady) show("ready");
  else [retry, retryMs] = [setTimeout(getReady, retryMs), 2 * retryMs];
}

/** A page that stands in for another gives way to it as soon as the site answers. */
async function awaitSite() {
  if (await ask("probe")) location.reload();
}

function showNote() {
  for (const note of document.querySelectorAll("[data-device-note]")) {
    fill(note, awaitsSignIn() && signInText());
  }
}

document.addEventListener("local:sent", showNote);
addEventListener("online", sendGames);
sendGames();
wereCleared.then((isSo) => {
  if (isSo) toast(gettext("The browser has cleared the games that were kept only on this device."));
});

// Plain HTTP and some private windows have no service workers, and the site works without one.
if (!serviceWorker) show("none");
else {
  serviceWorker.register("/service-worker.js").catch(() => IS_COPY || show("none"));
  serviceWorker.addEventListener("controllerchange", getReady);
  addEventListener("online", getReady);
  getReady();
  document.querySelector("[data-fetch-offline]")?.addEventListener("click", () => {
    remember("offline-asked", true);
    getReady();
  });
  if (document.querySelector("[data-stands-in]")) {
    addEventListener("online", awaitSite);
    setInterval(awaitSite, PROBE_MS);
  }
}
