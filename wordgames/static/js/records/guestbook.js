/** Keeps an entry in this tab until it is in the book, so that having to sign in loses nothing. */

import { recall, remember } from "../lib/storage.js";

const KEY = "guestbook-entry";
const field = document.querySelector("textarea");

/** @param {string | null} text */
function keep(text) {
  remember(KEY, text || null, "sessionStorage");
}

if (location.hash === "#written") {
  keep(null);
  history.replaceState(null, "", location.pathname);
}
if (field) {
  field.value ||= recall(KEY, "sessionStorage") ?? "";
  keep(field.value);
  field.addEventListener("input", () => keep(field.value));
}
