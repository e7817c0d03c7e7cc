const SHOWN_MS = 3000;

/**
 * Shows, and announces, a short message that goes by itself.
 * @param {string} text
 */
export function toast(text) {
  const line = document.createElement("p");
  line.textContent = text;
  document.querySelector(".toasts")?.replaceChildren(line);
  setTimeout(() => line.remove(), SHOWN_MS);
}
