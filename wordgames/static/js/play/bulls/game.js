/** The page of a game of Быки и коровы, alone or as a duel. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { byId, element, embedded, fill } from "../../lib/dom.js";
import { putBackButton, repeatProblem } from "../../lib/words/input.js";
import { normalise } from "../../lib/words/letters.js";
import { showProblem, showStatus } from "../../lib/words/message.js";
import { loadFor } from "../../lib/net/lazy_import.js";
import { Moves } from "../../lib/game/move_list.js";
import { GamePage } from "../../lib/game/page.js";
import { table } from "../../lib/game/table.js";
import { Tips } from "../../lib/learning/tips.js";
import { Review } from "../../lib/result/review.js";
import { nearSeat } from "../../lib/game/seats.js";
import { toast } from "../../lib/ui/toast.js";
import { recall, remember } from "../../lib/storage.js";
import {
  reportAsBad,
  reportAsGood,
  showMeaning,
  spell,
  wordLink,
} from "../../lib/words/dictionary.js";
import { invitation } from "./checks.js";
import { Desk } from "./desk.js";
import { Guesses } from "./guesses.js";
import { answerText, strokes, truthOf } from "./marks.js";
import { EMPTY, LENGTH, MOST_GUESSES } from "./notebook.js";
import { Saver } from "./autosave.js";
import { tipsFor } from "./tips.js";

/** @import { Move, Refusal } from "../../lib/game/state.js" */
/** @import { BullsView } from "../../lib/game/types.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Coach } from "./coach.js" */
/** @typedef {typeof import("./analysis.js")} Drawing */

/** @type {GamePage<BullsView>} */
const page = new GamePage({
  render,
  describe,
  takeBack,
  onAdvance,
  onHint(hint) {
    if (hint?.move?.word) putIn(hint.move.word);
    render();
  },
  timedOut: (ply) => live.snapshot.view.guesses[ply].bulls === null,
  wasPlayed: (ply, { word }) => live.snapshot.view.guesses[ply].word === word,
  restoreDraft: (puts) => desk.restore(puts),
  onOpen: () => page.isPlaying && saver.refresh(),
  onMessage: (message) => message.type === "notebook" && saver.hear(message.notebook),
});
const { live, replay } = page;
const { id, seat, players } = live.snapshot;
const near = nearSeat(live.snapshot);
const isDuel = players.length > 1;
/** Only the page of whoever set the word has it. */
const ownSecret = normalise(document.getElementById("own-secret")?.textContent ?? "");

const notebookPath = `/games/${id}/notebook`;
const notebookKey = `notebook:${id}:${seat}`;
const saver = new Saver(embedded("saved-notebook") ?? EMPTY, recall(notebookKey), {
  load: async () => (await table.call("GET", notebookPath)).data,
  save: (notebook) => table.call("PUT", notebookPath, notebook, { keepalive: true }),
  keep: (unsaved) => remember(notebookKey, unsaved),
  onChange: render,
});
const desk = new Desk({
  onWord,
  onDraft: (puts) => page.keepDraft(page.isPlaying ? puts : null),
  onNotebook: renderTips,
  onMark(notebook) {
    saver.change(notebook);
    render();
  },
});
const tips = new Tips("bulls");
const rival = isDuel ? new Guesses(byId("rival-guesses")) : null;
const moves = new Moves("guesses", (step) => replay.go(step));
/** @type {Review<Analysis>} */
const review = new Review(id, async (analysis) => {
  drawing = /** @type {Drawing} */ (await loadFor("review"));
  drawing.showAnalysis(live.snapshot, analysis, Object.keys(saver.notebook.letters).length > 0);
  page.render();
});

/** @type {Drawing | null} */
let drawing = null;
/** @type {Coach | null} */
let coach = null;
/** A quick player's next guess, confirmed before the last one was answered. */
let isQueued = false;
let hasEnded = false;

/** @param {string} word */
function onWord(word) {
  live.catchUp();
  const { guesses } = live.snapshot.view;
  if (live.pending && !isDuel) isQueued = true;
  else if (!live.canMove) desk.refuse(gettext("Wait for your turn. The word will keep."));
  else if (guesses.some((guess) => guess.seat === seat && guess.word === word)) {
    desk.refuse(repeatProblem(word));
  } else {
    desk.clear();
    page.play({ word });
  }
}

function onAdvance() {
  if (isQueued && live.canMove) desk.confirm();
  isQueued = false;
}

/** Makes this the word being put together. @param {string} word */
function putIn(word) {
  desk.restore([...word].map((letter, position) => ({ position, letter })));
}

/** @param {Move} move @param {Refusal} refusal */
function takeBack({ word = "" }, { code, message }) {
  isQueued = false;
  if (!page.isPlaying) return desk.refuse(message);
  const hasBegunNext = !desk.isEmpty;
  if (!hasBegunNext) putIn(word);
  desk.refuse(
    `${message} `,
    code === "not_a_word" && reportAsGood(word, "guesses"),
    hasBegunNext && putBackButton(word, () => {
      putIn(word);
      showProblem();
      render();
    }),
  );
}

/** @param {number} ply */
function describe(ply) {
  const { view, spellings } = live.snapshot;
  const guess = view.guesses[ply];
  const name = isDuel ? `${players[guess.seat].name}: ` : "";
  const word = guess.word ? `${spell(guess.word, spellings)}, ` : "";
  return `${name}${word}${answerText(guess)}.`;
}

/** @param {number} ply */
function retry(ply) {
  replay.go(ply + 1);
  loadFor("coach").then(
    ({ Coach }) => (coach ??= /** @type {Coach} */ (new Coach(live.snapshot))).openAt(ply),
    ({ message }) => toast(message),
  );
}

function render() {
  const { snapshot, pending, canMove } = live;
  const { guesses } = snapshot.view;
  const secret = snapshot.view.secret ?? ownSecret;
  const shown = guesses.slice(0, replay.step);
  const lines = shown.filter((guess) => guess.seat === near);
  const used = guesses.filter((guess) => guess.seat === near).length;
  if (pending?.word) lines.push({ seat: near, word: pending.word, bulls: null, cows: null });
  const isPlayable = page.isPlaying;
  desk.render({ lines, secret, notebook: saver.notebook, isPlayable, isMyTurn: canMove });
  rival?.render(shown.filter((guess) => guess.seat !== near), truthOf(secret));
  const count = { number: Math.min(used + 1, MOST_GUESSES), most: MOST_GUESSES };
  fill(
    byId("progress"),
    !snapshot.outcome && interpolate(gettext("Guess %(number)s of %(most)s"), count),
  );
  moves.render(snapshot, replay.step, drawing !== null, () =>
    guesses.map((guess, ply) => ({
      ...guess,
      label: guess.bulls === null ? gettext("time ran out") : gettext("hidden word"),
      beside: guess.bulls !== null && strokes(guess),
      below: review.data && drawing?.guessDetails(review.data, ply, retry),
    })));
  if (snapshot.outcome) renderEnd();
  else renderStatus();
  renderTips();
  // The key to an answer has the room that the list doesn't need yet.
  byId("answer-key").hidden = !isPlayable || used > 2;
}

function renderTips() {
  const answered = live.snapshot.view.guesses.filter((guess) => guess.seat === seat && guess.word);
  const relevant = tipsFor(answered, saver.notebook, !byId("notebook").hidden);
  tips.show(page.isPlaying ? relevant : {}, answered.length);
}

function renderStatus() {
  const { view: { guesses }, spellings } = live.snapshot;
  const last = guesses.at(-1);
  if (live.pending) showStatus("plain", page.turnText);
  else if (isDuel && last?.bulls === LENGTH && seat !== null) {
    if (last.seat === seat) showStatus("turn", gettext("Found! Your opponent has one last guess."));
    else showStatus("warning", gettext("Your opponent has found it. Find it now to draw."));
  } else if (isDuel) showStatus(live.canMove ? "turn" : "plain", page.turnText);
  else if (seat === null) showStatus("plain", gettext("You are watching this game."));
  else if (!last) showStatus("plain", invitation());
  else showStatus("plain", last.word && wordLink(last.word, spellings), `: ${answerText(last)}`);
}

function renderEnd() {
  const { view: { secret }, spellings, day } = live.snapshot;
  const judged = review.data?.moves[replay.step - 1];
  showStatus(
    "plain",
    replay.step > 0 && describe(replay.step - 1),
    judged?.word && drawing && element("small", {}, drawing.narrowing(judged)),
  );
  if (hasEnded) return;
  hasEnded = true;
  if (secret) showMeaning(byId("meaning"), secret);
  const rows = Math.ceil(live.snapshot.ply / players.length);
  byId("game").style.setProperty("--rows", `${rows}`);
  fill(
    byId("secret"),
    ...secret ? [`${gettext("The secret:")} `, wordLink(secret, spellings)] : [
      day
        ? gettext("The words stay hidden until this day is over.")
        : gettext("The word stays hidden while others can still play for it."),
    ],
    secret && seat !== null && reportAsBad(secret, "nouns"),
  );
}

if (isDuel) {
  byId("guesses").dataset.name = players[near].name;
  byId("rival-guesses").dataset.name = players[1 - near].name;
  for (const list of seat === null ? [byId("guesses"), byId("rival-guesses")] : []) {
    list.setAttribute("aria-label", interpolate(gettext("Guesses by %(name)s"), list.dataset));
  }
}
addEventListener("pagehide", () => saver.flush());
page.start();
if (live.snapshot.reviewable) review.load();
