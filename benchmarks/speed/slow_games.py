"""What open slow games cost everybody else: 100,000 of them beside a tenth, on PostgreSQL.

python -m benchmarks.speed.slow_games [--games 100000]

Every player has ten, each with its notification and its reminder. Fails past a ratio of 1.2.
"""

import argparse
import sys
from datetime import timedelta
from itertools import cycle

from benchmarks.speed.measuring import MISSES, SECRET
from benchmarks.speed.two_sites import compare, page

LIMIT, GAMES_EACH = 1.2, 10


def open_games(players, games):
    from django.utils import timezone

    from accounts.models import User
    from games.demo import bulk_insert
    from games.notifications.models import Notification, Reminder
    from games.play import starting
    from games.play.kinds import KINDS
    from games.play.models import Game, Seat
    from games.play.terms import Terms

    users = User.objects.bulk_create(User(username=f"Игрок-{number}-") for number in range(players))
    terms, now = Terms(KINDS["bulls-duel"], 3 * 86_400), timezone.now()
    rows = {Game: [], Seat: [], Notification: [], Reminder: []}
    for number in range(games):
        mover, other = users[number % players], users[(number + 1 + number // players) % players]
        game, seats = starting.lay_out(terms, [mover, other], now)
        game.setup, game.turn = {"secret": SECRET}, 0
        game.deadline = game.due_at = now + timedelta(days=1 + 2 * number / games)
        about = {"user": mover, "actor": other, "url": game.get_absolute_url()}
        rows[Game].append(game)
        rows[Seat] += seats
        rows[Notification].append(Notification(kind="your_turn", made_at=now, **about))
        rows[Reminder].append(Reminder(kind="turn_ending", due_at=game.due_at, **about))
    for model, unsaved in rows.items():
        bulk_insert.insert(model, [bulk_insert.row_of(each) for each in unsaved])


def choose():
    from accounts.models import User
    from games.notifications import tasks as sending
    from games.play import actions, starting, tasks
    from games.play.kinds import KINDS
    from games.play.terms import Terms

    reader, *pair = User.objects.order_by("pk")[:3]

    def sweep():
        for task in (tasks.sweep, sending.remind, sending.push, sending.mail):
            task()

    def moves(turn_seconds):
        terms = Terms(KINDS["bulls-duel"], turn_seconds, setup={"secret": SECRET})
        ids = [starting.start(terms, pair).game.id for _game in range(40)]
        turns = cycle((game, ply) for ply in range(2 * len(MISSES)) for game in ids)

        def move():
            game, ply = next(turns)
            actions.move(game, pair[ply % 2], ply, {"word": MISSES[ply // 2]})

        return move

    timed = {
        "home page": page(reader, "/"),
        "lobby page": page(reader, "/lobby"),
        "the sweep, reminders, push and mail": sweep,
        "a move in a slow game": moves(86_400),
        "a move in a live game": moves(3000),
    }
    return {title: (work, "") for title, work in timed.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000)
    games = parser.parse_args().games
    return int(compare(2 * games // GAMES_EACH, games, open_games, choose) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
