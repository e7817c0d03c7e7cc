/** A short hunt for «кучер» that goes through the answers and each kind of mark. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { Lesson } from "../../lib/learning/lesson.js";
import { Desk } from "./desk.js";
import { EMPTY, exactLetters, markOf } from "./notebook.js";

/** @import { Line } from "./guesses.js" */
/** @import { Notebook } from "./notebook.js" */

const SECRET = "кучер";

/**
 * A step asks for a guess, or for a mark, and then `hint` finds the tile to tap.
 * @type {{guess?: Line, given?: Line, isMarked?: () => boolean, hint?: string}[]}
 */
const STEPS = [
  { guess: { word: "ручка", bulls: 2, cows: 2 } },
  { guess: { word: "слива", bulls: 0, cows: 0 } },
  {
    isMarked: () => markOf(notebook, "а") === "absent",
    hint: "#guesses .cross-out",
  },
  {
    isMarked: () => notebook.letters["ч"] === "present",
    hint: "#guesses li:nth-child(1) button:nth-child(3)",
  },
  {
    given: { word: "почта", bulls: 1, cows: 0 },
    isMarked: () => exactLetters(notebook)[2] === "ч",
    hint: "#picker [data-letter=ч] button:nth-of-type(3)",
  },
  { guess: { word: SECRET, bulls: 5, cows: 0 } },
];

const lesson = new Lesson();
/** @type {Notebook} */
let notebook = lesson.kept ?? EMPTY;
const desk = new Desk({
  onWord(word) {
    const { guess } = STEPS[lesson.step];
    if (!guess) return desk.refuse(gettext("First make the mark that this step asks for."));
    if (word !== guess.word) {
      return desk.refuse(interpolate(gettext("For this step, play “%(word)s”."), guess));
    }
    desk.clear();
    advance();
  },
  onMark(marked) {
    lesson.keep(notebook = marked);
    if (STEPS[lesson.step].isMarked?.()) advance();
    else render();
  },
});

/** Goes past the steps whose marks the player has already made. */
function advance() {
  do lesson.next(); while (STEPS[lesson.step]?.isMarked?.());
  render();
}

function render() {
  const lines = STEPS.slice(0, lesson.step + 1).flatMap(({ given, guess }, step) =>
    given ?? (guess && step < lesson.step ? guess : [])
  );
  desk.render({ lines, notebook, isPlayable: !lesson.isDone, isMyTurn: true, secret: SECRET });
  desk.showNotebook();
  document.querySelector(".hinted")?.classList.remove("hinted");
  const hint = STEPS[lesson.step]?.hint;
  // Without its line in the picker, the letter has to be marked as present again.
  if (hint) {
    const tile = document.querySelector(hint) ?? document.querySelector(String(STEPS[3].hint));
    tile?.classList.add("hinted");
  }
}

render();
