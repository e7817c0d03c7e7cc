/** The page of a СловоБой puzzle. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { byId, dialogById, fill } from "../../lib/dom.js";
import { PuzzlePage } from "../../lib/learning/puzzle.js";
import { showStatus } from "../../lib/words/message.js";
import { reportAsGood, spell } from "../../lib/words/dictionary.js";
import { Composer } from "./composer.js";
import { capture } from "../../lib/game/position.js";

/** @import { Move } from "../../lib/game/state.js" */

/** @type {PuzzlePage<{letters: string, owners: string, played: string[]}>} */
const page = new PuzzlePage(render, ({ code, message }) => {
  composer.refuse(`${message} `, code === "not_a_word" && reportAsGood(lastWord, "nouns"));
});
const { seat, view, goal } = page.puzzle;
const composer = new Composer(view.letters, seat, null, {
  onWord,
  onDraft: (picks) => page.keepNotes(picks),
});

let lastWord = "";
/** Which move of the solution is on the board; -1 for the player's own try. */
let solutionStep = -1;

/** @param {string} word @param {number[]} cells */
async function onWord(word, cells) {
  if (view.played.includes(word)) {
    const text = gettext("“%(word)s” was played earlier in the game that this puzzle comes from.");
    return composer.refuse(interpolate(text, { word }));
  }
  lastWord = word;
  if (!await page.play({ cells })) return;
  composer.clear();
  render();
}

/** @param {Move} move */
function wordOf({ cells = [] }) {
  return spell(cells.map((cell) => view.letters[cell]).join(""), page.progress.spellings);
}

/** @param {number} ply */
function moverAt(ply) {
  return (seat + ply) % 2;
}

/** @param {Move[]} moves */
function ownersAfter(moves) {
  return moves.reduce(
    (owners, { cells = [] }, ply) => capture(owners, moverAt(ply), cells),
    view.owners,
  );
}

/** Draws the last of these moves as it is being made. @param {Move[]} moves */
function preview(moves) {
  const ply = moves.length - 1;
  const cells = moves[ply].cells ?? [];
  const owners = ownersAfter(moves.slice(0, ply));
  composer.render({ owners, preview: { seat: moverAt(ply), cells } }, false);
}

function render() {
  const { moves, outcome } = page.progress;
  const line = outcome?.line ?? [];
  if (!page.isOver) solutionStep = -1;
  else if (!moves.length) solutionStep = Math.max(solutionStep, 0);
  byId("solution").hidden = outcome?.verdict !== "failed" || (solutionStep >= 0 && line.length < 2);
  fill(byId("solution"), solutionStep < 0 ? gettext("Solution") : gettext("Next move"));
  showStatus("plain", page.isSending && gettext("Checking…"));

  if (!outcome || !page.isOver) return renderTurn(moves);
  if (solutionStep >= 0) return renderSolution(line);
  if (outcome.verdict === "solved") {
    composer.render({ owners: ownersAfter(moves), last: moves.at(-1)?.cells }, false);
    const text = goal === "save"
      ? gettext("After “%(word)s” the opponent has no win.")
      : gettext("“%(word)s” wins the game.");
    return page.show(interpolate(text, { word: wordOf(moves[moves.length - 1]) }));
  }
  const reply = outcome.reply ?? { pass: true };
  preview([...moves, reply]);
  const words = { word: wordOf(moves[moves.length - 1]), reply: wordOf(reply) };
  page.show(interpolate(whyWrong([...moves, reply]), words));
}

/** @param {Move[]} moves */
function renderTurn(moves) {
  const reply = moves.at(-1);
  const scene = { owners: ownersAfter(moves), last: reply?.cells, isPlayable: true };
  composer.render(scene, !page.isSending);
  if (!reply) return page.show();
  const text = reply.cells
    ? gettext("Right! The opponent answers “%(word)s”. Now win.")
    : gettext("Right! The opponent has to pass. Now win.");
  page.show(interpolate(text, { word: wordOf(reply) }));
}

/** @param {Move[]} line */
function renderSolution(line) {
  preview(line.slice(0, solutionStep + 1));
  const [word, reply, last] = line.map((move) => wordOf(move) || gettext("passed"));
  const text = line.length > 1
    ? gettext("A solution: “%(word)s”, and after “%(reply)s”, “%(last)s” wins.")
    : gettext("A solution: “%(word)s”.");
  page.show(interpolate(text, { word, reply, last }));
}

/** @param {Move[]} moves They end with the opponent's. */
function whyWrong(moves) {
  const owners = ownersAfter(moves);
  const base = seat === 0 ? owners.slice(-5) : owners.slice(0, 5);
  if (base.includes(String(1 - seat)) || !owners.includes(String(seat))) {
    return gettext("After “%(word)s” the opponent wins with “%(reply)s”.");
  }
  if (moves.length > 2) return gettext("“%(word)s” doesn't win, and the opponent plays on.");
  return moves[1].cells
    ? gettext("After “%(word)s” the opponent holds with “%(reply)s”: no word wins.")
    : gettext("After “%(word)s” you have no winning word, even if the opponent passes.");
}

byId("solution").addEventListener("click", () => {
  solutionStep = (solutionStep + 1) % (page.progress.outcome?.line?.length ?? 1);
  render();
});
byId("played").addEventListener("click", () => {
  const words = view.played.map((word) => spell(word, page.puzzle.spellings));
  words.push(...page.progress.moves.map(wordOf).filter(Boolean));
  fill(byId("played-words"), words.sort().join(", "));
  dialogById("played-dialog").showModal();
});
if (page.progress.notes) composer.restore(page.progress.notes, ownersAfter(page.progress.moves));
render();
