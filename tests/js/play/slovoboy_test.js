import { deepStrictEqual as equal } from "node:assert";
import { Draft } from "../../../wordgames/static/js/play/slovoboy/draft.js";
import * as position from "../../../wordgames/static/js/lib/game/position.js";

const board = (/** @type {string} */ rows) => rows.replace(/\s/g, "");
const LETTERS = board("бусын желиг пярьш мкотв дмача");

Deno.test("a cell is available beside one's own, but not round the edge", () => {
  const owners = board("11111 ..... 0.... ..... .....");
  const open = position.CELLS.filter((cell) => position.isAvailable(owners, 0, cell));
  equal(open, [5, 6, 10, 11, 15, 16]);
});

Deno.test("a replay takes neutral cells and clears the opponent's", () => {
  const turns = [[15, 20], [5], [10], [10, 6]].map((cells, ply) => (
    { seat: ply % 2, word: "", cells }
  ));
  equal(position.ownersAfter(turns), board("11111 11... ..... 0.... 00000"));
});

Deno.test("a threat is a neutral base cell within the opponent's reach", () => {
  equal(position.threats(board("11111 ..... ..... .1... 0.00."), 0), [21]);
});

Deno.test("typing takes the most useful cell, and tapping its twin swaps it", () => {
  const draft = new Draft(LETTERS, position.START, 0);
  draft.write("мак");
  equal(draft.cells, [15, 22, 16]);
  draft.tap(21);
  draft.write("макет");
  equal([draft.cells, draft.missing], [[21, 22, 16, 18], "е"]);
});

Deno.test("typing never overlooks a winning cell", () => {
  const draft = new Draft("а".repeat(25), board("11.11 .01.. ..... ...1. 0000."), 0);
  draft.write("аа");
  equal(draft.cells[0], 2);
});

Deno.test("tapping spells double letters, takes a cell out again, and refuses a lock", () => {
  const draft = new Draft(LETTERS, position.START, 0);
  for (const cell of [15, 22, 21, 24]) draft.tap(cell);
  equal(draft.word, "мама");
  equal([draft.tap(15), draft.tap(0), draft.word], [true, false, "ама"]);
});

Deno.test("a word outlasts the opponent's move on the cells that are left", () => {
  const draft = new Draft(LETTERS, position.START, 0);
  draft.tap(15);
  draft.moveTo(board("11111 ..... ..... ..... ..000"));
  equal([draft.word, draft.cells], ["м", [21]]);
});

Deno.test("taps go on spelling a word that was begun by typing", () => {
  const draft = new Draft(LETTERS, position.START, 0);
  draft.write("ма");
  draft.tap(21);
  equal([draft.word, draft.otherWord], ["ма", "мам"]);
  draft.tap(24);
  equal([draft.word, draft.cells], ["мама", [15, 22, 21, 24]]);
  draft.readOtherWay();
  equal([draft.word, draft.cells, draft.otherWord], ["ма", [21, 24], "мама"]);
});

Deno.test("a swap can be swapped back", () => {
  const draft = new Draft(LETTERS, position.START, 0);
  draft.write("мак");
  draft.tap(21);
  draft.tap(15);
  equal(draft.cells, [15, 22, 16]);
});
