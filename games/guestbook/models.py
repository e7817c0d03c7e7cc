from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User

LONGEST_ENTRY, LONGEST_REPLY = 1000, 2000


class Entry(models.Model):
    author = models.ForeignKey(User, models.CASCADE, related_name="+", verbose_name=_("author"))
    text = models.TextField(_("text"), max_length=LONGEST_ENTRY)
    written_at = models.DateTimeField(_("written"), default=timezone.now)
    reply = models.TextField(_("reply"), max_length=LONGEST_REPLY, blank=True)
    is_hidden = models.BooleanField(_("hidden"), default=False)

    class Meta:
        verbose_name = _("guest book entry")
        verbose_name_plural = _("guest book entries")

    def __str__(self) -> str:
        # The admin's log keeps this, and must not keep a deleted player's name or words.
        return f"№ {self.pk}"
