from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DictionaryConfig(AppConfig):
    name = "games.dictionary"
    verbose_name = _("Dictionary")
