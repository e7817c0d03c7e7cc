import os
from importlib import import_module

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordgames.settings")
django.setup(set_prefix=False)

# These need the apps that the line above loads.
from games.classroom.sockets import ClubSocket  # noqa: E402
from games.lobby.sockets import ChallengeSocket, LobbySocket, NoticeSocket  # noqa: E402
from games.play.live import heartbeat  # noqa: E402
from games.play.live.sockets import GameSocket  # noqa: E402
from games.realtime import garbage  # noqa: E402
from games.tournaments.sockets import TournamentSocket  # noqa: E402
from wordgames.ops import logs, open_files  # noqa: E402
from wordgames.web import gateway  # noqa: E402
from wordgames.web.handler import Handler  # noqa: E402


class NoSuchSocket(AsyncWebsocketConsumer):
    channel_layer_alias = None

    async def connect(self) -> None:
        await self.close()


sockets = URLRouter(
    [
        re_path(r"^ws/games/(?P<game_id>[^/]+)/?$", GameSocket.as_asgi()),
        re_path(r"^ws/clubs/(?P<club_id>[^/]+)/?$", ClubSocket.as_asgi()),
        re_path(r"^ws/tournaments/(?P<tournament_id>[^/]+)/?$", TournamentSocket.as_asgi()),
        re_path(r"^ws/challenges/(?P<challenge_id>[^/]+)/?$", ChallengeSocket.as_asgi()),
        re_path(r"^ws/lobby/?$", LobbySocket.as_asgi()),
        re_path(r"^ws/notices/?$", NoticeSocket.as_asgi()),
        re_path(r"", NoSuchSocket.as_asgi()),
    ]
)
router = ProtocolTypeRouter(
    {
        "http": gateway.with_known_length(Handler()),
        "websocket": heartbeat.ahead_of_sockets(sockets),
    }
)
application = gateway.watched(gateway.with_probe(gateway.behind_proxies(router)))
open_files.allow_many_connections()
logs.mask_access_log()
import_module(settings.ROOT_URLCONF)  # Or the first request would wait for it.
garbage.collect_rarely()
heartbeat.start()
