import json
from datetime import timedelta
from io import StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import visitors
from accounts.models import User
from games.account_management.actions import guests
from games.dictionary import lexicon
from games.dictionary.models import Decision, Revision
from games.engines.puzzles.judging import judge
from games.play import actions as play
from games.puzzles import stock, tasks
from games.puzzles.models import Attempt, Puzzle
from tests.support import checker
from tests.support.games import Caller, begin, later
from tests.support.puzzles import shipped, stocked

pytestmark = pytest.mark.django_db
GOALS = ["save", "win-in-two", "deduce"]


@pytest.fixture
def solver(vasya):
    return Caller(vasya)


def solution_of(puzzle):
    return judge(puzzle.task, [], lexicon.current().lists).solution


def attempt(caller, puzzle, *moves):
    return caller.post(f"/puzzles/{puzzle.id}/tries", {"moves": moves})


def ban(word):
    Decision.objects.create(word=word, spelling=word, list_name="nouns", allowed=False)
    Revision.objects.all().delete()
    Revision.objects.create(stamp=uuid4())
    lexicon.forget()


def test_a_rare_word_or_the_same_word_on_other_cells_solves_it_too(solver, lists):
    kinds = set()
    for index in range(20):
        puzzle = stocked("save", index)
        board = checker.Board(*puzzle.task, lists.nouns, lists.rude)
        [shown] = solution_of(puzzle)
        others = {
            "rare": next(board.right_moves(board.nouns - board.common), None),
            "other cells": next(
                (m for m in board.right_moves({board.word(shown)}) if m[1] != shown["cells"]), None
            ),
        }
        for kind, move in others.items():
            if move:
                assert attempt(solver, puzzle, {"cells": move[1]}).json()["verdict"] == "solved"
                kinds.add(kind)
        if len(kinds) == 2:
            break
    assert kinds == {"rare", "other cells"}


def test_a_win_in_two_is_answered_the_same_way_and_rated_only_at_its_end(solver):
    puzzle = stocked("win-in-two")
    first, last = solution_of(puzzle)
    begun = attempt(solver, puzzle, first).json()
    assert (begun["verdict"], begun["solution"], begun["line"]) == ("continue", None, None)
    assert begun["reply"] and attempt(solver, puzzle, first).json() == begun
    assert attempt(solver, puzzle, first, first).json()["error"]["code"] in (
        "already_played",
        "locked_cell",
    )
    assert not Attempt.objects.exists()
    ended = attempt(solver, puzzle, first, last).json()
    assert (ended["verdict"], ended["reply"], ended["solution"]) == ("solved", None, [first, last])
    assert attempt(solver, puzzle, first, {"pass": True}).json()["verdict"] == "failed"


@pytest.mark.parametrize("goal", GOALS)
def test_solving_again_moves_the_rating_once(solver, goal):
    puzzle = stocked(goal)
    first, again = (attempt(solver, puzzle, *solution_of(puzzle)).json() for _ in range(2))
    assert first["player"]["change"] > 0
    assert again["player"] == first["player"] | {"change": None}
    assert solver.get("/me/puzzles").json()["history"] == [first["player"]["rating"]]


def test_a_wrong_guess_is_shown_the_clues_that_it_does_not_fit(solver, lists):
    puzzle = stocked("deduce")
    clues = puzzle.view["guesses"]
    word = next(w for w in checker.fitting(clues[1:], lists.nouns) if not checker.fits(w, clues[0]))
    answer = attempt(solver, puzzle, {"word": word}).json()
    assert (answer["verdict"], answer["reply"]) == ("failed", None)
    assert [misfit["index"] for misfit in answer["misfits"]] == [0]
    assert answer["solution"] == [{"word": checker.fitting(clues, lists.nouns)[0]}]
    assert answer["player"]["change"] < 0


def test_a_refused_move_is_no_try(solver):
    save, deduce = stocked("save"), stocked("deduce")
    own = save.view["owners"].index(str(save.seat))
    for puzzle, moves, status, code in [
        (deduce, [{"word": "абвгд"}], 422, "not_a_word"),
        (deduce, [{"word": "кот"}], 422, "wrong_length"),
        (deduce, [{"word": deduce.view["guesses"][0]["word"]}], 422, "already_played"),
        (save, [{"cells": [own, own]}], 422, "repeated_cell"),
        (save, [{"cells": [own]}], 422, "too_short"),
        (save, [{"word": "ручка"}], 400, "bad_request"),
        (save, [{"pass": True}] * 2, 400, "bad_request"),
        (save, [], 400, "bad_request"),
    ]:
        response = attempt(solver, puzzle, *moves)
        assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("goal", GOALS)
def test_the_answer_is_not_in_the_page_the_api_the_id_or_the_row(client, solver, goal):
    puzzle = stocked(goal, 100)
    move = solution_of(puzzle)[0]
    word = move.get("word") or "".join(puzzle.view["letters"][cell] for cell in move["cells"])
    shown = solver.get(f"/puzzles/{puzzle.id}").json()
    page = client.get(f"/puzzles/{puzzle.id}", headers={"Accept-Language": "en"}).text
    row = Puzzle.objects.values().get()
    for text in (json.dumps(shown), page, json.dumps(row)):
        assert f'"{word}"' not in text and json.dumps(word) not in text
    assert set(shown["view"]) in ({"letters", "owners", "played"}, {"guesses"})
    assert Puzzle.of(shipped(goal)[100], "").id != puzzle.id


def test_a_guests_puzzles_do_not_come_again_after_signing_in(vasya, solver):
    both, guests_own, new = (stocked("deduce", index) for index in range(3))
    guest = visitors.create_guest("")
    Caller(guest).post(f"/puzzles/{both.id}/resign")
    attempt(Caller(guest), guests_own, *solution_of(guests_own))
    attempt(solver, both, *solution_of(both))
    guests.merge(guest, vasya)
    assert solver.get("/puzzles/next?goal=deduce").json()["id"] == new.id
    first, second = Attempt.objects.filter(user=vasya).order_by("id")
    assert (first.puzzle, first.solved, second.before) == (both, False, first.after)


def test_a_guest_who_only_solves_puzzles_is_not_forgotten():
    guest, puzzle = visitors.create_guest(""), stocked("deduce")
    User.objects.update(date_joined=timezone.now() - timedelta(days=100))
    Caller(guest).post(f"/puzzles/{puzzle.id}/resign")
    assert guests.forget_idle() == 0


def test_a_newcomer_starts_each_goal_with_five_easy_ones_and_goes_on_near_their_rating(solver):
    stock.seed()
    assert min(stock.counts().values()) >= 300
    for goal in GOALS:
        for _ in range(5):
            puzzle = Puzzle.objects.get(pk=solver.get(f"/puzzles/next?goal={goal}").json()["id"])
            assert puzzle.rating < stock.EASIEST_MINED
            own = attempt(solver, puzzle, *solution_of(puzzle)).json()["player"]["rating"]
        assert abs(solver.get(f"/puzzles/next?goal={goal}").json()["rating"] - own) < 50


def test_the_first_deductions_are_a_letter_away_from_a_clue():
    for found in shipped("deduce")[:10]:
        clues = found.task.view["guesses"]
        assert (max(c["bulls"] for c in clues), sum(c["cows"] for c in clues)) == (4, 0)


def test_a_site_with_puzzles_gains_the_shipped_ones_that_it_lacks():
    retired = stocked("deduce")
    stock.retire(retired)
    stock.seed()
    assert stock.counts()["deduce"] == len(shipped("deduce")) - 1


def test_whoever_has_tried_them_all_is_told_so(solver, client, vasya):
    solver.post(f"/puzzles/{stocked('save').id}/resign")
    assert solver.get("/puzzles/next?goal=save").status_code == 404
    assert solver.get("/puzzles/next?goal=mate").status_code == 400
    client.force_login(vasya)
    assert client.get("/puzzles/next?goal=save").url == "/puzzles"


@pytest.mark.parametrize("kind", ["slovoboy", "bulls"])
def test_the_days_puzzle_is_everyones_and_the_puzzles_page_knows_it_is_done(
    solver, client, vasya, kind
):
    stock.seed()
    today = solver.get(f"/puzzles/daily?kind={kind}").json()
    assert Caller().get(f"/puzzles/daily?kind={kind}").json() == today
    puzzle = Puzzle.objects.get(pk=today["id"])
    attempt(solver, puzzle, *solution_of(puzzle))
    client.force_login(vasya)
    assert f'daily/{kind}" data-state="solved"' in client.get("/puzzles").text
    with later(days=1):
        assert f'daily/{kind}" data-state="new"' in client.get("/puzzles").text
        assert solver.get(f"/puzzles/daily?kind={kind}").json()["id"] != today["id"]
    assert "<polyline" in client.get("/players/Вася").text


def test_a_puzzle_that_the_dictionary_spoils_is_retired(solver):
    spoilt, tried, whole = (stocked("deduce", index) for index in (0, 3, 5))
    for word in [solution_of(puzzle)[0]["word"] for puzzle in (spoilt, tried)]:
        ban(word)
    assert attempt(solver, tried, {"word": "щенок"}).status_code == 404
    assert solver.get("/puzzles/next").json()["id"] == whole.id
    assert solver.get(f"/puzzles/{spoilt.id}").status_code == 404
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(("public", "index"), [(True, 100), (False, 100), (True, 0)])
def test_the_worker_finds_puzzles_in_public_games_but_none_of_the_easiest(
    vasya, monkeypatch, lists, public, index
):
    monkeypatch.setattr(stock, "mine_once", lambda: 0)
    monkeypatch.setattr("games.thinking.jobs._lanes", {})
    clues = shipped("deduce")[index].task.view["guesses"]
    [secret] = checker.fitting(clues, lists.nouns)
    game = begin("bulls", vasya, setup={"secret": secret}, public=public)
    for ply, word in enumerate([*(clue["word"] for clue in clues), secret]):
        play.move(game.id, vasya, ply, {"word": word})
    with later(minutes=1):
        tasks.tend()
        tasks.tend()
    assert [puzzle.view["guesses"] for puzzle in Puzzle.objects.all()] == [clues] * (
        public and index > 0
    )


def test_the_command_adds_as_many_as_it_is_asked_for():
    stock.seed()
    before = Puzzle.objects.count()
    call_command("puzzles", "mine", "--count", "2", stdout=StringIO())
    assert Puzzle.objects.count() == before + 2
