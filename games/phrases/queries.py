from accounts import preferences
from accounts.models import User
from games.phrases.models import Message
from games.play.models import Seat
from games.play.storage.match import Match
from games.social.queries import may_meet


def hears(listener: Seat, speaker: Seat) -> bool:
    if listener is speaker or not (listener.user and speaker.user):
        return False
    is_on = preferences.read({}, listener.user)["phrases"] == "on"
    return is_on and may_meet(listener.user, speaker.user)


def history(match: Match, user: User) -> list[Message]:
    own = match.own_seat(user)
    heard = [seat.pk for seat in match.seats if hears(own, seat)]
    said = Message.objects.filter(seat__in=[own.pk, *heard]).select_related("seat").order_by("pk")
    return [message for message in said if message.was_shown or message.seat_id == own.pk]
