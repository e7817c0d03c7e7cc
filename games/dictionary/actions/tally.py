"""The count of refused words, which shows editors what players keep trying."""

from collections import defaultdict
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.dictionary.actions.decisions import Decided, decide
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


@transaction.atomic
def allow_refusals(editor: User, tallies: QuerySet[RefusedWord]) -> list[Decided]:
    """Allows each word on the list that refused it."""
    wanted = defaultdict(list)
    for tally in tallies:
        wanted[tally.list_name].append(tally.word)
    return [decide(editor, words, list_name, True) for list_name, words in wanted.items()]


def dismiss_refusals(tallies: QuerySet[RefusedWord]) -> int:
    """Forgets these counts, and returns how many there were."""
    return tallies.delete()[0]
