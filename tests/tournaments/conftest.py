import pytest

from games.play import tasks as play
from games.play.storage.match import load
from games.tournaments import tasks
from tests.support.games import Caller
from tests.support.played import MISSES, member, move


class Held:
    """A tournament, through the API."""

    def __init__(self, author, **terms):
        self.author = author
        made = Caller(author).post("/tournaments", {"name": "Кубок", "kind": "bulls-duel", **terms})
        assert made.status_code == 201, made.json()
        self.id = made.json()["id"]
        self.path = f"/tournaments/{self.id}"

    def do(self, action, *users):
        """The last answer."""
        return [Caller(user).post(f"{self.path}/{action}") for user in users or [self.author]][-1]

    def seen(self, user=None):
        return Caller(user or self.author).get(self.path).json()

    def game_of(self, user):
        game = self.seen(user)["game"]
        return game and load(game)

    def table(self):
        return [(each["rank"], each["name"], each["points"]) for each in self.seen()["standings"]]


def win(match, user, after=0):
    """That player alone finds the secret, after some misses; or both do, if None."""
    game, misses = match.game, iter(MISSES)
    for round_number in range(after + 1):
        miss = next(misses)
        for seat in match.seats:
            finds = round_number == after and user in (None, seat.user)
            move(game, word=game.setup["secret"] if finds else miss)


@pytest.fixture
def time(db, time):
    def advance(seconds=0, **options):
        time(seconds, **options)
        play.sweep()
        tasks.attend()

    return advance


@pytest.fixture
def players(db):
    return [member(name) for name in ("Аня", "Боря", "Вера", "Гоша", "Даша")]
