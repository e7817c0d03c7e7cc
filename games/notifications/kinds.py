"""What a player can be told, in words. A notification stores no text, so that it reads in the
player's language, with names as they are today."""

from datetime import datetime
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.core import days
from games.rules.base import Json

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class NotificationKind(models.TextChoices):
    YOUR_TURN = "your_turn", _("It is my turn in a slow game")
    TURN_ENDING = "turn_ending", _("My turn is running out")
    GAME_READY = "game_ready", _("My invitation is accepted")
    GAME_OVER = "game_over", _("A game ends while I am away")
    CHALLENGE = "challenge", _("I am challenged")
    CHALLENGE_DECLINED = "challenge_declined", _("My challenge is declined")
    FRIEND_REQUEST = "friend_request", _("Somebody asks to be friends")
    FRIEND_ACCEPTED = "friend_accepted", _("My friend request is accepted")
    WORD_DECIDED = "word_decided", _("A word that I reported is decided")
    TOURNAMENT_STARTING = "tournament_starting", _("My tournament starts, moves or is called off")
    DAILY_WORD = "daily_word", _("My daily reminder")
    CLUB_CHANGED = "club_changed", _("Something changes in my club")


# By kind, and by the `what` in a notification's data.
_TEXTS: dict[str, dict[str, "StrOrPromise"]] = {
    NotificationKind.YOUR_TURN: {"": _("Your turn against %(name)s.")},
    NotificationKind.TURN_ENDING: {
        "": _("Time is short: your turn against %(name)s is running out."),
        "missed": _("You missed a turn against %(name)s. Miss the next too, and you lose."),
    },
    NotificationKind.GAME_READY: {
        "": _("%(name)s has accepted your invitation. The game is ready."),
        "clock": _("%(name)s has opened your game, and the clock is running."),
    },
    NotificationKind.GAME_OVER: {
        "win": _("You have won against %(name)s."),
        "loss": _("You have lost against %(name)s."),
        "draw": _("Your game against %(name)s is drawn."),
        "aborted": _("Your game against %(name)s was called off."),
        "found": _("%(name)s found your word on guess %(turns)s."),
        "not_found": _("%(name)s didn't find your word."),
    },
    NotificationKind.CHALLENGE: {
        "": _("%(name)s challenges you to a game."),
        "word": _("%(name)s has a word for you."),
        "rematch": _("%(name)s offers a rematch."),
    },
    NotificationKind.CHALLENGE_DECLINED: {"": _("%(name)s has declined your challenge.")},
    NotificationKind.FRIEND_REQUEST: {"": _("%(name)s asks to be your friend.")},
    NotificationKind.FRIEND_ACCEPTED: {"": _("You and %(name)s are friends now.")},
    NotificationKind.TOURNAMENT_STARTING: {
        "soon": _("The tournament “%(title)s” starts soon."),
        "": _("The tournament “%(title)s” has begun."),
        "moved": _("The tournament “%(title)s” has been moved to %(when)s."),
        "called_off": _("The tournament “%(title)s” has been called off."),
        "rated": _("The tournament “%(title)s” is now rated. Sign up to play in it."),
    },
    NotificationKind.CLUB_CHANGED: {
        "closed": _("The club “%(title)s” has closed. Your games stay with you."),
        "owner": _("The club “%(title)s” is yours now, since its owner has left."),
        "reopened": _("The club “%(title)s” is open again."),
        "admitted": _("A leader has put you in the club “%(title)s”."),
    },
    NotificationKind.DAILY_WORD: {"": _("The word of the day is waiting for you.")},
    NotificationKind.WORD_DECIDED: {
        "added": _("“%(word)s” is in the dictionary now. Thank you!"),
        "removed": _("The editors agree with you about “%(word)s”. Thank you!"),
        "unchanged": _("The editors have looked at “%(word)s”, and are leaving it as it is."),
    },
}


def text_of(kind: str, data: Json, name: str) -> str:
    when = days.spoken(datetime.fromisoformat(data["at"])) if "at" in data else ""
    return str(_TEXTS[kind][data.get("what", "")]) % {**data, "name": name, "when": when}
