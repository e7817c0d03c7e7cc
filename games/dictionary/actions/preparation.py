"""Readies the dictionary for a site that is about to start."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from games.dictionary.actions.table import fill_words, lock_revision
from games.dictionary.building.builder import ensure_built
from games.dictionary.building.output import read_built

EDITORS_GROUP = "Dictionary editors"


def prepare() -> None:
    """Builds the lists, fills the table of words and makes the editors' group, where needed."""
    path = ensure_built(Path(settings.DICTIONARY_DIR))
    with transaction.atomic():
        revision = lock_revision()
        if revision.build != path.stem:
            fill_words(read_built(path))
            revision.build = path.stem
            revision.save()
        group, _created = Group.objects.get_or_create(name=EDITORS_GROUP)
        group.permissions.add(*Permission.objects.filter(content_type__app_label="dictionary"))
