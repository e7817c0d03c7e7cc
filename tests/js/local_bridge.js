/** Lets Python call the device's rules and opponents: a JSON request a line, and an answer a line. */

import { chooseMove, Position } from "../../wordgames/static/js/play/local/computer.js";
import { IllegalMove, RULES } from "../../wordgames/static/js/play/local/rules.js";
import { Referee } from "../../wordgames/static/js/play/local/referee.js";
import { Words } from "../../wordgames/static/js/play/local/words.js";

/** @type {Words} */
let words;
let seed = 1;
const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;

/** @param {() => unknown} action */
function refusedOr(action) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    return { code: error.code, details: error.details };
  }
}

/** @type {Record<string, (...values: any[]) => unknown>} */
const calls = {
  open: (pack) => Boolean(words = new Words(pack)),

  /** What each attempt comes to. */
  attempt(kind, setup, attempts) {
    const { start, play, resign, view } = RULES[kind];
    let state = start(setup);
    return attempts.map((/** @type {any} */ { move, is_word, resigns }) =>
      refusedOr(() => {
        state = move ? play(state, move, () => is_word) : resign(state, resigns);
        return { view: view(state), outcome: state.outcome };
      })
    );
  },

  readSecret: (text) => refusedOr(() => new Referee(words).readSecret(text, false)),
  objectionTo: (word, list) => words.objectionTo(word, list),

  chooseMove(view, id) {
    const ability = words.pack.abilities[id];
    return chooseMove(view, ability, words.knownTo(ability.vocabulary), random);
  },

  /** Each largest capture, with its word and worth. */
  weigh(view, id) {
    const { vocabulary, weights } = words.pack.abilities[id];
    const position = new Position(view, words.knownTo(vocabulary));
    const captures = position.captures(position.words);
    const worths = position.worths(captures, weights);
    return captures.map(({ taken, word }, index) => [taken, word.text, worths[index]]);
  },
};

let unread = "";
for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const lines = (unread + text).split("\n");
  unread = lines.pop() ?? "";
  for (const [name, ...values] of lines.map((line) => JSON.parse(line))) {
    console.log(JSON.stringify(calls[name](...values)));
  }
}
