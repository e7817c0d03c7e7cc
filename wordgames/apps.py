from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "wordgames"

    def ready(self) -> None:
        import_module("wordgames.celery")  # Tasks queued from any process go through this app.
