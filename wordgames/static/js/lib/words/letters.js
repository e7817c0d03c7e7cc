/** The alphabet, and how keys and pasted text become its letters. */

export const KEY_ROWS = ["йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"];
const ALPHABET = KEY_ROWS.join("");

const keys = (/** @type {string} */ latin) => [...latin].map((key) => `Key${key}`);
const KEY_CODES = [
  [...keys("QWERTYUIOP"), "BracketLeft", "BracketRight"],
  [...keys("ASDFGHJKL"), "Semicolon", "Quote"],
  [...keys("ZXCVBNM"), "Comma", "Period"],
].flat();

/**
 * The spelling in which the server compares words: lower case, no stress marks, ё read as е.
 * @param {string} text
 */
export function normalise(text) {
  return text.trim().toLowerCase().normalize("NFD").replace(/[\u0300\u0301]/g, "")
    .normalize("NFC").replaceAll("ё", "е");
}

/** @param {string} word */
export function foreignLetters(word) {
  return [...new Set(word)].filter((letter) => !ALPHABET.includes(letter));
}

/**
 * The letter that a key stands for: its own on a Russian layout, and on any other the one that
 * a Russian keyboard has in that place.
 * @param {{key: string, code: string}} event
 * @returns {string | null}
 */
export function letterOfKey({ key, code }) {
  // A Latin layout's dead keys sit on Russian letters. Longer names belong to input methods.
  if (key.length !== 1 && key !== "Dead") return null;
  const own = normalise(key);
  if (own.length === 1 && ALPHABET.includes(own)) return own;
  return code === "Backquote" ? "е" : ALPHABET[KEY_CODES.indexOf(code)] ?? null;
}
