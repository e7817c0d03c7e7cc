from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GuestbookConfig(AppConfig):
    name = "games.guestbook"
    verbose_name = _("Guest book")
