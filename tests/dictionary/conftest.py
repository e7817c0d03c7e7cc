import pytest
from django.conf import settings
from django.contrib.auth.models import Group

from accounts.models import User
from games.dictionary import actions, lexicon
from games.dictionary.actions import preparation
from games.dictionary.building.builder import ensure_built
from games.dictionary.building.output import read_built

_FEW = {"год", "елка", "белка", "кот", "кучер", "ручка", "столы", "тарелка", "шаурма", "берлога"}


@pytest.fixture(scope="session")
def words():
    """The lexicon as built."""
    return lexicon.Lexicon(lexicon.built_lists())


@pytest.fixture(scope="session")
def small_build():
    """The real build cut down to a few words, so that filling the table takes no time."""
    built = read_built(ensure_built(settings.DICTIONARY_DIR))
    for name, frequencies in (("nouns", "noun_frequencies"), ("guesses", "guess_frequencies")):
        rows = [row for row in zip(built[name], built[frequencies], strict=True) if row[0] in _FEW]
        built[name], built[frequencies] = map(list, zip(*rows, strict=True))
    return built | {"faults": {"чувак": built["faults"]["чувак"]}}


@pytest.fixture
def editor(db, small_build, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(preparation, "read_built", lambda path: small_build)
        actions.prepare()
    user = User.objects.create_user("Редактор", is_staff=True)
    user.groups.add(Group.objects.get(name=actions.EDITORS_GROUP))
    return user


@pytest.fixture
def desk(client, editor):
    """A browser in which an editor is signed in."""
    client.force_login(editor)
    return client
