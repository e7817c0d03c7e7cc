import { deepStrictEqual as equal } from "node:assert";
import { withShownNames } from "../../../wordgames/static/js/lib/game/seats.js";
import { describeOutcome, whyUncounted } from "../../../wordgames/static/js/lib/result/outcome.js";
import { cautionOf, isCostlyToLeave } from "../../../wordgames/static/js/lib/game/status.js";

const ANN = { name: "Ann", level: null };
const BOB = { name: "Bob", level: null };
const COMPUTER = { name: "Компьютер", level: 2 };

/** @type {(fields: object) => any} */
const game = (fields) => ({
  players: [ANN, BOB],
  seat: 0,
  ply: 0,
  turn: 0,
  turn_seconds: 90,
  outcome: null,
  waiting_for: [],
  ...fields,
});

Deno.test("a spectator is told who lost, and nothing about an opponent", () => {
  const reasons = ["base", "wipeout", "resign", "timeout", "forfeit"];
  const told = (/** @type {number | null} */ seat) =>
    reasons.map((reason) => describeOutcome(game({ seat }), { winner: 0, reason }).reason);
  equal(told(null).filter((text) => !text.startsWith("Bob ")), []);
  equal(told(0).filter((text) => !text.startsWith("The opponent")), []);
  equal(told(1).filter((text) => !text.startsWith("You")), []);
});

Deno.test("an adjudicated game says so, won or drawn", () => {
  for (const winner of [0, 1, null]) {
    const { reason } = describeOutcome(game({}), { winner, reason: "adjudicated" });
    equal(reason.includes("tournament"), true);
  }
});

Deno.test("a guest's win over the computer isn't spoiled with a word about the leaderboard", () => {
  const won = game({ uncounted: "guest", players: [ANN, COMPUTER], outcome: { winner: 0 } });
  equal(whyUncounted(won), "");
});

Deno.test("a timeout is warned of until the player has moved again", () => {
  const about = (/** @type {number} */ ply, seat = 0) =>
    cautionOf(game({ ply, seat, turn: ply % 2 }), (past) => past === 2)?.about;
  equal([2, 3, 4, 5].map((ply) => about(ply)), [undefined, "timeout", "timeout", undefined]);
  equal(about(3, 1), undefined);
});

Deno.test("a player is told of a wait for the other, and of a game that moves no rating", () => {
  const caution = (/** @type {object} */ fields) => cautionOf(game(fields), () => false);
  equal(caution({ waiting_for: [0, 1] })?.text, "Waiting for Bob. The clock isn't running yet.");
  equal(caution({ waiting_for: [0] }), null);
  equal(caution({ uncounted: "pair_limit" })?.about, "uncounted");
});

Deno.test("leaving costs only where a clock would run on", () => {
  const games = [
    {},
    { players: [ANN, COMPUTER] },
    { players: [ANN, COMPUTER], wait: true },
    { slow: true },
    { seat: null },
  ];
  equal(games.map((fields) => isCostlyToLeave(game(fields))), [true, true, false, false, false]);
});

Deno.test("guests and the computer are named for the reader", () => {
  const players = [{ name: "Гость-1234", level: null }, COMPUTER];
  const shown = withShownNames(game({ players, profiles: ["/", null] }), "Second");
  equal(shown.players.map(({ name }) => name), ["Guest-1234", "Second"]);
});
