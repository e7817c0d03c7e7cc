"""The count of refused words, which shows editors what players keep trying."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.dictionary.models import RefusedWord
from games.dictionary.reasons import why_misshapen
from games.rules.words import normalise

MOST_TALLIES = 5000
_KEPT_FOR = timedelta(days=90)


def tally_refusal(word: str, list_name: str) -> None:
    word, now = normalise(word), timezone.now()
    if why_misshapen(word, list_name):
        return
    tally = RefusedWord.objects.filter(word=word, list_name=list_name)
    if tally.update(count=F("count") + 1, refused_at=now):
        return
    if not RefusedWord.objects.get_or_create(word=word, list_name=list_name)[1]:
        tally.update(count=F("count") + 1)
    elif RefusedWord.objects.count() > MOST_TALLIES:
        RefusedWord.objects.filter(refused_at__lt=now - _KEPT_FOR).delete()
        # Dropping a fifth at once leaves new words time to be tried again.
        rare = RefusedWord.objects.order_by("-count", "-refused_at")[MOST_TALLIES * 4 // 5 :]
        RefusedWord.objects.filter(pk__in=list(rare.values_list("pk", flat=True))).delete()


def dismiss_refusals(tallies: QuerySet[RefusedWord]) -> int:
    """Forgets these counts, and returns how many there were."""
    return tallies.delete()[0]
