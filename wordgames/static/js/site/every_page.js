/** What every page does: its menu, forms and theme switch, and buttons that copy, share or go back. */

import "./shared_computer.js";
import { csrfToken } from "../lib/net/api.js";
import { setPreference } from "../lib/net/preferences.js";
import { copy, share } from "./share.js";
import { showLocalTimes } from "../lib/i18n.js";

const RESEND_MS = 2000;
const IDLE_MS = 500;

const menu = /** @type {HTMLElement | null} */ (document.querySelector(".menu"));

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const button = target.closest("[data-copy], [data-share]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.copy) copy(button.dataset.copy);
  if (button.dataset.share) share(button.dataset.share);
});

// An iPhone sends no click for a tap on plain text.
for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Node && !menu?.contains(target)) menu?.removeAttribute("open");
  });
}

menu?.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  menu.removeAttribute("open");
  menu.querySelector("summary")?.focus();
});

for (const button of document.querySelectorAll("[data-back]")) {
  button.toggleAttribute("hidden", history.length < 2);
  button.addEventListener("click", () => history.back());
}

// A double tap on "Play" would start two games.
let sentAt = -Infinity;
addEventListener("pageshow", () => sentAt = -Infinity);
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  else if (event.timeStamp - sentAt < RESEND_MS) event.preventDefault();
  else sentAt = event.timeStamp;
  // Signing in on another tab has made the form's own token stale.
  form.querySelector("[name=csrfmiddlewaretoken]")?.setAttribute("value", csrfToken());
});

for (const chosen of document.querySelectorAll(".site-footer button[name=theme]")) {
  chosen.addEventListener("click", (event) => {
    event.preventDefault();
    setPreference("theme", chosen.getAttribute("value") ?? "");
  });
}

// What is fetched for play with no network comes after all that this page needs.
const deviceScript = document.querySelector("meta[name=device]")?.getAttribute("content") ?? "";
addEventListener("load", () => setTimeout(() => import(deviceScript).catch(() => {}), IDLE_MS));

// The browser's own offer to install would cover a game. /install has ours.
addEventListener("beforeinstallprompt", (offer) => offer.preventDefault());

showLocalTimes();
