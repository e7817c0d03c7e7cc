import io

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from games.dictionary.models import Change, Decision

pytestmark = pytest.mark.django_db


def run(*args):
    output = io.StringIO()
    call_command("words", *map(str, args), stdout=output)
    return output.getvalue().splitlines()


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("Слово;Раз\r\nКлёпа;1\r\nстолы;2\r\nкот;3\r\n", encoding="cp1251")
    return path


def test_import_says_what_it_did_and_export_shows_it(file):
    assert run("import", file, "--as", "allowed", "--list", "guesses") == [
        "Skipped line 1 (Слово; Раз): A title or a header.",
        "Skipped line 4 (кот): The word must have five letters, all different.",
        "Words were read from column 1 only.",
        "Added 1 word to the list “Guesses”: клёпа.",
        "1 word was already on the list “Guesses”: столы.",
    ]
    assert "клепа" in run("export", "guesses")
    assert Change.objects.get().author == "command line"


def test_the_list_is_nouns_unless_given(file, lists):
    run("import", file, "--as", "banned")
    assert run("export", "nouns") == sorted(set(lists.nouns) - {"кот"})


def test_an_export_can_be_imported_whole(tmp_path, lists):
    path = tmp_path / "secrets.txt"
    path.write_text("\n".join(run("export", "secrets")), encoding="utf-8")
    run("import", path, "--as", "banned", "--list", "secrets")
    assert run("export", "secrets") == []
    run("import", path, "--as", "allowed", "--list", "secrets")
    assert run("export", "secrets") == sorted(lists.secrets)


def test_a_useless_file_is_an_error(file, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        run("import", tmp_path / "missing.txt", "--as", "allowed")
    with pytest.raises(CommandError, match="no word that fits"):
        run("import", file, "--as", "allowed", "--list", "secrets")
    assert not Change.objects.exists()


def test_an_import_that_fails_halfway_changes_nothing(file):
    def fill_the_disk(execute, statement, *rest):
        if statement.startswith("INSERT INTO dictionary_word"):
            raise OSError("disk full")
        return execute(statement, *rest)

    with connection.execute_wrapper(fill_the_disk), pytest.raises(OSError, match="disk full"):
        run("import", file, "--as", "allowed")
    assert not Decision.objects.exists()
    assert not Change.objects.exists()
