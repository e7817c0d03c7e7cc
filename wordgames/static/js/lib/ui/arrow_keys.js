/** Rows of buttons as one stop for the Tab key, with the arrows moving inside. */

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @template T @param {T[]} items @param {number} index */
const nearest = (items, index) => items[Math.max(0, Math.min(index, items.length - 1))];

/**
 * @param {HTMLElement} container Each of its children is a row.
 * @returns {(stop?: Element) => void} To call when the buttons have changed.
 */
export function rove(container) {
  const settle = (/** @type {EventTarget | null} */ stop = null) => {
    const buttons = [...container.querySelectorAll("button")];
    stop ??= container.querySelector("button[tabindex='0']") ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  };
  container.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLButtonElement) settle(target);
  });
  container.addEventListener("keydown", (event) => {
    const { target, key, altKey, metaKey } = event;
    if (!(key in STEPS) || altKey || metaKey || !(target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    const rows = [...container.children].map((row) => [...row.querySelectorAll("button")])
      .filter((row) => row.length);
    const index = rows.findIndex((row) => row.includes(target));
    const [down, right] = STEPS[key];
    nearest(nearest(rows, index + down), rows[index].indexOf(target) + right).focus();
  });
  return settle;
}
