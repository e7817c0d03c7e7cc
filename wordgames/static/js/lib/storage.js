/** This device's memory, which a browser may refuse or have filled. The game does without. */

/** @typedef {"localStorage" | "sessionStorage"} Place The second lasts as long as the tab. */

/** @param {string} key @param {Place} place */
export function recall(key, place = "localStorage") {
  try {
    return JSON.parse(globalThis[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value Null forgets. @param {Place} place */
export function remember(key, value, place = "localStorage") {
  try {
    if (value === null) globalThis[place].removeItem(key);
    else globalThis[place].setItem(key, JSON.stringify(value));
  } catch {
    return;
  }
}

/** @param {string} prefix */
export function storedKeys(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
