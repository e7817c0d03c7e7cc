"""Times the main pages on a large site and on one a tenth of its size, on PostgreSQL.

python -m benchmarks.speed.pages [--players 100000] [--games 1000000]

Fails if a page takes over twice as long on the large site.
"""

import argparse
import sys
import time
from datetime import timedelta
from random import Random

from benchmarks.speed.two_sites import compare, page

LIMIT = 2.0


def crowd_lobby(players):
    """One player in 100 is online; of those, two in five are playing and one in ten is waiting."""
    from accounts.models import User
    from games.lobby import actions
    from games.lobby.models import LOBBY
    from games.play import starting
    from games.play.kinds import KINDS
    from games.play.terms import Terms
    from games.realtime import presence

    online = Random(1).sample(list(User.objects.order_by("pk")), max(players // 100, 10))
    terms = Terms(KINDS["bulls-duel"], 90)
    for start in range(0, len(online) - 9, 10):
        starting.start(terms, online[start : start + 2])
        starting.start(terms, online[start + 2 : start + 4])
        actions.challenge(online[start + 4], terms)
    places = {(user.pk, topic) for user in online for topic in (presence.SITE, LOBBY)}
    presence.renew(places, timedelta(days=1))


def choose_pages():
    from django.db.models import Count

    from accounts.models import User
    from games.leaderboards.models import BEST_FIRST, Standing
    from games.lobby.queries import notices, overview
    from games.records import history

    def board_for_last(board):
        rows = Standing.objects.filter(board=board).order_by(*BEST_FIRST)
        return page(rows.last().user, f"/leaderboards/{board}"), f"{rows.count()} rows"

    users = User.objects.order_by("pk")  # The keenest first.
    keenest, regular, reader = users[0], users[users.count() // 100], users[1]
    seats = list(keenest.seats.order_by("pk").values_list("pk", flat=True))
    longest = Standing.objects.values_list("board").annotate(n=Count("pk")).order_by("-n")[0][0]
    last_page = f"/players/{keenest.name}/games?before={seats[history.PAGE]}"
    return {
        "lobby page": (page(regular, "/lobby"), ""),
        "lobby queries": (
            lambda: (overview.everybodys(), overview.own({regular}), notices.offers({regular.pk})),
            f"{len(overview.everybodys()['challenges'])} challenges",
        ),
        "rating board, for its last player": board_for_last("slovoboy"),
        "longest board, for its last player": board_for_last(longest),
        "profile, top 1% by games": (
            page(reader, f"/players/{regular.name}"),
            f"{regular.seats.count()} games",
        ),
        "profile, the keenest player": (
            page(reader, f"/players/{keenest.name}"),
            f"{len(seats)} games",
        ),
        "last page of their history": (
            page(reader, last_page),
            f"page {len(seats) // history.PAGE}",
        ),
    }


def prepare_pages(players, games):
    from django.core.management import call_command

    started = time.monotonic()
    call_command("demo", players=players, games=games, seed=1, verbosity=0)
    print(f"{players} players and {games} games made in {time.monotonic() - started:.0f} s")
    crowd_lobby(players)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--games", type=int, default=1_000_000)
    size = parser.parse_args()
    return int(compare(size.players, size.games, prepare_pages, choose_pages) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
