from functools import cache

import pytest
from django.conf import settings
from django.contrib.auth.models import Group

from accounts.models import User
from games.dictionary import actions, lexicon
from games.dictionary.actions import table
from games.dictionary.building.builder import ensure_built
from games.dictionary.building.output import read_built
from games.dictionary.models import Revision

_FEW = {"год", "елка", "белка", "кот", "кучер", "ручка", "столы", "тарелка", "шаурма", "берлога"}


@cache
def built_file():
    return ensure_built(settings.DICTIONARY_DIR)


@pytest.fixture(scope="session")
def words():
    """The lexicon as built."""
    return lexicon.Lexicon(lexicon.built_lists())


@pytest.fixture(scope="session")
def small_build():
    """The real build cut down to a few words, so that filling the table takes no time."""
    built = read_built(built_file())
    for name, frequencies in (("nouns", "noun_frequencies"), ("guesses", "guess_frequencies")):
        rows = [row for row in zip(built[name], built[frequencies], strict=True) if row[0] in _FEW]
        built[name], built[frequencies] = map(list, zip(*rows, strict=True))
    return built | {"faults": {"чувак": built["faults"]["чувак"]}}


@pytest.fixture
def editor(db, small_build):
    table.fill_words(small_build)
    Revision.objects.update_or_create(pk=1, defaults={"build": built_file().stem})
    actions.prepare()
    user = User.objects.create_user("Редактор", is_staff=True)
    user.groups.add(Group.objects.get(name=actions.EDITORS_GROUP))
    return user


@pytest.fixture
def desk(client, editor):
    """A browser in which an editor is signed in."""
    client.force_login(editor)
    return client
