import unicodedata

from django.utils.translation import gettext as _

from games.core.refusals import Refusal

LONGEST_TITLE = 60


def clean_title(text: str) -> str:
    """What a club or a tournament is called: any one line of text."""
    title = unicodedata.normalize("NFC", " ".join(text.split()))
    if not (0 < len(title) <= LONGEST_TITLE and title.isprintable()):
        message = _("Give it a name of 1 to %(longest)d ordinary characters.")
        raise Refusal("bad_request", message % {"longest": LONGEST_TITLE})
    return title
