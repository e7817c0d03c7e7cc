import { byId } from "../lib/dom.js";
import { pushState, turnPushOff, turnPushOn } from "../lib/net/push.js";
import { toast } from "../lib/ui/toast.js";

async function show() {
  const state = await pushState();
  for (const part of document.querySelectorAll("[data-push]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-push") !== state);
  }
}

/** @param {string} id @param {() => Promise<void>} change */
function wire(id, change) {
  byId(id).addEventListener("click", () => {
    change().catch(({ message }) => toast(message)).then(show);
  });
}

wire("push-on", turnPushOn);
wire("push-off", turnPushOff);
show();

const zones = /** @type {HTMLSelectElement} */ (byId("zone"));
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ("unknown" in zones.dataset && [...zones.options].some(({ value }) => value === timeZone)) {
  zones.value = timeZone;
}
