"""The things that are compared. Import this once Django has the cluster's settings."""

import json
import os
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random

from django.db import connection

from benchmarks.speed.load import bare
from benchmarks.speed.load.clients import Table
from benchmarks.speed.measuring import cpu_seconds
from games.dictionary import lexicon
from games.engines.slovoboy import dealer, player
from games.play.kinds import KINDS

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
            moves.append(player.choose_move(view, seat, 4, words.lists, rng))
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


# Run by the site's own code, which may be another release's.
_STOCK = """
from games.play.models import Deal
Deal.objects.bulk_create(Deal(kind="slovoboy", setup={"letters": "%s"}) for _ in range(300))
"""
_SEAT = """
import json, secrets
from django.db import transaction
from accounts import tokens
from accounts.models import Token, User
from games.play import starting
from games.play.kinds import KINDS
from games.play.models import Game
from games.play.terms import Terms
made = []
with transaction.atomic():
    for letters, moves in json.load(open("tables.json")):
        pair = User.objects.bulk_create([User(username=secrets.token_hex(8)) for _ in "12"])
        keys = [secrets.token_hex() for _ in pair]
        Token.objects.bulk_create(
            Token(user=user, digest=tokens.digest_of(key)) for user, key in zip(pair, keys)
        )
        terms = Terms(KINDS["slovoboy"], turn_seconds=900, rated=True, setup={"letters": letters})
        game = starting.start(terms, pair).game
        Game.objects.filter(pk=game.pk).update(moves=moves, turn=len(moves) % 2)
        made.append([game.pk, keys])
print(json.dumps(made))
"""


class Site(Side):
    def __init__(self, cluster, name="site"):
        super().__init__(cluster.webs)
        self.cluster, self.name = cluster, name
        # A full stock, or the slow worker would spend the first minutes dealing.
        self._run(_STOCK % scripts()[0][0])

    def _run(self, code):
        return self.cluster.run("wordgames", "shell", "-v0", "-c", f"exec({code!r}, {{}})")

    def tables(self, count, moves_left=None):
        """Rated games between new players, from the start or with so many moves to go."""
        chosen = list(islice(cycle(scripts()), count))
        begun = [(letters, moves[: -moves_left if moves_left else 0]) for letters, moves in chosen]
        (self.cluster.folder / "tables.json").write_text(json.dumps(begun))
        made = zip(json.loads(self._run(_SEAT)), chosen, begun, strict=True)
        return [Table(pk, keys, script, len(moves)) for (pk, keys), (_, script), (_, moves) in made]

    def check_stored(self, tables):
        query = "SELECT id, moves FROM play_game WHERE id = ANY(%s)"
        stored = dict(self.cluster.sql(query, [table.id for table in tables]))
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
