import { deepStrictEqual as equal } from "node:assert";
import { Draft } from "../../../wordgames/static/js/play/bulls/draft.js";
import * as marks from "../../../wordgames/static/js/play/bulls/notebook.js";
import { Saver } from "../../../wordgames/static/js/play/bulls/autosave.js";
import { timedTest } from "./time.js";

/** @import { Notebook } from "../../../wordgames/static/js/play/bulls/notebook.js" */

/** @type {(notebook: Notebook, letter: string, position: number) => Notebook} */
function markExact(notebook, letter, position) {
  while (notebook.letters[letter] !== "present") notebook = marks.cycleLetter(notebook, letter);
  return marks.cyclePosition(marks.cyclePosition(notebook, letter, position), letter, position);
}

Deno.test("a letter cycles, and loses its positions when it stops being present", () => {
  equal(marks.markOf(marks.cycleLetter(marks.EMPTY, "а"), "а"), "absent");
  const exact = markExact(marks.EMPTY, "а", 1);
  equal([marks.markOf(exact, "а", 1), marks.presentLetters(exact)], ["exact", ["а"]]);
  equal(marks.markOf(marks.cyclePosition(exact, "а", 1), "а"), "present");
  equal(marks.cycleLetter(exact, "а"), marks.EMPTY);
});

Deno.test("an exact mark displaces one for the same letter or position", () => {
  const moved = markExact(markExact(marks.EMPTY, "а", 1), "а", 3);
  equal(marks.exactLetters(moved), ["", "", "", "а", ""]);
  const taken = markExact(moved, "б", 3);
  equal([marks.exactLetters(taken)[3], marks.markOf(taken, "а")], ["б", "present"]);
});

Deno.test("typing goes round a placeholder that was taken", () => {
  const draft = new Draft();
  draft.take(2, "ч");
  for (const letter of "рукаб") draft.add(letter);
  equal(draft.word, "ручка");
  draft.write("руль");
  equal(draft.places, ["р", "у", "л", "ь", ""]);
});

/** @param {any} kept */
function device(kept = null) {
  const world = { server: marks.EMPTY, online: true, kept };
  const reach = () => world.online ? Promise.resolve() : Promise.reject(new TypeError());
  const saver = new Saver(world.server, kept, {
    load: () => reach().then(() => world.server),
    save: (notebook) => reach().then(() => world.server = notebook),
    keep: (unsaved) => world.kept = unsaved,
    onChange() {},
  });
  return {
    world,
    saver,
    tap: (letter = "") => saver.change(marks.cycleLetter(saver.notebook, letter)),
  };
}

timedTest("marks made during a save are saved after it, and its echo undoes nothing", async () => {
  const { world, saver, tap } = device();
  const saving = tap("а");
  const echo = saver.notebook;
  tap("б");
  await saving;
  await saver.hear(echo);
  equal([world.server.letters, world.kept], [{ а: "absent", б: "absent" }, null]);
  equal(saver.notebook, world.server);
});

timedTest("marks made offline outlast the page and join another device's", async () => {
  const offline = device();
  offline.world.online = false;
  await offline.tap("а");
  const { world, saver } = device(offline.world.kept);
  world.server = markExact(marks.EMPTY, "б", 0);
  await saver.refresh();
  equal([world.server.letters, world.kept], [{ а: "absent", б: "present" }, null]);
});

Deno.test("erasing takes the letter that was put in last, and leaves an earlier pin", () => {
  const draft = new Draft();
  draft.take(4, "р");
  draft.write("рку");
  draft.write("ку");
  equal(draft.places, ["к", "", "", "", "р"]);
});

Deno.test("where letters repeat, one may be exact in several places, and displaces others there", () => {
  let notebook = markExact(marks.EMPTY, "к", 3);
  for (const position of [1, 1, 3, 3]) {
    notebook = marks.cyclePosition(notebook, "о", position, true);
  }
  equal(marks.exactLetters(notebook), ["", "о", "", "о", ""]);
  equal([0, 1].map((position) => marks.markOf(notebook, "о", position)), ["present", "exact"]);
});
