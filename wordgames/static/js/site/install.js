/** "Install" links open the browser's own prompt where it has one, and else the instructions. */

/** @type {(Event & {prompt?: () => Promise<unknown>}) | null} */
let offer = null;

/** @param {boolean} shown */
function showButtons(shown) {
  for (const button of document.querySelectorAll("button[data-install]")) {
    button.toggleAttribute("hidden", !shown);
  }
}

/** @param {Event} click */
function install(click) {
  if (!offer) return;
  click.preventDefault();
  offer.prompt?.();
  offer = null; // A browser lets each offer be used once.
  showButtons(false);
}

export function offerInstall() {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = event;
    showButtons(true);
  });
  for (const control of document.querySelectorAll("[data-install]")) {
    control.addEventListener("click", install);
  }
}
