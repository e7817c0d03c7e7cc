"""Boards are drawn with the owners beside the letters. Seat 0's base is the bottom row."""

from dataclasses import replace

import pytest

from games.rules.base import TIMEOUT, IllegalMove, Outcome, Reason, replay
from games.rules.slovoboy import Slovoboy, State, Turn, available, mask_of, read_board

RULES = Slovoboy()
PASS = {"pass": True}
START = """
    л а м п а   1 1 1 1 1
    р е к и с   . . . . .
    д у б ы н   . . . . .
    к о т е л   . . . . .
    с о р т а   0 0 0 0 0
"""


def board(picture):
    rows = [line.split() for line in picture.strip().splitlines()]
    letters = "".join("".join(row[:5]) for row in rows)
    owners = [owner for row in rows for owner in row[5:]]
    owned = [mask_of(cell for cell in range(25) if owners[cell] == seat) for seat in "01"]
    return State(letters, tuple(owned))


def with_owners(picture):
    return board(
        "\n".join(
            letters.strip()[:9] + " " + owners
            for letters, owners in zip(
                START.strip().splitlines(), picture.strip().splitlines(), strict=True
            )
        )
    )


def play(state, *moves, is_word=lambda word: True):
    for move in moves:
        state = RULES.play(state, {"cells": move} if isinstance(move, list) else move, is_word)
    return state


def refusal(state, move, **options):
    with pytest.raises(IllegalMove) as caught:
        play(state, move, **options)
    return caught.value.code


def test_each_starts_with_their_base():
    start = RULES.start({"letters": board(START).letters})
    assert start == board(START)
    assert RULES.view(start, None)["owners"] == "11111" + "." * 15 + "00000"
    assert RULES.turn(start) == 0


def test_cells_need_not_touch_and_neutral_ones_are_taken():
    after = play(board(START), [15, 21, 19])
    assert after.turns == (Turn(0, "кол", (15, 21, 19)),)
    assert (
        after.owned
        == with_owners("""
        1 1 1 1 1
        . . . . .
        . . . . .
        0 . . . 0
        0 0 0 0 0
    """).owned
    )


def test_the_opponents_cells_turn_neutral():
    before = with_owners("""
        1 1 1 1 1
        . 1 . . .
        1 1 . . .
        0 . . . .
        0 0 0 0 0
    """)
    assert (
        play(before, [10, 11, 16]).owned
        == with_owners("""
        1 1 1 1 1
        . 1 . . .
        . . . . .
        0 0 . . .
        0 0 0 0 0
    """).owned
    )


@pytest.mark.parametrize(
    ("cell", "opens"),
    [
        (12, [6, 7, 8, 11, 12, 13, 16, 17, 18]),
        (0, [0, 1, 5, 6]),
        (14, [8, 9, 13, 14, 18, 19]),
        (15, [10, 11, 15, 16, 20, 21]),
        (24, [18, 19, 23, 24]),
    ],
)
def test_a_cell_opens_those_that_it_touches_and_none_round_the_edge(cell, opens):
    assert available(1 << cell) == mask_of(opens)


def test_availability_is_fixed_when_the_turn_starts():
    assert refusal(board(START), [15, 10]) == "locked_cell"


def test_cells_cut_off_from_the_base_still_open_their_neighbours():
    island = with_owners("""
        1 1 1 1 1
        . . . . 0
        1 1 1 1 1
        . . . . .
        0 0 0 0 0
    """)
    assert play(island, [8, 9]).owned[0] >> 8 & 1


def test_a_base_cell_takes_two_hits():
    near = with_owners("""
        1 1 1 1 1
        . 0 . . .
        . . . . .
        . . . . .
        0 0 0 0 0
    """)
    once = play(near, [0, 6])
    assert once.outcome is None
    assert RULES.view(once, 0)["owners"][:5] == ".1111"
    twice = play(once, PASS, [6, 0])
    assert twice.outcome == Outcome(0, Reason.BASE)
    assert RULES.turn(twice) is None


def test_leaving_the_opponent_no_cell_wins_and_the_base_comes_first():
    last_cell = with_owners("""
        . 1 . . .
        . 0 . . .
        . . . . .
        . . . . .
        0 0 0 0 0
    """)
    assert play(last_cell, [1, 6]).outcome == Outcome(0, Reason.WIPEOUT)
    assert play(last_cell, [0, 1]).outcome == Outcome(0, Reason.BASE)


def test_a_word_may_capture_nothing():
    assert play(board(START), [20, 21, 22]).owned == board(START).owned


def test_refusals_come_in_order():
    played = play(board(START), [15, 16, 17], PASS)
    nothing = {"is_word": lambda word: False}
    assert refusal(played, [0, 0], **nothing) == "repeated_cell"
    assert refusal(played, [0], **nothing) == "locked_cell"
    assert refusal(played, [20], **nothing) == "too_short"
    assert refusal(played, [], **nothing) == "too_short"
    assert refusal(played, [15, 21, 23], **nothing) == "already_played"
    assert refusal(played, [15, 21], **nothing) == "not_a_word"


def test_a_word_is_spent_for_both_players():
    assert refusal(play(board(START), [19, 24]), [0, 1]) == "already_played"


@pytest.mark.parametrize(
    ("moves", "outcome"),
    [
        ([PASS] * 3, None),
        ([PASS] * 4, Outcome(None, Reason.PASSES)),
        ([PASS, PASS, TIMEOUT, TIMEOUT], Outcome(None, Reason.PASSES)),
        ([PASS, PASS, [20, 21], PASS, PASS, PASS], None),
        ([TIMEOUT], Outcome(None, Reason.ABORTED)),
        ([PASS, TIMEOUT], Outcome(None, Reason.ABORTED)),
        ([[20, 21], [0, 1], TIMEOUT, [1, 0], TIMEOUT], Outcome(1, Reason.TIMEOUT)),
        ([[20, 21], [0, 1], PASS, TIMEOUT, PASS, TIMEOUT], Outcome(0, Reason.TIMEOUT)),
        ([[20, 21], [0, 1], TIMEOUT, [1, 0], PASS, [1, 2], TIMEOUT], None),
    ],
)
def test_turns_without_a_word(moves, outcome):
    assert play(board(START), *moves).outcome == outcome


def test_turn_300_is_a_draw_unless_it_wins():
    long = replace(
        with_owners("""
            1 1 1 1 1
            . . . . .
            . . . . .
            1 . . . .
            . 0 0 0 0
        """),
        turns=tuple(Turn(ply % 2, f"word {ply}") for ply in range(299)),
    )
    assert play(long, [0, 1]).outcome == Outcome(None, Reason.LENGTH)
    assert play(long, [15, 20]).outcome == Outcome(1, Reason.BASE)


@pytest.mark.parametrize("seat", [0, 1])
def test_resigning_before_both_have_moved_aborts(seat):
    assert RULES.resign(play(board(START), PASS), seat).outcome == Outcome(None, Reason.ABORTED)
    both_moved = play(board(START), PASS, PASS)
    assert RULES.resign(both_moved, seat).outcome == Outcome(1 - seat, Reason.RESIGN)


@pytest.mark.parametrize(
    "raw",
    [
        None, [], {}, "pass", TIMEOUT, {"pass": False}, {"pass": 1}, {"word": "кот"},
        {"cells": "12"}, {"cells": [25]}, {"cells": [-1]}, {"cells": [True]}, {"cells": [1.0]},
        {"cells": [[1]]}, {"cells": [20, 21], "pass": True},
    ],
)  # fmt: skip
def test_other_shapes_are_bad_requests(raw):
    with pytest.raises(IllegalMove, match="bad_request"):
        RULES.read_move(raw)


def test_a_chosen_board_is_normalised_and_checked():
    assert read_board("Ё" * 25) == "е" * 25
    for text in ("а" * 24, "а" * 26, "а" * 24 + "z"):
        with pytest.raises(IllegalMove):
            read_board(text)


def test_replay_doesnt_ask_the_dictionary():
    state = replay(RULES, {"letters": board(START).letters}, [{"cells": [17, 23, 22]}])
    assert state.turns[0].word == "ттр"
