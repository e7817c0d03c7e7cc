"""What every socket shares: who is calling, JSON frames, limits, and refusals that keep it open."""

import logging
import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, ClassVar, TypeVar

from autobahn.exception import Disconnected
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import OperationalError
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic_core import to_json

from accounts import tokens
from accounts.models import User
from games.core import limits, refusals
from games.core.payloads import read_json
from games.core.refusals import Refusal
from games.realtime import bus, garbage, presence
from games.realtime.handshake import Caller, identify, still_valid
from games.realtime.rounds import Rounds
from games.realtime.threads import in_batches, in_thread
from games.rules.base import Json

logger = logging.getLogger(__name__)

MESSAGES_A_SECOND, MESSAGE_BURST = 30, 300
MOST_EXCESS_MESSAGES = 10_000
RECHECK_SECONDS = 5
DISMISSED, FLOODING = 4401, 4429

R = TypeVar("R", bound=Rounds[Any])

Frames = dict[str, Json]
"""Messages for a client, by their type."""


def dismiss_player(user_id: int, reason: str | None = None) -> None:
    """Close all of a player's sockets, in every process."""
    bus.publish_on_commit(bus.player_topic(user_id), "dismiss", {"reason": reason})


def dismiss_credential(digest: str) -> None:
    """Close the sockets opened with the session key or the token that has this digest."""
    bus.publish_on_commit(f"credential:{digest}", "dismiss", {})


def dismiss_session(session_key: str) -> None:
    dismiss_credential(tokens.digest_of(session_key))


def in_every_language(write: Callable[[], Json]) -> Json:
    """A message for the bus, of which each socket sends the version in its caller's language."""
    versions = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            versions[language] = write()
    return versions


class Socket(AsyncWebsocketConsumer):
    """A subclass gives `opened`, an `on_TYPE` for each message that a client may send, and a
    `heard_NAME` for each that it wants from its topics. The first two may raise Refusal."""

    everyone: ClassVar[set["Socket"]] = set()  # In this process.
    caller: Caller
    is_closed = False
    excess_messages = 0

    async def opened(self) -> None:
        raise NotImplementedError

    @property
    def audience(self) -> Hashable:
        """Whom a feed reads for."""
        return self.caller.user

    def present_at(self) -> list[str]:
        """The topics at which it keeps its player present."""
        return []

    async def handle(self, message: Json) -> None:
        """A message from the client."""
        name = message.get("type")
        handler = getattr(self, f"on_{name}", None) if isinstance(name, str) else None
        if handler is None:
            raise Refusal("bad_request", _("The message has no “type” that this socket knows."))
        await handler(message)

    async def heard(self, name: str, message: Json) -> None:
        """A message on a subscribed topic."""
        if handler := getattr(self, f"heard_{name}", None):
            await handler(message)

    async def on_ping(self, message: Json) -> None:
        await self.send_json({"type": "pong"})

    async def heard_dismiss(self, message: Json) -> None:
        if message.get("reason") == "banned":
            with translation.override(self.caller.language):
                said = _("A moderator has closed your account, and its games were resigned.")
            refusal = Refusal("unauthenticated", said)
            await self.send_json({"type": "error", **refusal.as_json(), **message})
        await self.close(DISMISSED)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.topics: set[str] = set()
        self.followed: set[Rounds[Any]] = set()
        self.shown: Frames = {}
        self.allowance, self.allowance_at = float(MESSAGE_BURST), time.monotonic()
        self.scope, self.base_send = scope, send
        # Channels' own loop joins its layer, in whose place the bus serves the whole process, and
        # for every message, even a ping, makes a task and queues on its one database thread.
        try:
            with suppress(StopConsumer):
                while True:
                    event = await receive()
                    await getattr(self, event["type"].replace(".", "_"))(event)
        finally:
            Socket.everyone.discard(self)
            garbage.note_closed_socket()
            for topic in list(self.topics):
                self.unsubscribe(topic)
            for rounds in self.followed:
                rounds.sockets.discard(self)

    async def connect(self) -> None:
        try:
            caller = await in_thread(identify, self.scope)
        except Exception as error:
            logger.warning("Could not identify a socket: %r", error)
            caller = None
        if caller is None:
            await self.close()
            return
        self.caller = caller
        translation.activate(caller.language)
        await bus.listen()
        await self.accept()
        try:
            self._admit()
            await self.opened()
            if caller.user:
                self.follow(Renewal.of(), at_once=bool(self.present_at()))
        except Exception as error:
            refusal = await self._refuse(error)
            await self.close(4000 + refusal.status)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.excess_messages > MOST_EXCESS_MESSAGES:
            await self.close(FLOODING)
        if self.is_closed:
            return
        try:
            self._spend_allowance()
            await self.handle(read_json(text_data if text_data is not None else bytes_data or b""))
        except Exception as error:
            await self._refuse(error)

    async def show(self, frames: Frames) -> None:
        """What a feed has read. Only what is new is sent."""
        for name, message in frames.items():
            before, self.shown[name] = self.shown.get(name), message
            if before != message:
                await self.send_json({"type": name, **message})

    async def send_json(self, message: Json) -> None:
        with suppress(Disconnected):  # The client has begun to close.
            await self.send(to_json(message).decode())  # Several times as quick as `json`.

    async def send_in_own_language(self, name: str, versions: Json) -> None:
        language = translation.get_supported_language_variant(self.caller.language)
        await self.send_json({"type": name, **versions[language]})

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        if not self.is_closed:
            self.is_closed = True
            await super().close(code, reason)

    def follow(self, rounds: R, *, at_once: bool = True) -> R:
        self.followed.add(rounds)
        rounds.add(self)
        if at_once:
            rounds.mark(self)
        return rounds

    async def appear(self) -> None:
        """Be present now, with no wait for the next renewal."""
        await Renewal.of().work({self})

    def subscribe(self, topic: str) -> None:
        self.topics.add(topic)
        bus.subscribe(topic, self)

    def unsubscribe(self, topic: str) -> None:
        self.topics.discard(topic)
        bus.unsubscribe(topic, self)

    def player(self) -> User:
        if self.caller.user is None:
            raise refusals.unauthenticated()
        return self.caller.user

    def _admit(self) -> None:
        caller = self.caller
        if caller.has_bad_token:
            raise refusals.unauthenticated()
        counted = {"sockets_per_address": f"address:{caller.address}"}
        if caller.user:
            counted["sockets"] = bus.player_topic(caller.user.pk)
        for limit, topic in counted.items():
            message = _("You have %(limit)d connections open. Close some tabs.")
            limits.check_count(limit, len(bus.subscribers(topic)), message)
            self.subscribe(topic)
        if caller.credential:
            self.subscribe(f"credential:{caller.credential}")
        Socket.everyone.add(self)
        bus.repeat(_dismiss_the_signed_out, RECHECK_SECONDS)
        bus.repeat(_collect_garbage, RECHECK_SECONDS)

    def _spend_allowance(self) -> None:
        now = time.monotonic()
        earned = (now - self.allowance_at) * MESSAGES_A_SECOND
        self.allowance, self.allowance_at = min(self.allowance + earned, MESSAGE_BURST), now
        if self.allowance >= 1:
            self.allowance -= 1
        elif settings.RATE_LIMITS:
            self.excess_messages += 1
            raise Refusal("rate_limited", _("Too many messages. Slow down."))

    async def _refuse(self, error: Exception) -> Refusal:
        if not isinstance(error, Refusal):
            trace = None if isinstance(error, OperationalError) else error
            logger.error("A socket's request failed: %r", error, exc_info=trace)
            error = refusals.unavailable()
        await self.send_json({"type": "error", **error.as_json()})
        return error


class Renewal(Rounds[Socket]):
    """Keeps the players of this process's sockets present."""

    every = 3  # So a lease outlasts one round that fails.

    async def work(self, sockets: set[Socket]) -> None:
        players = ((socket.caller.user, socket) for socket in sockets)
        if places := {(user.pk, at) for user, each in players if user for at in each.present_at()}:
            await in_thread(presence.report, places)


async def _collect_garbage() -> None:
    garbage.collect_if_worthwhile(len(Socket.everyone))


async def _dismiss_the_signed_out() -> None:
    """The bus may have lost a dismissal."""
    for sockets in in_batches(socket for socket in Socket.everyone if socket.caller.user):
        valid = await in_thread(still_valid, [socket.caller for socket in sockets])
        ended = [socket for socket in sockets if socket.caller.credential not in valid]
        banned = await in_thread(_banned, [socket.player().pk for socket in ended]) if ended else ()
        for socket in ended:
            await socket.heard_dismiss({"reason": "banned"} if socket.player().pk in banned else {})


def _banned(user_ids: list[int]) -> set[int]:
    closed = User.objects.filter(pk__in=user_ids, is_active=False, is_deleted=False)
    return set(closed.values_list("pk", flat=True))
