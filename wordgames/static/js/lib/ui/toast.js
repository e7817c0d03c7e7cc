const SHOWN_MS = 3000;
const MS_A_LETTER = 75;
const KEPT_CLEAR = "a,button,input,select,textarea,label,summary,.tile,.clock,#board";

/**
 * Shows, and announces, a short message that goes by itself. It floats in the lowest gap between
 * controls, boards and clocks. If there is none, the page makes room for it at the top.
 * @param {string} text
 */
export function toast(text) {
  const line = document.createElement("p");
  line.textContent = text;
  const holder = /** @type {HTMLElement} */ (document.querySelector(".toasts"));
  holder.replaceChildren(line);
  const top = gapFor(line);
  line.style.cssText = top ? `top:${top}px` : "position:static";
  setTimeout(() => line.remove(), Math.max(SHOWN_MS, text.length * MS_A_LETTER));
}

/** @param {HTMLElement} line */
function gapFor({ offsetLeft: left, offsetWidth: width, offsetHeight: height }) {
  const taken = [...document.querySelectorAll(KEPT_CLEAR)]
    .filter((each) => !each.closest("details:not([open])>:not(summary)"))
    .map((each) => each.getBoundingClientRect())
    .filter((box) => box.right > left && box.left < left + width);
  for (let top = innerHeight - height - 24; top > 0; top -= 2) {
    if (taken.every((box) => box.bottom < top || box.top > top + height)) return top;
  }
}
