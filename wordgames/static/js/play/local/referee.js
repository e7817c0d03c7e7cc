/** All that is asked of the rules, the dictionary and the computer. It runs in the worker. */

import { normalise } from "../../lib/words/letters.js";
import { adviseOnBoard, adviseOnSecret } from "./advice.js";
import { chooseMove } from "./computer.js";
import { checkSetShape, IllegalMove, replay, RULES } from "./rules.js";

/** @import { Move } from "../../lib/game/state.js" */
/** @import { LocalGame } from "../../lib/local/games.js" */
/** @import { Words } from "./words.js" */

/** Two tabs may both work out a reply, and must agree. @param {LocalGame} game */
function luckOf({ id, moves }) {
  let count = parseInt(id.slice(0, 8), 16) + moves.length;
  const stir = (/** @type {number} */ bits) => Math.imul(bits ^ bits >>> 16, 0x45d9f3b);
  return () => (stir(stir(stir(count += 0x9e3779b9))) >>> 0) / 2 ** 32;
}

export class Referee {
  #words;

  /** @param {Words} words */
  constructor(words) {
    this.#words = words;
  }

  /** When the boards run out, they come round again. @param {string} kind @param {number} count */
  deal(kind, count) {
    const { boards, secrets } = this.#words.pack;
    if (kind === "slovoboy") return { letters: boards[count % boards.length] };
    return { secret: secrets[Math.floor(Math.random() * secrets.length)] };
  }

  /** @param {string} text @param {boolean} isPolite */
  readSecret(text, isPolite) {
    const secret = normalise(text);
    checkSetShape(secret);
    this.#check(secret, "nouns", isPolite);
    return { secret };
  }

  /** Throws an IllegalMove. @param {LocalGame} game @param {Move} move @param {boolean} isPolite */
  judge(game, move, isPolite) {
    const list = game.kind === "slovoboy" ? "nouns" : "guesses";
    RULES[game.kind].play(replay(game), move, (word) => this.#check(word, list, isPolite));
  }

  /** The parts of a snapshot that the rules give. @param {LocalGame} game */
  describe(game) {
    const { seats, view: viewOf } = RULES[game.kind];
    const state = replay(game);
    const view = viewOf(state);
    /** @type {(string | null)[]} */
    const shown = [view.secret];
    for (const { word } of view.moves ?? view.guesses) shown.push(word);
    const spelt = shown.flatMap((word) => word ? [[word, this.#words.spelling(word)]] : []);
    return {
      view,
      outcome: state.outcome,
      turn: state.outcome ? null : game.moves.length % seats,
      spellings: Object.fromEntries(spelt),
    };
  }

  /** The computer's move. @param {LocalGame} game */
  think(game) {
    const ability = this.#words.pack.abilities[game.opponent ?? ""];
    const nouns = this.#words.knownTo(ability.vocabulary);
    return chooseMove(this.describe(game).view, ability, nouns, luckOf(game));
  }

  /** @param {LocalGame} game */
  advise(game) {
    const [{ view }, { secret }] = [this.describe(game), game.setup];
    return secret ? adviseOnSecret(view, secret, this.#words) : adviseOnBoard(view, this.#words);
  }

  /** @param {string} word @param {"nouns" | "guesses"} list @param {boolean} isPolite */
  #check(word, list, isPolite) {
    const words = this.#words;
    if (isPolite && words.isRude(word)) throw new IllegalMove("not_a_word", { expected: "rude" });
    if (list === "nouns" ? words.isNoun(word) : words.isGuess(word)) return true;
    const { objection, base } = words.objectionTo(word, list);
    const shown = objection === "abbreviation"
      ? word.toUpperCase()
      : word[0].toUpperCase() + word.slice(1);
    throw new IllegalMove("not_a_word", { word: shown, base, list, expected: objection });
  }
}
