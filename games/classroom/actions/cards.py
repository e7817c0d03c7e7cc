"""A card is a class's key to a guest. So that it opens nothing else, its holder is only ever in the
clubs of that class's owner."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts import personal_keys
from accounts.locks import lock_players
from accounts.models import PersonalKey, User
from games.clubs import queries
from games.clubs.models import Club, Member
from games.core.refusals import Refusal
from games.realtime.socket import dismiss_player


def may_join(user: User, club: Club) -> bool:
    """As who they are, rather than as a new guest."""
    if personal_keys.has_card(user):
        return user.club_places.filter(club__owner=club.owner_id).exists()
    is_to_get_card = user.is_guest and club.is_class
    others = queries.places_of(user).exclude(club__owner=club.owner_id)
    return not (is_to_get_card and (others or user.clubs_owned.exists()))


def check_may_join(user: User, club: Club) -> None:
    if not may_join(user, club):
        message = _(
            "A pupil's card can't open the clubs of two owners. Sign up, or join as a new guest."
        )
        raise Refusal("forbidden", message)


def issue(guest: User, club: Club) -> None:
    """They are joining a class. Any personal link ends, and no other owner can put them back."""
    if personal_keys.has_card(guest):
        return
    if PersonalKey.objects.filter(user=guest).exists():
        dismiss_player(guest.pk)
    guest.club_places.exclude(club__owner=club.owner_id).delete()
    guest.is_pupil = True
    guest.save(update_fields=["is_pupil"])
    personal_keys.draw_card(guest)


@transaction.atomic
def renew(user: User, club_id: str, member_ids: Collection[int]) -> None:
    """Each of them is signed out of every device."""
    leader = queries.leader_of(club_id, user)
    lock_players([queries.member(leader, each).user_id for each in member_ids])
    leader = queries.as_leader(queries.lock_place(club_id, user))
    for holder in (queries.member(leader, each).user for each in member_ids):
        if not (leader.club.is_class and personal_keys.has_card(holder)):
            raise Refusal("forbidden", _("Only a class's guests have cards."))
        personal_keys.draw_card(holder)
        User.objects.filter(pk=holder.pk).update(sign_outs=F("sign_outs") + 1)
        holder.tokens.all().delete()
        holder.subscriptions.all().delete()
        dismiss_player(holder.pk)


def release(user_ids: Collection[int]) -> None:
    """Once no class remembers a pupil, their card is their own personal link."""
    kept = Member.objects.filter(user__in=user_ids, club__is_class=True).values("user")
    PersonalKey.objects.filter(user__in=user_ids).exclude(user__in=kept).update(is_card=False)
