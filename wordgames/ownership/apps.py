from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.translation import pgettext_lazy


class OwnershipConfig(AppConfig):
    name = "wordgames.ownership"
    verbose_name = pgettext_lazy("section of the admin", "The site")


class AdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "wordgames.ownership.admin_site.OwnersSite"
