from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from accounts.visitors import create_guest
from games.demo.site import DAILY_HISTORY, fill
from games.dictionary import lexicon
from games.leaderboards.boards import BOARDS
from games.leaderboards.models import Standing
from games.play.finishing import recompute_ratings
from games.play.models import Game, Seat
from games.play.storage.match import load
from games.ratings.models import Rating
from tests.support.games import begin


def ratings():
    return (
        set(Rating.objects.values_list("user", "kind", "rating", "deviation", "games")),
        set(Seat.objects.values_list("pk", "rating", "rating_change")),
    )


def test_the_demo_is_a_site_that_could_have_been_played(db, client):
    fill(6, 300, seed=1)
    assert (User.objects.count(), Game.objects.count()) == (6, 300)
    for user in User.objects.all():
        assert user.name.startswith("Демо-")
        assert not user.has_usable_password()
    assert set(Standing.objects.values_list("board", flat=True)) == set(BOARDS)
    assert client.get("/players/Демо-Сова").status_code == 200

    words = lexicon.current()
    for game in Game.objects.all():
        match = load(game.id)
        outcome = match.rules.outcome(match.state)
        assert (outcome.winner, outcome.reason) == (game.winner, game.reason)
        is_word = words.is_noun if game.kind == "slovoboy" else words.is_guess
        assert all(map(is_word, match.rules.words(match.view(0))))

    as_written = ratings()
    recompute_ratings()
    assert ratings() == as_written


@pytest.mark.parametrize("seed", range(3))
def test_the_keenest_player_has_a_streak_whatever_the_seed(db, seed):
    fill(2, 130, seed=seed)
    keenest = User.objects.earliest("pk")
    assert Standing.objects.get(board="streaks", user=keenest).value == DAILY_HISTORY.days


def test_one_player_is_too_few():
    with pytest.raises(CommandError, match="at least 2 players"):
        call_command("demo", players=1)


@pytest.fixture
def demo(db, monkeypatch):
    """The tests' database is prepared already."""
    monkeypatch.setattr("games.demo.management.commands.demo.call_command", Mock())
    return lambda: call_command("demo", players=2, games=3, verbosity=0)


@pytest.mark.parametrize(
    "arrive",
    [
        lambda: User.objects.create_user("Вася"),
        lambda: create_guest(""),
        lambda: User.objects.create_user("Демо-Сова", password="correct horse"),
        lambda: begin("bulls", User.objects.create_superuser("Хозяйка")),
    ],
    ids=["player", "guest", "namesake", "admin who plays"],
)
def test_a_site_with_a_real_player_is_refused(demo, arrive):
    arrive()
    with pytest.raises(CommandError, match="has real players"):
        demo()
    assert User.objects.count() == 1


def test_an_admin_and_an_earlier_demo_are_no_real_players(demo):
    User.objects.create_superuser("Хозяйка")
    demo()
    demo()
    assert (User.objects.count(), Game.objects.count()) == (5, 6)
