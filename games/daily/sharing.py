"""A shared result, and playing the same word from its link."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import days
from games.core.ids import is_id
from games.core.refusals import Refusal
from games.daily.models import Comparison
from games.play import starting
from games.play.kinds import KINDS
from games.play.models import Seat
from games.play.storage.match import Match
from games.play.terms import Terms


def attempt_in(game_id: str) -> Seat:
    attempts = Seat.objects.filter(game__day__isnull=False).select_related("game", "user")
    found = attempts.filter(game=game_id).first() if is_id(game_id) else None
    if found is None:
        raise Refusal("not_found", _("There is no such result. Check the link."))
    return found


def play_today(user: User) -> Match:
    """The player's one attempt, whether it is new, begun or finished."""
    return starting.start_alone(user, Terms(KINDS["bulls"], 0), None, daily=True)[0]


def follow(user: User, shared: Seat) -> Match:
    """Today's word, with the two players' scores shown to each other."""
    match = play_today(user)
    if (day := shared.game.day) and day == match.game.day and shared.user not in (None, user):
        Comparison.objects.get_or_create(day=day, sharer=shared.user, follower=user)
    return match


def hand_over(guest: User, user: User) -> None:
    for day, *pair in _of(guest).values_list("day", "sharer", "follower"):
        sharer, follower = (user.pk if each == guest.pk else each for each in pair)
        if sharer != follower:
            Comparison.objects.get_or_create(day=day, sharer_id=sharer, follower_id=follower)
    forget(guest)


def forget(user: User) -> None:
    _of(user).delete()


def compared_with(user: User) -> set[int]:
    pairs = _of(user).filter(day=days.today()).values_list("sharer", "follower")
    return {each for pair in pairs for each in pair} - {user.pk}


def purge() -> None:
    Comparison.objects.filter(day__lt=days.today()).delete()


def _of(user: User) -> QuerySet[Comparison]:
    return Comparison.objects.filter(Q(sharer=user) | Q(follower=user))
