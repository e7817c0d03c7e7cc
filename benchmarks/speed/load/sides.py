"""The two things that are compared. Import this once Django has the cluster's settings."""

import os
import secrets
from functools import cache
from pathlib import Path
from random import Random

from django.db import connection, transaction

from accounts import tokens
from accounts.models import Token, User
from benchmarks.speed.load import bare
from benchmarks.speed.load.clients import Table
from benchmarks.speed.measuring import cpu_seconds
from games.dictionary import lexicon
from games.engines.slovoboy import dealer, player
from games.play import starting
from games.play.kinds import KINDS
from games.play.models import Deal, Game
from games.play.storage import stock
from games.play.terms import Terms

KIND = KINDS["slovoboy"]
SCRIPTS = 20
PLIES = range(20, 46)


@cache
def scripts():
    """Boards, each with a whole game of the usual length between two computer players."""
    words, rules, rng, found = lexicon.current(), KIND.rules, Random(1), []
    for letters in dealer.starter_boards():
        state, moves = rules.start({"letters": letters}), []
        while (seat := rules.turn(state)) is not None:
            view = rules.view(state, seat)
            moves.append(player.choose_move(view, seat, 2, words.lists, rng))
            state = rules.play(state, moves[-1], words.is_noun)
        if len(moves) in PLIES:
            found.append((letters, moves))
        if len(found) == SCRIPTS:
            break
    return found


class Side:
    def __init__(self, webs):
        self.webs = webs
        self.urls = [web.url for web in webs]

    def memory(self):
        """The Daphnes' resident bytes."""
        stats = (Path(f"/proc/{web.child.pid}/statm").read_text().split() for web in self.webs)
        return sum(int(stat[1]) for stat in stats) * os.sysconf("SC_PAGE_SIZE")

    def cpu_seconds(self, webs=None):
        return cpu_seconds(web.child.pid for web in webs or self.webs)


class Site(Side):
    name = "wordgames"

    def __init__(self, cluster):
        super().__init__(cluster.webs)
        # A full stock, or the slow worker would spend the first minutes dealing.
        setup = {"letters": scripts()[0][0]}
        Deal.objects.bulk_create(Deal(kind=KIND.name, setup=setup) for _ in range(stock.WANTED))

    @transaction.atomic
    def tables(self, count, moves_left=None):
        """Rated games between new players, from the start or with so many moves to go."""
        names = (secrets.token_hex(8) for _ in range(2 * count))
        users = User.objects.bulk_create(User(username=name) for name in names)
        keys = {user: secrets.token_hex() for user in users}
        Token.objects.bulk_create(Token(user=u, digest=tokens.digest_of(keys[u])) for u in users)
        made = []
        for number in range(count):
            letters, script = scripts()[number % len(scripts())]
            pair = users[2 * number : 2 * number + 2]
            terms = Terms(KIND, turn_seconds=900, rated=True, setup={"letters": letters})
            game = starting.start(terms, pair).game
            ply = max(len(script) - moves_left, 0) if moves_left else 0
            Game.objects.filter(pk=game.pk).update(moves=script[:ply], turn=ply % 2)
            made.append(Table(game.pk, [keys[user] for user in pair], script, ply))
        return made

    def check_stored(self, tables):
        stored = dict(Game.objects.filter(pk__in=[t.id for t in tables]).values_list("pk", "moves"))
        assert stored == {table.id: table.script[: table.ply] for table in tables}


class Bare(Side):
    name = "bare"

    def __init__(self, cluster):
        with connection.schema_editor() as editor:
            editor.create_model(bare.Game)
            editor.create_model(bare.Move)
        application = "benchmarks.speed.load.bare:application"
        super().__init__([cluster.daphne(f"bare-{n}", application).start() for n in range(2)])

    def tables(self, count, moves_left=None):
        games = bare.Game.objects.bulk_create(bare.Game() for _ in range(count))
        return [
            Table(game.pk, ["", ""], scripts()[number % len(scripts())][1][:moves_left])
            for number, game in enumerate(games)
        ]

    def check_stored(self, tables):
        stored = bare.Move.objects.filter(game__in=[table.id for table in tables]).count()
        assert stored == sum(table.ply for table in tables)
