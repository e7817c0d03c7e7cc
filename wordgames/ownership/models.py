from hashlib import sha256

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.play.models import Game

LONGEST_NOTICE = 300


class Page(models.Model):
    """The owner's text for a page. Where it is empty, or there is no row, the default is shown."""

    class Name(models.TextChoices):
        ABOUT = "about", _("About the site")
        PRIVACY = "privacy", _("Privacy")
        TERMS = "terms", _("Terms of use")

    name = models.CharField(_("page"), primary_key=True, max_length=10, choices=Name)
    text_ru = models.TextField(_("in Russian"), blank=True)
    text_en = models.TextField(_("in English"), blank=True)

    class Meta:
        verbose_name = _("page")
        verbose_name_plural = _("pages")
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return str(self.get_name_display())

    def get_absolute_url(self) -> str:
        return f"/{self.name}"


class Notice(models.Model):
    """A line above every page. Of those that are on and haven't ended, the newest is shown."""

    text_ru = models.CharField(_("in Russian"), max_length=LONGEST_NOTICE, blank=True)
    text_en = models.CharField(_("in English"), max_length=LONGEST_NOTICE, blank=True)
    is_on = models.BooleanField(pgettext_lazy("a notice", "show it"), default=True)
    ends_at = models.DateTimeField(pgettext_lazy("a notice", "until"), null=True, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("on every page", "notice")
        verbose_name_plural = pgettext_lazy("on every page", "notices")

    def __str__(self) -> str:
        return self.text_ru or self.text_en

    @property
    def version(self) -> str:
        """Changes with the words, so that those who closed the notice see a correction."""
        return sha256(f"{self.pk}\n{self.text_ru}\n{self.text_en}".encode()).hexdigest()[:12]


class Activity(Game):
    """Gives the daily figures a place in the admin. It has no table."""

    class Meta:
        proxy = True
        verbose_name = verbose_name_plural = _("activity by day")
        default_permissions = ()
