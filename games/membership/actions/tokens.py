from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits, tokens
from accounts.models import User
from games.play.live.socket import dismiss_credential
from games.play.match import lock_players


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
