/** This browser's subscription to web push. */
import { api } from "./api.js";
import { gettext } from "../i18n.js";
import { recall, remember } from "../storage.js";

const KEPT = "push";

/** @returns {Promise<PushManager | null>} */
async function manager() {
  if (!("PushManager" in globalThis && "Notification" in globalThis)) return null;
  const registration = await navigator.serviceWorker?.register("/service-worker.js")
    .catch(() => null);
  return registration ? (await navigator.serviceWorker.ready).pushManager : null;
}

/** Whether the site has a subscription from this session. The browser's may be another player's. */
function isKnown() {
  return Boolean(document.getElementById("bell")?.dataset.device);
}

function surroundings() {
  return `${document.documentElement.lang} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
}

/** @returns {Promise<"on" | "off" | "denied" | "unsupported">} */
export async function pushState() {
  const push = await manager();
  if (!push) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  return isKnown() && await push.getSubscription() ? "on" : "off";
}

/** @param {PushSubscription} subscription */
async function send(subscription) {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  await api("PUT", "/push/subscriptions", { ...subscription.toJSON(), time_zone: timeZone });
  remember(KEPT, `${surroundings()} ${subscription.endpoint}`);
  document.getElementById("bell")?.setAttribute("data-device", "yes");
}

/** Call it straight from a tap. Throws an error whose message is for a person. */
export async function turnPushOn() {
  if (await Notification.requestPermission() !== "granted") {
    throw new Error(gettext("The browser didn't allow notifications."));
  }
  const { data: { key } } = await api("GET", "/push/key");
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const subscription = await (await manager())?.subscribe(options).catch(() => null);
  if (!subscription) throw new Error(gettext("The browser couldn't reach its push service."));
  await send(subscription);
}

export async function turnPushOff() {
  const subscription = await (await manager())?.getSubscription();
  if (!subscription) return;
  await api("DELETE", "/push/subscriptions", subscription.toJSON());
  await subscription.unsubscribe();
}

/** Tells the site if the player has changed language or zone, or the browser its address. */
export async function refreshPush() {
  const subscription = isKnown() && await (await manager())?.getSubscription();
  if (subscription && recall(KEPT) !== `${surroundings()} ${subscription.endpoint}`) {
    await send(subscription);
  }
}
