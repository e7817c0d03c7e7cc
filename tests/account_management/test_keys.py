"""Whatever refers to a player is seen to when they are merged, banned or erased."""

from collections import Counter

import pytest
from django.apps import apps

from accounts import signals
from accounts.models import User
from games.account_management.actions import guests, players
from tests.promises.released import SECOND
from tests.support.games import at

KEYS = {
    str(field): field
    for model in apps.get_models()
    for field in (*model._meta.fields, *model._meta.many_to_many)
    if field.related_model is User
}
# Other people's records are made of these.
KEPT_AFTER_ERASING = {
    *("play.Seat.user", "play.Game.setter", "lobby.Challenge.author", "lobby.Challenge.to"),
    *("ratings.Rating.user", "ratings.RatingChange.user", "ratings.RatingChange.opponent"),
    *("tournaments.Entrant.user", "tournaments.Tournament.author"),
    *("notifications.Notification.actor", "admin.LogEntry.user", "dictionary.Change.editor"),
}


@pytest.mark.parametrize("change", ["merged", "banned", "erased"])
def test_every_key_to_a_player_has_an_answer(change):
    answered = signals.ANSWERED[getattr(signals, change)] | signals.ANSWERED[signals.withdrawing]
    assert "play.Seat.user" in KEYS
    assert set(KEYS) == answered


@pytest.fixture
def full_site(transactional_db):
    """A released site, which has rows in every table."""
    with at(SECOND.now):
        SECOND.restore()
        yield


def rows_of(users):
    """How many refer to them by each key, but for leases, which end by themselves."""
    return Counter(
        name
        for name, key in KEYS.items()
        if not hasattr(key.model, "until")
        for _row in key.model.objects.filter(**{f"{key.name}__in": users})
    )


@pytest.mark.slow
def test_an_account_takes_over_every_row_of_a_guest(full_site):
    old = list(User.objects.filter(is_guest=True, is_active=True))
    heirs = [User.objects.create_user(f"Наследник{guest.pk}") for guest in old]
    had = rows_of(old)
    for guest, heir in zip(old, heirs, strict=True):
        guests.merge(guest, heir)
    assert {"play.Seat.user", "clubs.Member.user", "notifications.Subscription.user"} < set(had)
    # What opened the guest must not open the account.
    assert set(had - rows_of(heirs)) == {"accounts.PersonalKey.user", "accounts.Token.user"}
    assert set(rows_of(old)) == {"accounts.Token.user"}
    assert not User.objects.filter(is_guest=True, is_active=True)


@pytest.mark.slow
def test_an_erased_account_is_left_only_in_other_peoples_records(full_site):
    accounts = list(User.objects.filter(is_guest=False))
    had = rows_of(accounts)
    for user in accounts:
        players.delete(user)
    left = rows_of(accounts)
    assert len(had) > 30
    assert set(left) == KEPT_AFTER_ERASING
    assert left["play.Seat.user"] == had["play.Seat.user"]
