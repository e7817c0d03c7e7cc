/** What every page does: its menu, and its buttons that copy or share. */

import { copy, share } from "./share.js";

const menu = /** @type {HTMLDetailsElement} */ (document.querySelector(".menu"));

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (!menu.contains(target)) menu.open = false;
  const button = target.closest("[data-copy], [data-share]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.copy) copy(button.dataset.copy);
  if (button.dataset.share) share(button.dataset.share);
});

menu.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary")?.focus();
});
