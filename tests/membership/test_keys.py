import pytest
from django.apps import apps

from accounts import signals
from accounts.models import User


@pytest.mark.parametrize("change", ["merged", "banned", "erased"])
def test_every_key_to_a_player_has_an_answer(change):
    keys = {
        str(field)
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model is User
    }
    assert "play.Seat.user" in keys
    assert (
        keys == signals.ANSWERED[getattr(signals, change)] | signals.ANSWERED[signals.withdrawing]
    )
