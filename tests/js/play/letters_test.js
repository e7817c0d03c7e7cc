import { deepStrictEqual as equal } from "node:assert";
import {
  foreignLetters,
  letterOfKey,
  normalise,
} from "../../../wordgames/static/js/lib/words/letters.js";

Deno.test("text is normalised as the server does it", () => {
  const texts = [" РУЧКА ", "ру\u0301чка", "актёр", "акте\u0308р", "и\u0306од"];
  equal(texts.map(normalise), ["ручка", "ручка", "актер", "актер", "йод"]);
  equal(foreignLetters("pучкa"), ["p", "a"]);
});

Deno.test("keys type by their place unless they are Russian", () => {
  const keys = [
    ["h", "KeyH", "р"],
    ["<", "Comma", "б"],
    ["]", "BracketRight", "ъ"],
    ["Dead", "Quote", "э"],
    ["`", "Backquote", "е"],
    ["Ё", "Backquote", "е"],
    ["я", "KeyQ", "я"],
    ["Process", "KeyH", null],
    ["1", "Digit1", null],
    [" ", "Space", null],
  ];
  for (const [key, code, letter] of keys) {
    equal(letterOfKey({ key: String(key), code: String(code) }), letter);
  }
});
