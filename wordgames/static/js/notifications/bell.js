/** On any page: the bell's count, and the number on the installed app's icon. */
import { api } from "../lib/net/api.js";
import { byId } from "../lib/dom.js";
import { gettext, interpolate } from "../lib/i18n.js";
import { onNotice } from "../lib/net/notices.js";
import { refreshPush } from "../lib/net/push.js";

const bell = byId("bell");
const badge = /** @type {HTMLElement} */ (bell.querySelector("b"));
const name = bell.getAttribute("aria-label") ?? "";

onNotice("counts", ({ unread, turns }) => {
  badge.hidden = !unread;
  badge.textContent = unread > 99 ? "99+" : String(unread);
  const counted = interpolate(gettext("%(name)s, unread: %(unread)s"), { name, unread });
  bell.setAttribute("aria-label", unread ? counted : name);
  navigator.setAppBadge?.(turns).catch(() => {});
  clearRead().catch(() => {});
});

/** Takes down this device's pushes that have been read, here or elsewhere. */
async function clearRead() {
  const shown = await (await navigator.serviceWorker?.getRegistration())?.getNotifications();
  if (!shown?.length) return;
  const { data } = await api("GET", "/notifications");
  for (const { id, read } of data.items) {
    if (read) shown.find((each) => each.data?.id === id)?.close();
  }
}

for (const link of document.querySelectorAll("a[data-notification]")) {
  link.addEventListener("click", () => {
    const ids = [Number(link.getAttribute("data-notification"))];
    api("POST", "/notifications/read", { ids }, { keepalive: true }).catch(() => {});
  });
}

refreshPush().catch(() => {});
