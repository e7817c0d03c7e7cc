"""A baseline: a plain Channels consumer that locks a row, inserts, updates, and sends 1.5 kB to two
sockets. It has the site's settings and pool, as many threads, and no rules or accounts."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import models, transaction

from wordgames.ops.open_files import allow_many_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordgames.settings")
django.setup()
settings.CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [os.environ["REDIS_URL"]], "prefix": "bare"},
    }
}

PADDING = "x" * 1470


class Game(models.Model):
    ply = models.IntegerField(default=0)

    class Meta:
        app_label = "bare"

    def __str__(self):
        return str(self.pk)


class Move(models.Model):
    game = models.ForeignKey(Game, models.CASCADE)
    move = models.JSONField()

    class Meta:
        app_label = "bare"

    def __str__(self):
        return str(self.move)


@partial(database_sync_to_async, thread_sensitive=False, executor=ThreadPoolExecutor(4))
@transaction.atomic
def store(game_id, move):
    game = Game.objects.select_for_update().get(pk=game_id)
    Move.objects.create(game=game, move=move)
    game.ply += 1
    game.save(update_fields=["ply"])
    return game.ply


def snapshot(ply):
    return json.dumps({"type": "game", "ply": ply, "padding": PADDING})


class Bare(AsyncWebsocketConsumer):
    async def connect(self):
        self.game_id = self.scope["path"].rpartition("/")[2]
        await self.channel_layer.group_add(self.game_id, self.channel_name)
        await self.accept()
        await self.send(snapshot(0))

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.game_id, self.channel_name)

    async def receive(self, text_data):
        message = json.loads(text_data)
        if message["type"] == "ping":
            await self.send('{"type":"pong"}')
        elif message["type"] == "move":
            text = snapshot(await store(self.game_id, message["move"]))
            await self.channel_layer.group_send(self.game_id, {"type": "moved", "text": text})

    async def moved(self, event):
        await self.send(event["text"])


async def application(scope, receive, send):
    if scope["type"] == "websocket":
        await Bare()(scope, receive, send)
        return
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


allow_many_connections()
