/** The page of a puzzle of Быки и коровы: the clues, and the notebook to work them out in. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { byId, fill } from "../../lib/dom.js";
import { PuzzlePage } from "../../lib/learning/puzzle.js";
import { reportAsGood, showMeaning, spell, wordLink } from "../../lib/words/dictionary.js";
import { showStatus } from "../../lib/words/message.js";
import { Desk } from "./desk.js";
import { answerText } from "./marks.js";
import { EMPTY } from "./notebook.js";
import { markingTip } from "./tips.js";

/** @type {PuzzlePage<{guesses: {word: string, bulls: number, cows: number}[]}>} */
const page = new PuzzlePage(render, ({ code, message }) => {
  desk.refuse(`${message} `, code === "not_a_word" && reportAsGood(lastWord, "nouns"));
});
const { guesses } = page.puzzle.view;
const desk = new Desk({
  async onWord(word) {
    lastWord = word;
    if (await page.play({ word })) desk.clear();
  },
  onMark(notebook) {
    page.keepNotes({ ...page.progress.notes, notebook });
    render();
  },
  onDraft: (puts) => page.keepNotes({ ...page.progress.notes, puts }),
});

let lastWord = "";
/** After a wrong word the answer waits to be asked for, so that the player can try again. */
let isRevealed = false;

function render() {
  const { moves, outcome, notes, spellings } = page.progress;
  const [misfit] = outcome?.misfits ?? [];
  isRevealed &&= page.isOver;
  const secret = misfit && !isRevealed ? null : outcome?.line?.[0].word;
  const notebook = notes?.notebook ?? EMPTY;
  const tried = moves[0]?.word ?? "";
  const scene = { lines: guesses, notebook, secret };
  desk.render({ ...scene, isPlayable: !page.isOver, isMyTurn: !page.isSending });
  [...byId("guesses").children].forEach((line, index) => {
    const isWrong = !secret && outcome?.misfits?.some((each) => each.index === index);
    line.classList.toggle("misfit", Boolean(isWrong));
  });
  byId("solution").hidden = !misfit || isRevealed;
  const isUnmarked = !page.isOver && !Object.keys(notebook.letters).length;
  showStatus("plain", page.isSending ? gettext("Checking…") : isUnmarked && markingTip());
  fill(byId("meaning"));

  if (secret) {
    page.show(`${gettext("The secret:")} `, wordLink(secret, spellings));
    showMeaning(byId("meaning"), secret);
  } else if (misfit) {
    const clue = guesses[misfit.index];
    const text = gettext("If it were “%(word)s”, “%(clue)s” would get: %(would)s.");
    const words = { word: tried, clue: spell(clue.word, spellings), would: answerText(misfit) };
    page.show(interpolate(text, words));
  } else page.show();
}

byId("solution").addEventListener("click", () => {
  isRevealed = true;
  render();
});
byId("game").style.setProperty("--rows", `${guesses.length}`);
if (page.progress.notes?.puts) desk.restore(page.progress.notes.puts);
render();
