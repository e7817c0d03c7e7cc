from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class AccountManagementConfig(AppConfig):
    name = "games.account_management"

    def ready(self) -> None:
        from games.account_management.adapter import close_sockets

        # A signal, because the admin signs people out without allauth.
        user_logged_out.connect(close_sockets)
