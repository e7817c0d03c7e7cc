import { deepStrictEqual as equal } from "node:assert";
import { tipsFor } from "../../../wordgames/static/js/play/slovoboy/tips.js";

/** @param {string} rows */
function relevant(rows) {
  const tips = tipsFor(rows.replaceAll(" ", ""), 0, { hasPlayed: true, isSpelling: false });
  return Object.keys(tips).filter((name) => tips[name]);
}

Deno.test("an opponent's cells are explained once one is in reach, and a threat comes first", () => {
  equal(relevant("11111 .1... ..... .0... 00000"), ["capture"]);
  equal(relevant("11111 ..... .1... .0... 00000"), ["capture", "attack"]);
  equal(relevant("11111 ..... ..... .1... 0.000"), ["threat", "attack"]);
});

Deno.test("nothing distracts from a win in one", () => {
  equal(relevant("1.111 .0... ..... .1... 0.000"), []);
});
