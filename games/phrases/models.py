from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.play.models import Seat
from games.rules.base import Json


class Phrase(models.TextChoices):
    HELLO = "hello", pgettext_lazy("to an opponent", "Hello!")
    GOOD_LUCK = "good-luck", _("Good luck!")
    GOOD_WORD = "good-word", _("Good word!")
    WOW = "wow", _("I didn't see that coming!")
    OOPS = "oops", _("Oops!")
    THINKING = "thinking", _("Let me think…")
    LATER = "later", _("I'll move later")
    THANK_YOU = "thank-you", _("Thank you!")
    GOOD_GAME = "good-game", _("Thanks for the game")
    BYE = "bye", _("See you!")


class Message(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="messages")
    phrase = models.CharField(max_length=20)
    # False if the opponent had phrases off, or there was a block. They never see it then.
    was_shown = models.BooleanField()
    sent_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.phrase

    def as_json(self) -> Json:
        return {"id": self.pk, "seat": self.seat.number, "text": str(Phrase(self.phrase).label)}
