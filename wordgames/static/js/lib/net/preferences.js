/** The theme, the sound and the colours: applied at once, and taken back unless they are saved. */

import { send } from "./api.js";
import { gettext } from "../i18n.js";
import { toast } from "../ui/toast.js";

/** @typedef {"theme" | "sound" | "colours"} Name */

const { dataset } = document.documentElement;
const saved = { ...dataset };

/** @param {Name} name @param {string} value */
function show(name, value) {
  dataset[name] = value;
  for (const button of document.querySelectorAll(`button[name=${name}]`)) {
    button.setAttribute("aria-pressed", String(button.getAttribute("value") === value));
  }
}

/**
 * Every button with this name shows as pressed if it has the value in force.
 * @param {Name} name @param {string} value
 */
export async function setPreference(name, value) {
  show(name, value);
  try {
    const body = new URLSearchParams({ [name]: value });
    await send("/preferences", { method: "POST", body, keepalive: true });
    saved[name] = value;
  } catch (refusal) {
    // A local game must be possible to mute on a train.
    if (document.getElementById("local")) return;
    if (dataset[name] === value) show(name, saved[name] ?? "");
    toast(`${gettext("The setting wasn't saved.")} ${/** @type {Error} */ (refusal).message}`);
  }
}
