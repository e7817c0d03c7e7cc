from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class SiteConfig(AppConfig):
    name = "wordgames"

    def ready(self) -> None:
        import_module("wordgames.celery")  # Tasks queued from any process go through this app.
        autodiscover_modules("receivers")
