import json
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import fmean

from games.engines.slovoboy import review as module
from games.engines.slovoboy.dealer import starter_boards
from games.engines.slovoboy.player import choose_move
from games.engines.slovoboy.review import review
from games.rules.base import TIMEOUT
from tests.engines.slovoboy.support import RULES, after, only, spelled

START = RULES.start({"letters": "бусын желиг пярьш зкотв дмачй".replace(" ", "")})
WORDS = ("кот", "сын", "порт", "ус", "лик", "бусы", "лес", "уж", "сок")


def entries(state, lists):
    return review(RULES.view(state, None), lists)["moves"]


def test_every_suggestion_is_legal_polite_and_truly_labelled(lists):
    states, rng = [RULES.start({"letters": starter_boards()[0]})], Random(1)
    while (seat := RULES.turn(states[-1])) is not None:
        move = choose_move(RULES.view(states[-1], seat), seat, (3, 1)[seat], lists, rng)
        states.append(RULES.play(states[-1], move, lambda _: True))

    moves = json.loads(json.dumps(entries(states[-1], lists)))

    assert [(m["seat"], m["word"]) for m in moves] == [turn[:2] for turn in states[-1].turns]
    assert all(-1 < move["advantage"] < 1 for move in moves[:-1])
    assert moves[-1]["advantage"] == (1, -1)[states[-1].outcome.winner]
    assert any(move["better"] for move in moves)
    polite = set(lists.nouns) - lists.rude
    for state, move in zip(states, moves, strict=False):
        if better := move["better"]:
            RULES.play(state, {"cells": better["cells"]}, polite.__contains__)
            assert spelled(state, better) == better["word"]
            assert better["common"] == (better["word"] in lists.nouns[: module.COMMON])
        else:
            assert move["verdict"] is None


def test_the_graph_does_not_favour_whoever_is_to_move(lists, monkeypatch):
    """Two players who take the review's own advice have no slips to make it zigzag."""
    monkeypatch.setattr(module, "SECONDS", 600)
    few = replace(lists, nouns=lists.nouns[:1500])
    swings = []
    for letters in starter_boards()[:3]:
        state = RULES.start({"letters": letters})
        for ply in range(10):
            moves = entries(RULES.play(state, {"pass": True}, bool), few)
            state = RULES.play(state, {"cells": moves[ply]["better"]["cells"]}, bool)
        graph = [move["advantage"] for move in entries(state, few)]
        swings += [(b - a) * (-1) ** ply for ply, (a, b) in enumerate(pairwise(graph))]

    assert abs(fmean(swings)) < 0.06


def test_a_missed_win_is_marked_with_a_common_word_that_wins(lists):
    before = after(START, *WORDS[:-1])
    missed = entries(RULES.resign(after(before, None), 1), lists)[-1]

    assert (missed["verdict"], missed["better"]["common"]) == ("missed_win", True)
    assert RULES.play(before, {"cells": missed["better"]["cells"]}, bool).outcome.winner == 0


def test_leaving_the_base_open_is_a_mistake_even_in_a_lost_game():
    moves = entries(after(START, *WORDS), only(*WORDS, "бес"))
    assert moves[-2]["verdict"] in ("mistake", "blunder")
    assert moves[-2]["better"]["word"] == "бес"
    assert (moves[-1]["verdict"], moves[-1]["better"]) == (None, None)


def test_a_rare_word_is_shown_but_not_held_against_the_player(monkeypatch):
    monkeypatch.setattr(module, "COMMON", len(WORDS))
    defence = entries(after(START, *WORDS), only(*WORDS, "бес"))[-2]
    assert defence["verdict"] is None
    assert (defence["better"]["word"], defence["better"]["common"]) == ("бес", False)


def test_passes_timeouts_and_words_that_have_left_the_lists_are_reviewed(lists):
    state = RULES.play(after(START, "кот", "сын", None), TIMEOUT, bool)
    banned = replace(lists, nouns=tuple(word for word in lists.nouns[:3000] if word != "кот"))
    moves = entries(RULES.resign(state, 0), banned)
    assert [move["word"] for move in moves] == ["кот", "сын", None, None]
    assert moves[2]["better"]


def test_with_no_time_every_turn_still_has_its_advantage_and_missed_wins(lists, monkeypatch):
    monkeypatch.setattr(module, "SECONDS", -1)
    moves = entries(after(START, *WORDS[:-1], None), lists)
    assert len(moves) == len(WORDS)
    assert moves[-2]["advantage"] > 0
    assert moves[-1]["verdict"] == "missed_win"


def test_a_game_without_turns_has_an_empty_review(lists):
    assert entries(RULES.resign(START, 0), lists) == []


def test_a_timeout_is_no_slip_though_a_pass_in_its_place_is(lists):
    before = after(START, *WORDS[:-1])
    passed, timed_out = (
        entries(RULES.play(before, move, bool), lists)[-1] for move in ({"pass": True}, TIMEOUT)
    )
    assert (passed["verdict"], timed_out["verdict"]) == ("missed_win", None)
    assert timed_out["better"] == passed["better"]


def test_an_obscure_word_is_suggested_neither_to_defend_nor_to_win(monkeypatch):
    monkeypatch.setattr(module, "COMMON", len(WORDS) - 1)
    monkeypatch.setattr(module, "EXPECTED", len(WORDS) - 1)
    moves = entries(after(START, *WORDS[:-1], None), only(*WORDS, "бес"))
    assert not {move["better"]["word"] for move in moves if move["better"]} & {"сок", "бес"}


def test_a_noun_that_looks_like_an_adjective_is_not_advised():
    state = RULES.start({"letters": "бусын желгп ярьзк шниев домач".replace(" ", "")})
    state = RULES.play(state, {"pass": True}, bool)
    assert entries(state, only("домашние", "шина"))[0]["better"]["word"] == "шина"
