/** Four words on a fixed board: open cells, the opponent's cells, and the two hits on a base. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { Lesson } from "../../lib/learning/lesson.js";
import { Composer } from "./composer.js";
import { capture } from "../../lib/game/position.js";

const board = (/** @type {string} */ rows) => rows.replaceAll(" ", "");

const LETTERS = board("бусын желиг пярьш зкотв дмачй");
const STEPS = [
  { word: "кот", owners: board("11111 ..... ..... ..... 00000") },
  { word: "порт", owners: board("11111 .111. ..1.. .000. 00000") },
  { word: "лес", owners: board("11111 1.0.1 0.0.. .000. 00000") },
  { word: "сок", owners: board("11.11 100.1 0.0.1 .000. 00000") },
];

const lesson = new Lesson();
const composer = new Composer(LETTERS, 0, null, { onWord });

/** No letter is on this board twice. @param {string} word */
function cellsOf(word) {
  return [...word].map((letter) => LETTERS.indexOf(letter));
}

/** @param {string} word */
function onWord(word) {
  const step = STEPS[lesson.step];
  if (word !== step.word) {
    return composer.refuse(interpolate(gettext("For this step, play “%(word)s”."), step));
  }
  composer.clear();
  lesson.next();
  render();
}

function render() {
  const { word, owners } = STEPS[Math.min(lesson.step, STEPS.length - 1)];
  const cells = cellsOf(word);
  if (lesson.isDone) composer.render({ owners: capture(owners, 0, cells), last: cells }, false);
  else composer.render({ owners, isPlayable: true, hints: cells }, true);
}

render();
