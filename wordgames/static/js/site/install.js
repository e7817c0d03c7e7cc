/** "Install" opens the browser's own prompt, and shows only where there is one. */

import { byId } from "../lib/dom.js";

const button = byId("install");

addEventListener("beforeinstallprompt", (offer) => {
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true; // A browser lets each offer be used once.
    Reflect.get(offer, "prompt").call(offer);
  };
});
