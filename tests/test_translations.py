"""The source is in English, so the site is whole in both languages if the Russian catalogue is."""

import re
import shutil
import subprocess
import sys

import polib
import pytest

from tests.support.programs import require
from tests.support.site import ROOT

CATALOGUES = ROOT / "wordgames/locale/ru/LC_MESSAGES"
domains = pytest.mark.parametrize("domain", ["django", "djangojs"])


def translations(entries):
    return {
        (entry.msgctxt, entry.msgid): list(entry.msgstr_plural.values()) or [entry.msgstr]
        for entry in entries
    }


@domains
def test_the_catalogue_has_exactly_the_sources_strings(domain, tmp_path):
    require("xgettext")
    for folder in ("wordgames", "accounts", "games", "templates"):
        junk = shutil.ignore_patterns("locale", "__pycache__")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=junk)
    (tmp_path / "locale").mkdir()
    command = [sys.executable, "-m", "django", "makemessages", "-l", "ru", "-d", domain]
    subprocess.run(["env", "-u", "DJANGO_SETTINGS_MODULE", *command], cwd=tmp_path, check=True)
    found = translations(polib.pofile(tmp_path / f"locale/ru/LC_MESSAGES/{domain}.po"))
    assert found.keys() == translations(polib.pofile(CATALOGUES / f"{domain}.po")).keys()


@domains
def test_every_string_is_translated_and_compiled(domain):
    source = polib.pofile(CATALOGUES / f"{domain}.po")
    assert [entry.msgid for entry in source if not entry.translated()] == []
    assert translations(polib.mofile(str(CATALOGUES / f"{domain}.mo"))) == translations(source)


@domains
def test_translations_have_three_plurals_and_no_stray_placeholder(domain):
    for entry in polib.pofile(CATALOGUES / f"{domain}.po"):
        [forms] = translations([entry]).values()
        assert len(forms) == (3 if entry.msgid_plural else 1), entry.msgid
        used = set(re.findall(r"%\(\w+\)\w", " ".join(forms)))
        assert used <= set(re.findall(r"%\(\w+\)\w", entry.msgid + entry.msgid_plural)), entry.msgid
