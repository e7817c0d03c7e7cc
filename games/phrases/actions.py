from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.core import limits
from games.core.refusals import Refusal
from games.phrases import queries
from games.phrases.models import Message, Phrase
from games.play.live import announcing
from games.play.storage.match import Match


@transaction.atomic
def send(match: Match, user: User, phrase: str) -> Message:
    """The sender can't tell whether it was shown."""
    seat = match.own_seat(user)
    if phrase not in Phrase.values:
        message = _("Choose one of these phrases: %(ids)s.")
        raise Refusal("bad_request", message % {"ids": ", ".join(Phrase.values)})
    limits.check_rate("phrases", user.pk)
    message = _("You have sent %(limit)d phrases in this game, which is the most.")
    limits.check_count("phrases", seat.messages.count(), message)
    listeners = [other.number for other in match.seats if queries.hears(other, seat)]
    sent = Message.objects.create(seat=seat, phrase=phrase, was_shown=bool(listeners))
    announcing.tell(match, [seat.number, *listeners], "message", sent.as_json)
    return sent
