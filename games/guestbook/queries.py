from games.guestbook.models import Entry

PAGE = 20


def page(before: int | None) -> tuple[list[Entry], int | None]:
    """Entries, newest first, and the `before` of the next page if there is one."""
    entries = Entry.objects.filter(is_hidden=False).select_related("author").order_by("-pk")
    found = list((entries.filter(pk__lt=before) if before else entries)[: PAGE + 1])
    return found[:PAGE], found[PAGE - 1].pk if len(found) > PAGE else None
