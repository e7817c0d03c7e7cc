from django.db import transaction
from django.utils.translation import gettext as _

from accounts import tokens
from accounts.locks import lock_players
from accounts.models import User
from games.core import limits
from games.realtime.socket import dismiss_credential


@transaction.atomic
def make(user: User, label: str) -> str:
    lock_players([user.pk])
    message = _("You have %(limit)d tokens. Revoke one first.")
    limits.check_count("tokens", user.tokens.count(), message)
    return tokens.issue(user, label)


@transaction.atomic
def revoke(user: User, token_id: int) -> None:
    for token in user.tokens.filter(pk=token_id):
        token.delete()
        dismiss_credential(token.digest)
