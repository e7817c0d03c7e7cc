from dataclasses import replace
from unittest.mock import patch

import pytest

from accounts.visitors import create_guest
from games.core import limits
from games.core.refusals import Refusal
from games.dictionary import actions as dictionary
from games.play import actions, rematches, starting
from games.play.kinds import KINDS, setups
from games.play.kinds.opponents import SLOVOBOY
from games.play.models import Deal, Game
from games.play.storage import stock
from games.play.storage.match import load
from games.play.terms import read_terms
from tests.support.games import BOARD, KOT, SECRET, known, play_out


def against_computer(user, **terms):
    return starting.start_alone(user, read_terms(user, "slovoboy", **terms), SLOVOBOY[0])[0]


@pytest.mark.parametrize(
    ("terms", "ranked"),
    [({}, True), ({"seat": 1}, True), ({"board": BOARD}, False), ({"turn_seconds": 5}, False)],
)
def test_only_standard_terms_count_on_a_leaderboard(vasya, terms, ranked):
    assert against_computer(vasya, **terms).game.ranked is ranked


def test_a_guests_game_doesnt_count(db):
    assert not against_computer(create_guest("")).game.ranked


def test_seats_are_drawn_by_lot_unless_chosen(vasya):
    def seats(**terms):
        return {against_computer(vasya, board=BOARD, **terms).seat_of(vasya.pk) for _ in range(30)}

    assert (seats(), seats(seat=0), seats(seat=1)) == ({0, 1}, {0}, {1})


def test_a_rematch_needs_both_swaps_seats_and_stays_rated(vasya, petya):
    old = play_out(vasya, petya).game
    assert rematches.offer_rematch(old.id, vasya) is None
    assert rematches.offer_rematch(old.id, vasya) is None
    new = load(rematches.offer_rematch(old.id, petya))
    assert rematches.offer_rematch(old.id, vasya) == new.game.id
    assert [seat.user for seat in new.seats] == [petya, vasya]
    assert new.game.rated
    assert load(old.id).game.version == old.version + 2
    assert Game.objects.count() == 2


def test_the_computer_always_agrees_to_a_rematch(vasya):
    game = known("bulls-duel", vasya, 3, turn_seconds=30)
    with pytest.raises(Refusal, match="not_over"):
        rematches.offer_rematch(game, vasya)
    actions.resign(game, vasya)
    new = load(rematches.offer_rematch(game, vasya))
    assert [seat.level for seat in new.seats] == [3, None]
    assert new.game.turn_seconds == 30


def test_unfinished_games_are_limited(vasya, settings):
    with patch.dict(limits.COUNTS, games=1):
        against_computer(vasya)
        with pytest.raises(Refusal, match="rate_limited"):
            against_computer(vasya)
        settings.RATE_LIMITS = False
        assert against_computer(vasya)


def test_each_stocked_board_is_dealt_once_and_an_empty_stock_stops_nobody(vasya):
    Deal.objects.create(kind="slovoboy", setup={"letters": BOARD})
    first, second = (against_computer(vasya).game.setup["letters"] for _ in range(2))
    assert first == BOARD != second
    assert len(second) == 25


def test_only_a_new_installation_gets_the_starter_boards(vasya):
    stock.seed()
    stocked = Deal.objects.count()
    assert stocked >= stock.WANTED
    stock.seed()
    assert Deal.objects.count() == stocked
    against_computer(vasya)
    Deal.objects.all().delete()
    stock.seed()
    assert not Deal.objects.exists()


def test_workers_refill_the_stock_up_to_its_size(db):
    dealer = replace(setups.BOARDS, carefully=setups.BOARDS.quickly, hastily=None)
    Deal.objects.bulk_create(Deal(kind="slovoboy", setup={}) for _ in range(stock.WANTED - 2))
    with patch.dict(KINDS, slovoboy=replace(KINDS["slovoboy"], dealer=dealer)):
        assert [stock.add_one() for _ in range(3)] == [True, True, False]
    assert Deal.objects.count() == stock.WANTED


def test_a_change_to_the_dictionary_never_reaches_back(vasya, petya):
    board, bulls = known("slovoboy", vasya, petya), known("bulls", vasya)
    actions.move(board, vasya, 0, KOT)
    dictionary.decide(None, ["кот"], "nouns", False)
    dictionary.decide(None, [SECRET], "guesses", False)
    assert load(board).view(0)["moves"][0]["word"] == "кот"
    assert actions.move(bulls, vasya, 0, {"word": SECRET}).game.reason == "solved"
    with pytest.raises(Refusal, match="not_a_word"):
        actions.move(known("slovoboy", vasya, petya), vasya, 0, KOT)
