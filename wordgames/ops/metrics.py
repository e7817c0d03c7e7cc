"""/metrics, for Prometheus. It exists only for a caller with WORDGAMES_METRICS_TOKEN."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db import Error
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from kombu.exceptions import KombuError
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.registry import Collector
from redis import RedisError

from accounts import tokens
from games.play import clock
from games.play.models import Game
from games.realtime import load
from games.realtime.socket import Socket
from games.thinking import jobs
from wordgames import celery
from wordgames.web.middleware import Handler


def endpoint(get_response: Handler) -> Handler:
    """Ahead of the checks on host and scheme, since each replica is scraped by its own address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/metrics" or not _has_token(request):
            return get_response(request)
        return HttpResponse(
            generate_latest() + generate_latest(_site),
            content_type=CONTENT_TYPE_LATEST,
            headers={"Cache-Control": "no-store"},
        )

    return middleware


def _has_token(request: HttpRequest) -> bool:
    given = tokens.bearer(request.headers.get("Authorization", ""))
    return bool(given) and constant_time_compare(given, settings.METRICS_TOKEN)


class _Site(Collector):
    """A part that is away leaves its figures out."""

    def collect(self) -> Iterator[Gauge]:
        yield Gauge("wordgames_sockets", "Open in this process", len(Socket.everyone))
        yield Gauge("wordgames_lateness_seconds", "How long work waits here", load.lateness())
        with suppress(Error):
            yield from _games()
        with suppress(KombuError, RedisError):
            yield _queues()


def _games() -> Iterator[Gauge]:
    running = Game.objects.filter(due_at__isnull=False, ended_at=None)
    yield Gauge("wordgames_live_games", "Not yet finished", running.count())
    now = timezone.now()
    first_due = running.aggregate(first=Min("due_at"))["first"] or now
    lag = max((now - first_due).total_seconds(), 0)
    yield Gauge("wordgames_sweep_lag_seconds", "How long the most overdue turn has waited", lag)
    ages = Gauge("wordgames_heartbeat_age_seconds", "Since a part last worked", labels=["part"])
    for part, at in clock.heartbeats().items():
        ages.add_metric([part], (now - at).total_seconds())
    yield ages


def _queues() -> Gauge:
    depths = Gauge("wordgames_queue_depth", "Tasks that wait for a worker", labels=["queue"])
    with celery.app.pool.acquire(block=True) as broker:
        for name in celery.QUEUES:
            queued = broker.default_channel.queue_declare(name).message_count
            depths.add_metric([name], queued + jobs.backlog(name))
    return depths


_site = CollectorRegistry()
_site.register(_Site())
