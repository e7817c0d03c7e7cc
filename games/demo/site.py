"""Who the demo players are, and who plays what and when."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import accumulate, count, islice
from random import Random

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.db import connection, transaction
from django.db.models import Min, Q
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from accounts.names import name_key
from games.core import days
from games.demo.ledger import DURATION, Ledger, Sitter
from games.demo.pool import Pool
from games.leaderboards import actions as leaderboards
from games.play.bulls import daily
from games.play.kinds import KINDS, Kind
from games.play.models import DailyWord, Seat

PREFIX = "Демо-"
ANIMALS = (
    "Сова Лиса Бобр Выдра Рысь Енот Барсук Цапля Куница Филин "
    "Лось Белка Дрозд Морж Зубр Иволга Соболь Ласка Грач Тюлень"
)
HISTORY, DAILY_HISTORY = timedelta(days=60), timedelta(days=14)
# Each sort of game, and how many in a hundred are of it.
MIX = {
    ("slovoboy", "rated"): 30,
    ("slovoboy", "casual"): 5,
    ("slovoboy", "computer"): 15,
    ("bulls-duel", "rated"): 20,
    ("bulls-duel", "computer"): 3,
    ("bulls", "solo"): 27,
}
DAILY_SHARE, MISSED_DAYS, BEST_OF = 0.4, 0.08, 6


def has_real_players() -> bool:
    """Guests count. An admin who has never played doesn't, so that one can look at a demo."""
    players = User.objects.filter(Q(is_staff=False) | Q(pk__in=Seat.objects.values("user")))
    made_up = rf"^{PREFIX}({'|'.join(ANIMALS.split())})[0-9]*$"
    # Anybody may take such a name, but not without a password.
    return players.exclude(
        username__regex=made_up, password__startswith=UNUSABLE_PASSWORD_PREFIX, is_guest=False
    ).exists()


def fill(players: int, games: int, *, seed: int | None = None, progress: bool = False) -> None:
    rng = Random(seed)
    last = timezone.now() - DURATION
    with transaction.atomic():
        season = Season(_enrol(players, last - HISTORY), rng)
        for number in tqdm(range(games), unit="game", disable=None if progress else True):
            season.play(last - HISTORY * (1 - number / games))
        season.ledger.close()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # Its planner still takes the tables to be small.
    leaderboards.rebuild()


def _enrol(players: int, joined: datetime) -> list[int]:
    taken = set(User.objects.values_list("name_key", flat=True))
    names = (f"{PREFIX}{animal}{lap or ''}" for lap in count() for animal in ANIMALS.split())
    free = islice((name for name in names if name_key(name) not in taken), players)
    nobody_knows = make_password(None)
    users = (User(username=name, password=nobody_knows, date_joined=joined) for name in free)
    return [user.pk for user in User.objects.bulk_create(users, batch_size=2000)]


class Season:
    def __init__(self, user_ids: list[int], rng: Random) -> None:
        self.user_ids, self.rng = user_ids, rng
        self.pool, self.ledger = Pool(rng), Ledger()
        self.strength = {user_id: rng.gauss(1500, 180) for user_id in user_ids}
        # A few play a lot and most a little. The first player is the keenest.
        keenness = sorted((rng.lognormvariate(0, 1) for _player in user_ids), reverse=True)
        self.weights = list(accumulate(keenness))
        # On a site that has had days' words, earlier ones would renumber them.
        first_day = DailyWord.objects.aggregate(first=Min("day"))["first"] or date.min
        self.days = max(first_day, days.today() - DAILY_HISTORY), days.today() - days.ONE_DAY
        self.day = date.min
        self.yet_to_try: Iterator[int] = iter(())

    def play(self, at: datetime) -> None:
        if self._attempt_day(at):
            return
        [(name, mode)] = self.rng.choices(list(MIX), list(MIX.values()))
        kind, user_id = KINDS[name], self._somebody()
        if mode == "solo":
            self.ledger.add(self.pool.take(kind), [Sitter(user_id)], at)
        elif mode == "computer":
            rival = Sitter(
                level=self.rng.choice([each.level for each in kind.opponents if each.level])
            )
            self._match(kind, Sitter(user_id), rival, at, rated=False)
        else:
            while (rival_id := self._somebody()) == user_id:
                pass
            self._match(kind, Sitter(user_id), Sitter(rival_id), at, rated=mode == "rated")

    def _somebody(self) -> int:
        return self.rng.choices(self.user_ids, cum_weights=self.weights)[0]

    def _match(self, kind: Kind, one: Sitter, other: Sitter, at: datetime, *, rated: bool) -> None:
        """Whoever wins the draw, by Elo's odds, gets the seat that wins the script."""
        script = self.pool.take(kind)
        lead = self._strength_of(one) - self._strength_of(other)
        one_wins = self.rng.random() < 1 / (1 + 10 ** (-lead / 400))
        sitters = [one, other] if one_wins == (script.outcome.winner == 0) else [other, one]
        self.ledger.add(script, sitters, at, rated=rated)

    def _strength_of(self, sitter: Sitter) -> float:
        return self.strength[sitter.user_id] if sitter.user_id else 900 + 250 * (sitter.level or 0)

    def _attempt_day(self, at: datetime) -> bool:
        """The keenest players come first each day. The very first misses none and plays well, so
        that somebody has a streak."""
        day = timezone.localdate(at)
        if not self.days[0] <= day <= self.days[1]:
            return False
        if day != self.day:
            self.day, self.setup = day, daily.setup_of(day)
            user_id, *others = self.user_ids
            self.yet_to_try = (each for each in others if self.rng.random() > MISSED_DAYS)
            tries = [self.pool.take(KINDS["bulls"], self.setup) for _try in range(BEST_OF)]
            script = min(tries, key=lambda each: (each.outcome.winner is None, each.turns))
        elif self.rng.random() < DAILY_SHARE and (user_id := next(self.yet_to_try, 0)):
            script = self.pool.take(KINDS["bulls"], self.setup)
        else:
            return False
        self.ledger.add(script, [Sitter(user_id)], at, day=day)
        return True
