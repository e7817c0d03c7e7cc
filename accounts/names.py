"""What a player may be called, and when two names are one."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST, LONGEST = 2, 30
COMPUTER = "Компьютер"
ANONYMOUS = "Аноним"
GUEST = "Гость"
PUPIL = "Ученик"

_SHAPE = re.compile(r"_*[a-zA-Zа-яА-ЯёЁ0-9]+(([-_.]+ ?| )[a-zA-Zа-яА-ЯёЁ0-9]+)*_*")
# Case is folded first, so a letter maps to the Cyrillic one that either of its cases resembles.
_LOOK_ALIKES = str.maketrans("abcehkmoptxyё03i1", "авсенкмортхуеозll")


def name_key(name: str) -> str:
    """Equal for names that differ only in case or in letters that look alike."""
    return unicodedata.normalize("NFKC", name.strip()).casefold().translate(_LOOK_ALIKES)


_RESERVED = {name_key(name) for name in (COMPUTER, ANONYMOUS, GUEST, "computer", "anonymous")}
# Whoever runs the site may have these, so only signing up is barred from them.
_OFFICIAL_PARTS = {
    *map(name_key, ("admin", "administrator", "administration", "moderator")),
    *map(name_key, ("админ", "администратор", "администрация", "модератор")),
}
_OFFICIAL_NAMES = _OFFICIAL_PARTS | {
    *map(name_key, ("root", "superuser", "system", "support", "staff", "editor", "wordgames")),
    *map(name_key, ("система", "поддержка", "техподдержка", "редактор", "модер", "словобой")),
}

# Roots that innocent words share (Глеб, сабля, скипидар, страхует) count only at a word's start.
_OBSCENE_RUSSIAN = re.compile(
    r"п[ие]зд|бля[дт]|залуп|муд[аи][кл]|г[ао]ндон|шлюх|долб[ао]еб|пид[ао]рас|говн|дроч"
    r"|(?<!стра)(?<!пси)ху[йеяи]"
    r"|\b(?:за|на|по|про|у|вы|до|от[ъь]|раз[ъь]|с[ъь]|под[ъь])?еб(?:[аеиулоны]|\b)"
    r"|\b(?:бля|манда|сука|сучка|суки|хер|чмо|жид|хач)\b|\b(?:пид[ао]?р|педик\b|жоп|ниггер)"
)
_OBSCENE_LATIN = re.compile(
    r"fuck|\bcunt|\bshit\b|bitch|nigg[ae]|faggot|whore|asshole|pizd|bl[yj]a[dt]|pid[oa]r|mudak"
    r"|zalup|\b(?:na|po)?[hx]u[iyj]\b|\b(?:za|u)?eba[lnt]|\bsuka\b"
)


def check_name(name: str) -> None:
    """Raises ValidationError unless a person may take this name, were it free."""
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(
            _("A name has from %(shortest)d to %(longest)d characters.")
            % {"shortest": SHORTEST, "longest": LONGEST}
        )
    if not _SHAPE.fullmatch(name):
        raise ValidationError(
            _("Use Russian or Latin letters and digits, with a space, - _ or . between them.")
        )
    if _is_among(name, _RESERVED):
        raise ValidationError(_("This name is reserved. Choose another."))
    if _is_obscene(name):
        raise ValidationError(_("This name may offend other players. Choose another."))


def check_unofficial(name: str) -> None:
    """Raises ValidationError if players could take this name for the site's own."""
    parts = _words(name).split()
    if name_key(name) in map(name_key, (PUPIL, "pupil")) or re.fullmatch(r"(?i)guest-\d+", name):
        raise ValidationError(_("This name is reserved. Choose another."))
    if _is_among(name, _OFFICIAL_NAMES) or any(_is_among(part, _OFFICIAL_PARTS) for part in parts):
        raise ValidationError(_("This name is reserved. Choose another."))


def _is_among(name: str, keys: set[str]) -> bool:
    bare = re.sub(r"[-_. ]", "", name)
    return name_key(bare.rstrip("0123456789")) in keys or name_key(bare) in keys


def _words(name: str) -> str:
    return re.sub(r"(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])|[-_.]+", " ", name).lower()


def _is_obscene(name: str) -> bool:
    words = _words(name)
    for reading in (words, re.sub(r"\d", " ", words), words.replace(" ", "")):
        # A name wholly in Latin letters is read as Latin: Rebecca is not Cyrillic in disguise.
        if not reading.isascii() and _OBSCENE_RUSSIAN.search(name_key(reading).replace("6", "б")):
            return True
        if _OBSCENE_LATIN.search(reading.translate(str.maketrans("аеосрхукі01", "aeocpxykioi"))):
            return True
    return False
