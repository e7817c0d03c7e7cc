/** The page of a game of СловоБой. */

import { gettext, interpolate } from "../../lib/i18n.js";
import { button, byId, dialogById, element, fill } from "../../lib/dom.js";
import { putBackButton, repeatProblem } from "../../lib/words/input.js";
import { showProblem, showStatus } from "../../lib/words/message.js";
import { loadFor } from "../../lib/net/lazy_import.js";
import { Moves } from "../../lib/game/move_list.js";
import { GamePage } from "../../lib/game/page.js";
import { Tips } from "../../lib/learning/tips.js";
import { Review } from "../../lib/result/review.js";
import { nearSeat } from "../../lib/game/seats.js";
import { reportAsGood, spell, wordLink } from "../../lib/words/dictionary.js";
import { showAnalysis, verdictBadge } from "./analysis.js";
import { Composer } from "./composer.js";
import { capture, ownersAfter, threats } from "../../lib/game/position.js";
import { tipsFor } from "./tips.js";

/** @import { Move, Refusal } from "../../lib/game/state.js" */
/** @import { SlovoboyView } from "../../lib/game/types.js" */
/** @import { Analysis, Moment } from "./analysis.js" */
/** @import { Coach } from "./coach.js" */

/** A longer one is set smaller, to leave the name beside it whole. */
const LONG_WORD = 8;

/** @type {GamePage<SlovoboyView>} */
const page = new GamePage({
  render,
  describe,
  takeBack,
  timedOut,
  onHint(hint) {
    hinted = hint?.cells ?? [];
    if (hint?.move?.cells) putIn(hint.move.cells);
    render();
  },
  wasPlayed: (ply, { cells = [] }) =>
    !timedOut(ply) && String(live.snapshot.view.moves[ply].cells) === String(cells),
  restoreDraft(picks) {
    renderPlay();
    composer.restore(picks, live.snapshot.view.owners);
  },
});
const { live, replay } = page;
const { letters } = live.snapshot.view;
const near = nearSeat(live.snapshot);
const { shared } = live.snapshot;
const isNobodys = live.snapshot.seat === null || shared;
const names = isNobodys ? live.snapshot.players.map(({ name }) => name) : null;

const composer = new Composer(letters, near, names, {
  onWord,
  beforeInput: () => live.catchUp(),
  onDraft(picks) {
    page.keepDraft(page.isPlaying ? picks : null);
    renderTips();
  },
});
const tips = new Tips("slovoboy");
const moves = new Moves("nouns", goTo);
/** @type {Review<Analysis>} */
const review = new Review(live.snapshot.id, (analysis) => {
  moveCursor = showAnalysis(live.snapshot, analysis, goTo, showMoment);
  page.render();
  loadFor("coach").then(({ Coach }) => {
    coach = new Coach(live.snapshot, analysis, composer, render, goTo);
    render();
  }, ({ message }) => showProblem(message));
}, ({ moments }, isAsked) => {
  const first = moments.find(({ seat }) => seat === live.snapshot.seat) ?? moments[0];
  if (first && (isAsked || replay.step === live.snapshot.ply)) showMoment(first);
});

/** @type {Coach | null} */
let coach = null;
/** @type {number[]} */
let hinted = [];
let moveCursor = (/** @type {number} */ _step) => {};
/** The step whose better word is on the board in place of the one played. */
let betterStep = -1;

/** @param {number[]} cells */
function wordOf(cells) {
  return cells.map((cell) => letters[cell]).join("");
}

/** @param {string} word @param {number[]} cells */
function onWord(word, cells) {
  if (coach) return void coach.tryWord(cells);
  if (!live.canMove) return composer.refuse(gettext("Wait for your turn. The word will keep."));
  if (live.snapshot.view.moves.some((move) => move.word === word)) {
    return composer.refuse(repeatProblem(word));
  }
  composer.clear();
  page.play({ cells });
}

/** Makes these cells the word being put together. @param {number[]} cells */
function putIn(cells) {
  const picks = cells.map((cell) => ({ letter: letters[cell], cell, typed: true, chosen: true }));
  composer.restore(picks, live.snapshot.view.owners);
}

/** @param {Move} move @param {Refusal} refusal */
function takeBack({ cells }, { code, message }) {
  if (!cells || !page.isPlaying) return composer.refuse(message);
  const word = wordOf(cells);
  const hasBegunNext = !composer.isEmpty;
  if (!hasBegunNext) putIn(cells);
  composer.refuse(
    `${message} `,
    code === "not_a_word" && reportAsGood(word, "nouns"),
    hasBegunNext && putBackButton(word, () => {
      putIn(cells);
      showProblem();
      render();
    }),
  );
}

/** @param {number} ply */
function timedOut(ply) {
  return live.snapshot.view.timeouts.includes(ply);
}

/** What stands for the word of a turn that had none. @param {number} ply */
function wordless(ply) {
  return timedOut(ply) ? gettext("time ran out") : gettext("passed");
}

/** @param {number} ply */
function describe(ply) {
  const { view, players, spellings } = live.snapshot;
  const { seat, word } = view.moves[ply];
  const text = `${players[seat].name}: ${word ? spell(word, spellings) : wordless(ply)}.`;
  const own = live.snapshot.seat ?? near;
  const isWarned = page.isPlaying && seat !== own && threats(view.owners, own).length > 0;
  return isWarned ? `${text} ${gettext("Your base is one word from falling!")}` : text;
}

/** @param {number} step */
function goTo(step) {
  replay.go(step);
  byId("board").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/** With what to play instead on the board. @param {Moment} moment */
function showMoment({ ply, better }) {
  coach?.leave();
  betterStep = better ? ply + 1 : -1;
  goTo(ply + 1);
}

function render() {
  const { snapshot } = live;
  if (snapshot.outcome) renderStep();
  else renderPlay();
  byId("pass").setAttribute("aria-disabled", String(!live.canMove));
  if (!live.canMove) dialogById("pass-dialog").close();
  moves.render(
    snapshot,
    replay.step,
    review.data !== null,
    () =>
      snapshot.view.moves.map(({ seat, word }, ply) => (
        { seat, word, label: wordless(ply), beside: verdictBadge(review.data?.moves[ply].verdict) }
      )),
  );
  renderLastWords();
  renderTips();
}

function renderTips() {
  const { view: { owners, moves }, seat, outcome } = live.snapshot;
  const words = moves.filter((move) => move.seat === seat && move.word).length;
  const player = {
    hasPlayed: words > 0,
    isSpelling: !composer.isEmpty || live.pending !== null,
    hasClock: live.snapshot.turn_seconds > 0,
  };
  tips.show(page.isPlaying && seat === near ? tipsFor(owners, near, player) : {}, words);
  const isAiming = page.isPlaying && !shared && tips.isNew("goal");
  byId("game").classList.toggle("with-goal", isAiming);
  // The goal stays marked for a whole game, unless that was given up at once.
  if (outcome && words > 2 && tips.isNew("goal")) tips.learn("goal");
}

function renderPlay() {
  const { pending, snapshot: { view }, canMove } = live;
  const mover = live.snapshot.seat ?? near;
  const owners = capture(view.owners, mover, pending?.cells ?? []);
  const last = pending?.cells ?? view.moves.findLast((move) => move.word)?.cells;
  composer.render({ owners, last, mover, hints: hinted, isPlayable: page.isPlaying }, canMove);
  if (pending) showStatus("plain", page.turnText);
  else if (canMove && threats(owners, 1 - mover).length) {
    showStatus(
      "turn",
      `${page.turnText}. ${gettext("Take the marked cell in their base to win!")}`,
    );
  } else if (page.isPlaying && threats(owners, mover).length) {
    showStatus("warning", `${page.turnText} · ${gettext("Your base is one word from falling!")}`);
  } else showStatus(canMove ? "turn" : "plain", page.turnText);
}

function renderStep() {
  const { view, spellings, players } = live.snapshot;
  const { step } = replay;
  const turn = view.moves[step - 1];
  const { better, verdict } = review.data?.moves[step - 1] ?? {};
  if (betterStep !== step) betterStep = -1;
  moveCursor(step);
  if (coach?.render(step)) return;
  composer.render(
    better && betterStep === step
      ? {
        owners: ownersAfter(view.moves.slice(0, step - 1)),
        preview: { seat: turn.seat, cells: better.cells },
      }
      : {
        owners: ownersAfter(view.moves.slice(0, step)),
        last: turn?.cells,
        isOver: step === view.moves.length,
      },
    false,
  );
  if (!turn) return showStatus("plain", gettext("The starting position"));
  showStatus(
    "plain",
    element("span", { class: "visually-hidden" }, `${players[turn.seat].name}: `),
    turn.word ? wordLink(turn.word, spellings) : wordless(step - 1),
    " ",
    verdictBadge(verdict),
    " ",
    (verdict || better) && verdict !== "missed_win" && coach?.whyButton(),
    better && betterButton(better, turn.word),
    !better && review.data?.moments.find(({ ply }) => ply === step - 1)?.text,
  );
}

/** @param {{word: string, common: boolean}} better @param {string | null} played */
function betterButton(better, played) {
  const word = spell(better.word, review.data?.spellings ?? {});
  let text = better.common ? gettext("Better: %(word)s") : gettext("Better: %(word)s (rare)");
  if (better.word === played) text = gettext("Better on other cells");
  const attributes = { id: "better", class: "button small", "aria-pressed": betterStep >= 0 };
  return button(attributes, () => {
    betterStep = betterStep < 0 ? replay.step : -1;
    render();
    byId("better").focus();
  }, interpolate(text, { word }));
}

/** Beside each name, so that a phone shows the last word without the list. */
function renderLastWords() {
  const { pending, snapshot: { view, spellings, outcome } } = live;
  for (const [id, seat] of Object.entries({ "near-word": near, "far-word": 1 - near })) {
    const ply = view.moves.findLastIndex((move) => move.seat === seat);
    const word = seat === live.snapshot.seat && pending?.cells
      ? wordOf(pending.cells)
      : view.moves[ply]?.word;
    byId(id).classList.toggle("long", (word?.length ?? 0) > LONG_WORD);
    fill(byId(id), !outcome && (word ? spell(word, spellings) : ply >= 0 && wordless(ply)));
  }
}

byId("pass").addEventListener("click", () => live.canMove && dialogById("pass-dialog").showModal());
byId("pass-confirm").addEventListener("click", (event) => {
  event.preventDefault();
  page.play({ pass: true });
});
page.start();
if (live.snapshot.reviewable) review.load();
