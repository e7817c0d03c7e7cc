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

Deno.test("a cell out of reach isn't advised, and a clock is explained only where there is one", () => {
  const player = { hasPlayed: true, isSpelling: false };
  const tips = (/** @type {string} */ rows, hasClock = false) =>
    tipsFor(rows.replaceAll(" ", ""), 0, { ...player, hasClock });
  equal(String(tips("11111 ..... ..... ....1 000..").threat).startsWith("Knock out"), true);
  equal(String(tips("11111 ..... ..... ....1 0000.").threat).startsWith("Use"), true);
  const start = "11111 ..... ..... ..... 00000";
  equal([tips(start).clock, String(tips(start, true).clock).includes("0:00")], [false, true]);
});
