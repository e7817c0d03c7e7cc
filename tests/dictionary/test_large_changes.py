"""On SQLite a writer holds every move up, so a change takes the lock only to copy rows in."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product

import pytest
from django.db import connection

from games.dictionary import actions, lexicon
from games.dictionary.models import Change, Decision, Edit, Word

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL locks out only editors"),
]


def made_up(count, ending):
    return ["".join(letters) + ending for letters in islice(product("бвгдж", repeat=5), count)]


def statements_under_the_lock(work):
    locked = []

    def note(execute, statement, *rest):
        locked.append(connection.in_atomic_block)
        return execute(statement, *rest)

    with connection.execute_wrapper(note):
        work()
    return sum(locked)


def test_the_work_under_the_lock_doesnt_grow_with_the_file(vasya):
    def cost(words):
        upload = actions.keep_upload(vasya, "\n".join(words).encode(), "nouns", True)
        importing = statements_under_the_lock(lambda: actions.import_upload(upload))
        assert Word.objects.count() == Decision.objects.count() == len(words)
        assert lexicon.current().is_noun(words[-1])
        undoing = statements_under_the_lock(lambda: actions.undo(None, Change.objects.last()))
        assert not Word.objects.exists()
        return importing, undoing

    cost(made_up(2, "а"))
    assert cost(made_up(2, "о")) == cost(made_up(2000, "у"))


def test_a_plan_that_another_editor_overtakes_is_made_again():
    others = []

    def interfere(execute, statement, *rest):
        if statement.startswith("CREATE TEMPORARY") and not others:
            with ThreadPoolExecutor(1) as thread:
                others.append(thread.submit(actions.decide, None, ["кот"], "nouns", True).result())
                thread.submit(lambda: connection.close()).result()
        return execute(statement, *rest)

    with connection.execute_wrapper(interfere):
        actions.decide(None, ["кот"], "nouns", False)
    edits = Edit.objects.order_by("pk").values_list("before", "after")
    assert list(edits) == [(None, True), (True, False)]
    assert not lexicon.current().is_noun("кот")
