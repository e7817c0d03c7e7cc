import { deepStrictEqual as equal } from "node:assert";
import { formatClock, formatTime } from "../../../wordgames/static/js/lib/ui/countdown.js";
import { LiveGame } from "../../../wordgames/static/js/lib/game/state.js";
import { timedTest } from "./time.js";

const MOVE = { word: "ручка" };

/** @param {number | null} level The opponent's. */
function start(level = null) {
  /** @type {(ply: number) => any} */
  const at = (ply) => ({
    version: ply + 1,
    ply,
    seat: 0,
    turn: ply % 2,
    ms_left: 90_000,
    outcome: null,
    players: [{ level: null }, { level }],
  });
  /** @type {object[]} */
  const sent = [];
  /** @type {unknown[]} */
  const log = [];
  /** @type {unknown[]} */
  const kept = [];
  const live = new LiveGame(at(0), {
    keep: (unconfirmed) => kept.push(unconfirmed),
    send: (message) => sent.push(message),
    onSnapshot: (_before, move) => log.push(move),
    onRefusal: ({ code }, move) => log.push([code, move]),
  });
  return { live, at, sent, log, kept };
}

timedTest("a move is sent once, and again on request until it lands", () => {
  const { live, at, sent, log } = start();
  live.play(MOVE);
  live.play(MOVE);
  equal([sent, live.canMove], [[{ type: "move", ply: 0, move: MOVE }], false]);
  live.receive(at(0));
  live.resend();
  live.receive(at(1));
  live.resend();
  equal([sent.length, log], [2, [null, MOVE]]);
});

timedTest("an older snapshot is dropped, and an equal one resets the clock", (pass) => {
  const { live, at } = start();
  live.receive(at(2));
  pass(5000);
  live.receive(at(1));
  equal([live.snapshot.ply, live.countdown?.msLeft], [2, 85_000]);
  live.receive({ ...at(2), ms_left: 10_000 });
  equal(live.countdown?.msLeft, 10_000);
});

timedTest("a refusal hands the move back, and a busy server is asked again", (pass) => {
  const { live, sent, log } = start();
  live.play(MOVE);
  live.refuse({ code: "unavailable", message: "" });
  pass(1000);
  equal([sent.length, log], [2, []]);
  live.refuse({ code: "not_a_word", message: "" });
  equal([live.canMove, log], [true, [["not_a_word", MOVE]]]);
});

timedTest("the computer's move waits a moment, while the clock runs", (pass) => {
  const { live, at } = start(1);
  live.play(MOVE);
  live.receive(at(1));
  live.receive(at(2));
  live.receive(at(1));
  equal(live.snapshot.ply, 1);
  pass(1000);
  equal([live.snapshot.ply, live.countdown?.msLeft], [2, 89_000]);
});

Deno.test("times are rounded up", () => {
  equal([0, 1, 89_001, 3_661_000].map(formatTime), ["0:00", "0:01", "1:30", "1:01:01"]);
});

Deno.test("a long clock reads in days, hours and minutes", () => {
  const hours = [72, 71.99, 23.5, 5.2, 1, 0.5].map((count) => formatClock(count * 3_600_000));
  equal(hours, ["3 d", "2 d 23 h", "23 h", "5 h 12 min", "1 h", "30:00"]);
});

timedTest("a move is kept until it lands, and a new page sends it only in its turn", () => {
  const first = start();
  first.live.play(MOVE);
  equal(first.kept, [{ ply: 0, move: MOVE }]);

  const { live, at, sent, kept } = start();
  equal(live.resume({ ply: 0, move: MOVE }), true);
  live.receive(at(2));
  equal(kept.at(-1), null);
  equal(live.resume({ ply: 0, move: MOVE }), false);
  equal([sent, live.pending], [[{ type: "move", ply: 0, move: MOVE }], null]);
});
