"""How a guest ends: by joining an account, or by staying away."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import signals
from accounts.models import User
from games.account_management.actions.locking import lock_with_games
from games.clubs.models import Club, Member
from games.downtime import uptime
from games.play.models import Game, Seat
from games.puzzles.models import Attempt
from games.realtime.socket import dismiss_player

KEPT_WITH_GAMES, KEPT_WITHOUT_GAMES = timedelta(days=365), timedelta(days=90)
BATCH = 200


@transaction.atomic
def merge(guest: User, user: User) -> None:
    """Give an account all that a guest had."""
    # First, since a challenge that is being accepted just now adds a running game.
    signals.withdrawing.send(None, user=guest, heir=user)
    lock_with_games(guest, user)
    if not User.objects.filter(pk=guest.pk, is_active=True).update(is_active=False):
        return  # Another tab was first.
    signals.merged.send(None, guest=guest, user=user)
    user.preferences = guest.preferences | user.preferences
    user.save(update_fields=["preferences"])
    User.objects.filter(pk=guest.pk, seats=None).update(is_deleted=True)
    dismiss_player(guest.pk)


@transaction.atomic
def forget_idle() -> int:
    """Delete some guests who have long been away, with the games that nobody else has a part in.
    Returns how many, which is 0 once there are none."""
    idle = list(_idle().values_list("pk", flat=True)[:BATCH])
    theirs = {
        *Seat.objects.filter(user__in=idle).values_list("game", flat=True),
        *Game.objects.filter(setter__in=idle).values_list("pk", flat=True),
    }
    User.objects.filter(pk__in=idle).delete()
    seated = Seat.objects.filter(game=OuterRef("pk"), user__isnull=False)
    Game.objects.filter(~Exists(seated), pk__in=theirs, setter=None).only("pk").delete()
    return len(idle)


def _idle() -> QuerySet[User]:
    lately = uptime.ago(KEPT_WITH_GAMES)
    # A registered player's record needs the guest's name as well as the game.
    worth_keeping = (
        Q(ended_at=None)
        | Q(ended_at__gt=lately)
        | Q(seats__user__is_guest=False)
        | Q(setter__is_guest=False)
    )
    games = Game.objects.filter(worth_keeping)
    return User.objects.filter(
        ~Exists(games.filter(seats__user=OuterRef("pk"))),
        ~Exists(games.filter(setter=OuterRef("pk"))),
        ~Exists(Attempt.objects.filter(user=OuterRef("pk"), at__gt=lately)),
        # A class keeps its pupils until it is erased, those who were removed too.
        ~Exists(Member.objects.filter(user=OuterRef("pk"), club__is_class=True)),
        ~Exists(Club.objects.filter(owner=OuterRef("pk"))),
        Q(date_joined__lt=uptime.ago(KEPT_WITHOUT_GAMES)) | Q(is_deleted=True),
        is_guest=True,
    )
