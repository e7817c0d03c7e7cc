import pytest

from games.guestbook.models import Entry
from tests.support.played import guest_at

ADMIN = "/admin/guestbook/entry/"


@pytest.fixture
def write(client, vasya):
    client.force_login(vasya)
    return lambda text: client.post("/guestbook", {"text": text})


def test_an_entry_is_shown_as_text_and_once(client, write):
    write("<b>Привет</b>")
    write("<b>Привет</b>")
    assert client.get("/guestbook").text.count("&lt;b&gt;Привет&lt;/b&gt;") == 1


def test_strangers_and_guests_only_read(client, db):
    assert client.post("/guestbook", {"text": "Привет"}).status_code == 403
    guest_at(client)
    assert client.post("/guestbook", {"text": "Привет"}).status_code == 403
    assert "<textarea" not in client.get("/guestbook").text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("я" * 1001, None),
        (" \u200b\r\n", None),
        ("я" * 500 + "\r\n" + "я" * 499, "я" * 500 + "\n" + "я" * 499),
        ("а\x00\u202eб\r\n\r\n \r\n\r\nв", "аб\n\nв"),
    ],
    ids=["too long", "blank", "just fits", "unseen marks"],
)
def test_what_is_kept(write, text, kept):
    assert write(text).status_code == (302 if kept else 200)
    assert Entry.objects.values_list("text", flat=True).first() == kept


def test_writing_too_fast_is_refused_and_loses_no_text(write, monkeypatch):
    monkeypatch.setattr("games.core.limits.time.time", lambda: 0)
    *accepted, refused = [write(f"Запись {number}") for number in range(6)]
    assert (refused.status_code, refused["Retry-After"]) == (429, "600")
    assert "Запись 5</textarea>" in refused.text
    assert Entry.objects.count() == len(accepted)


def test_the_book_is_paged(client, vasya, django_assert_num_queries):
    entries = Entry.objects.bulk_create(Entry(author=vasya, text=str(n)) for n in range(25))[::-1]
    client.get("/terms")  # The first page fills the cache of the owner's notice.
    with django_assert_num_queries(1):
        first = client.get("/guestbook").context
    second = client.get(f"/guestbook?before={first['older']}").context
    assert (first["entries"] + second["entries"], second["older"]) == (entries, None)


def test_an_admin_finds_replies_and_hides(admin_client, client, vasya):
    entry = Entry.objects.create(author=vasya, text="Где Шаверма?")
    for term in ("ВАСЯ", "Шаверма?"):
        assert list(admin_client.get(ADMIN, {"q": term}).context["cl"].result_list) == [entry]
    admin_client.post(f"{ADMIN}{entry.pk}/change/", {"reply": "Добавили"})
    assert "Добавили" in client.get("/guestbook").text
    admin_client.post(ADMIN, {"action": "hide", "_selected_action": entry.pk})
    assert "Шаверма" not in client.get("/guestbook").text


def test_an_entry_sent_after_the_session_ended_is_handed_back(client, db):
    refused = client.post("/guestbook", {"text": "Долгий рассказ"})
    assert (refused.status_code, Entry.objects.count()) == (403, 0)
    assert "Долгий рассказ</textarea>" in refused.text
