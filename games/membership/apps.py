from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class MembershipConfig(AppConfig):
    name = "games.membership"

    def ready(self) -> None:
        from games.membership.adapter import close_sockets

        # A signal, because the admin signs people out without allauth.
        user_logged_out.connect(close_sockets)
