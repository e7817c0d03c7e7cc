"""The loop from real games back to the dealer, and the stock that it fills."""

from dataclasses import replace
from random import Random
from statistics import fmean
from unittest.mock import patch

import pytest
from django.core.cache import cache

from accounts.models import User
from benchmarks.quality.steering import run_site
from games.engines.slovoboy import dealer
from games.engines.slovoboy.dealing import steering
from games.engines.slovoboy.dealing.steering import DealtGame
from games.play import actions, tasks
from games.play.kinds import KINDS, balance, setups
from games.play.models import Deal, Game
from games.play.storage import stock
from tests.support.broker import take_tasks
from tests.support.games import BOARD, PASS, begin
from wordgames.celery import app

pytestmark = pytest.mark.django_db
PAGE = "/admin/records/fairness/"
DEALT = {"letters": BOARD, "lean": 0}


def resigned(one, other, loser=1, setup=DEALT):
    game = begin("slovoboy", one, other, setup=setup).id
    for ply, user in enumerate((one, other)):
        actions.move(game, user, ply, PASS)
    actions.resign(game, (one, other)[loser])
    return Game.objects.filter(pk=game)


@pytest.mark.parametrize("wins", [(10, 35, 60), (28, 40, 52), (30, 62, 94)])
def test_the_bias_settles_where_people_come_out_even(wins):
    pools = {bias: [1] * n + [-1] * (100 - n) for bias, n in zip((-0.4, 0, 0.4), wins, strict=True)}
    late = run_site(pools, 12_000, Random(1))[-5000:]
    assert fmean(game.result for game in late) == pytest.approx(0, abs=0.06)


def test_the_bias_waits_for_enough_games_and_has_a_limit():
    games = [DealtGame(1, 0)] * steering.ENOUGH
    assert (steering.bias_for(games[1:]), steering.bias_for(games)) == (0, -steering.MOST_BIAS)


def test_only_games_that_people_played_out_on_dealt_boards_count(vasya, petya):
    resigned(vasya, petya, setup={"letters": BOARD})
    resigned(vasya, petya).update(assisted=True)
    resigned(vasya, petya).update(reason="timeout")
    resigned(vasya, petya).get().seats.filter(number=1).update(user=None, level=3)
    resigned(vasya, bot := User.objects.create_user("Робот"))
    User.objects.filter(pk=bot.pk).update(is_bot=True)
    begin("slovoboy", vasya, petya)
    resigned(vasya, petya, loser=0, setup=DEALT | {"lean": 0.1})
    resigned(petya, vasya, setup=None)
    assert sorted(balance.latest_games()) == [DealtGame(-1, 0.1), DealtGame(1, 0)]
    with patch.object(balance, "MOST_OF_A_PAIR", 1):
        assert len(balance.latest_games()) == 1


def test_the_stock_is_dealt_with_the_bias_that_the_games_ask_for(vasya, petya):
    for loser in (1, 1, 0):
        resigned(vasya, petya, loser)
    cache.delete("bias")
    with patch.object(steering, "ENOUGH", 3), patch.object(dealer, "deal") as deal:
        deal.return_value = BOARD
        assert stock.add_one()
    cache.delete("bias")
    assert deal.call_args.args[2] == -0.333
    assert Deal.objects.get().setup == {"letters": BOARD, "lean": -0.333}


@pytest.mark.django_db(transaction=True)
def test_restocking_goes_on_at_once_until_the_stock_is_full():
    quick = replace(setups.BOARDS, carefully=setups.BOARDS.quickly, hastily=None)
    take_tasks("slow")
    turns = []
    with (
        patch.dict(KINDS, slovoboy=replace(KINDS["slovoboy"], dealer=quick)),
        patch.object(stock, "WANTED", 4),
    ):
        tasks.restock()
        while queued := take_tasks("slow"):
            [(name, arguments)] = queued
            turns += arguments
            app.tasks[name](*arguments)
    assert turns == [1, 0, 1, 0]
    assert Deal.objects.count() == 4


def test_a_low_stock_is_filled_with_half_the_work(db):
    with patch.object(stock, "WANTED", 4), patch.object(dealer, "deal", return_value=BOARD) as deal:
        while stock.add_one():
            pass
    full, half = (dealer.ROUNDS, dealer.STEPS), (dealer.ROUNDS // 2, dealer.STEPS // 2)
    assert [call.args[3:] for call in deal.call_args_list] == [half, half, full, full]


def test_the_admins_page_gives_the_score_with_its_interval(client, vasya, petya):
    client.force_login(User.objects.create_user("Редактор", is_staff=True))
    assert client.get(PAGE).status_code == 403
    client.force_login(User.objects.create_superuser("Админ"))
    assert PAGE in client.get("/admin/").text
    assert "too few games" in client.get(PAGE).text
    for loser in (1, 1, 1, 0):
        resigned(vasya, petya, loser)
    Deal.objects.create(kind="slovoboy", setup=DEALT)
    page = client.get(PAGE).text
    assert "75.0%" in page
    assert "24.4–100.0%" in page
    assert "4 of the 300 needed" in page
    assert BOARD not in page
