from django.urls import re_path

from games.lobby.consumer import ChallengeSocket, LobbySocket, NoticeSocket

sockets = [
    re_path(r"^ws/lobby/?$", LobbySocket.as_asgi()),
    re_path(r"^ws/notices/?$", NoticeSocket.as_asgi()),
    re_path(r"^ws/challenges/(?P<challenge_id>[^/]+)/?$", ChallengeSocket.as_asgi()),
]
