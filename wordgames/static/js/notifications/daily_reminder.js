/** The reminder goes by this device's clock. The same tap asks for push, where there is any. */

import { byId } from "../lib/dom.js";
import { pushState, turnPushOn } from "../lib/net/push.js";

const form = /** @type {HTMLFormElement} */ (byId("daily-reminder"));
form.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

if (form.hour && await pushState() === "off") {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // Saved at once, since the browser's question may never be answered.
    navigator.sendBeacon(form.action, new FormData(form));
    await turnPushOn().catch(() => {}); // The bell, and mail, still bring it.
    form.submit();
  });
}
