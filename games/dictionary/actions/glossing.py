"""Editors' meanings of words."""

from django.utils import timezone

from accounts.models import User
from games.dictionary import meanings
from games.dictionary.models import Meaning


def set_meaning(editor: User, word: str, text: str) -> None:
    """Empty text hides the shipped meaning. Saving that one unchanged leaves it the model's."""
    if text == meanings.shipped().get(word, ""):
        restore_meaning(word)
    else:
        values = {"text": text, "editor_name": editor.get_username(), "made_at": timezone.now()}
        Meaning.objects.update_or_create(word=word, defaults=values)


def restore_meaning(word: str) -> None:
    """Leaves the word with its shipped meaning, if it has one."""
    Meaning.objects.filter(word=word).delete()
