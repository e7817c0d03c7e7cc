/** Makes the settings quicker to use. Every form here also works without it. */

import { setPreference } from "../lib/net/preferences.js";

const preferences = /** @type {HTMLFormElement | null} */ (document.getElementById("preferences"));

preferences?.addEventListener("submit", (event) => {
  const chosen = /** @type {HTMLButtonElement} */ (event.submitter);
  if (chosen.name === "language") return; // The server has to write the page anew.
  event.preventDefault();
  setPreference(/** @type {"theme" | "sound" | "colours"} */ (chosen.name), chosen.value);
});

// This turns a reload into a GET, which makes no second token.
if (document.querySelector("[data-shown-once]")) history.replaceState(null, "", location.href);
