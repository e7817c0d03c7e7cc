from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.play import clock


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """200 when games can be played, and otherwise 503 with what is wrong."""
    problems = _problems()
    return JsonResponse({"ok": not problems, "problems": problems}, status=503 if problems else 200)


def _problems() -> list[str]:
    try:
        swept_at = clock.heartbeats().get(clock.SWEEP)
    except Error:
        return ["The database can't be read. Is it up, and has `wordgames prepare` run?"]
    if swept_at is None or timezone.now() - swept_at > clock.LONGEST_GAP:
        return ["The sweep isn't running. Check beat, the clock worker and Redis."]
    return []
