/** Offers push where the page has a plain reason for it. The browser asks only after a tap. */
import { gettext } from "../lib/i18n.js";
import { pushState, turnPushOn } from "../lib/net/push.js";
import { toast } from "../lib/ui/toast.js";

const offers = document.querySelectorAll("[data-push-offer]");

async function show() {
  const isWanted = await pushState() === "off";
  for (const offer of offers) offer.toggleAttribute("hidden", !isWanted);
}

for (const offer of offers) {
  offer.querySelector("button.primary")?.addEventListener("click", async () => {
    try {
      await turnPushOn();
      toast(gettext("Done: this device will tell you."));
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
    await show();
  });
}

show();
