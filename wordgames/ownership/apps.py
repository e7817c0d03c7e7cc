from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class OwnershipConfig(AppConfig):
    name = "wordgames.ownership"
    verbose_name = pgettext_lazy("section of the admin", "The site")
