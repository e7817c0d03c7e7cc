"""Pages that stay open while others act, and the lists' searches."""

from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Group

from games.dictionary.actions import EDITORS_GROUP
from games.guestbook.models import Entry

PLAYERS, ENTRIES = "/admin/accounts/user/", "/admin/guestbook/entry/"


class OpenTab(HTMLParser):
    """A page's form, as a browser would send it."""

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.fields = client, url, {}
        self.feed(client.get(url).text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields.setdefault(self.select, []).append(attrs["value"])
        elif tag == "input" and "name" in attrs and attrs.get("type") != "submit":
            if attrs.get("type") != "checkbox":
                self.fields.setdefault(attrs["name"], []).append(attrs.get("value", ""))
            elif "checked" in attrs:
                self.fields[attrs["name"]] = "on"

    def save(self, **changes):
        assert self.client.post(self.url, self.fields | changes).status_code == 302


def found(client, url, term):
    return list(client.get(url, {"q": term}).context["cl"].result_list)


def test_an_old_tab_keeps_a_ban_and_whatever_else_it_didnt_change(admin_client, vasya):
    editors = Group.objects.create(name=EDITORS_GROUP)
    old, other = (OpenTab(admin_client, f"{PLAYERS}{vasya.pk}/change/") for _ in range(2))
    other.save(username="Василий", groups=[editors.pk])
    admin_client.post(PLAYERS, {"action": "ban", "_selected_action": vasya.pk})
    old.save(is_bot="on")
    vasya.refresh_from_db()
    assert (vasya.is_active, vasya.is_bot, vasya.is_staff) == (False, True, True)
    assert (vasya.name, vasya.groups.get()) == ("Василий", editors)

    OpenTab(admin_client, old.url).save(is_active="on", groups=[])
    vasya.refresh_from_db()
    assert (vasya.is_active, vasya.is_staff, vasya.groups.count()) == (True, False, 0)


def test_an_old_tab_keeps_an_entry_hidden(admin_client, vasya):
    entry = Entry.objects.create(author=vasya, text="Привет")
    old = OpenTab(admin_client, f"{ENTRIES}{entry.pk}/change/")
    admin_client.post(ENTRIES, {"action": "hide", "_selected_action": entry.pk})
    old.save(reply="Здравствуйте")
    entry.refresh_from_db()
    assert (entry.is_hidden, entry.reply) == (True, "Здравствуйте")


@pytest.mark.parametrize("term", ["еще", "ЁЛКУ", "елку добавьте", "вася", "(ещё)"])
def test_an_entry_is_found_with_either_e_and_in_any_order(admin_client, vasya, petya, term):
    entry = Entry.objects.create(author=vasya, text="Добавьте (ещё) елку")
    Entry.objects.create(author=petya, text="Добавьте сосну")
    assert found(admin_client, ENTRIES, term) == [entry]


def test_a_player_is_found_by_their_link(admin_client, vasya, petya):
    assert found(admin_client, PLAYERS, "http://x.org/players/%D0%92%D0%B0%D1%81%D1%8F") == [vasya]


def test_a_count_needs_no_russian_plural(admin_client, vasya, petya):
    assert "3 игроки" not in admin_client.get(PLAYERS, headers={"Accept-Language": "ru"}).text
    assert "In all: 3" in admin_client.get(PLAYERS).text


def test_only_staff_have_a_link_to_the_admin(admin_client, client, vasya):
    client.force_login(vasya)
    assert 'href="/admin/"' in admin_client.get("/settings").text
    assert 'href="/admin/"' not in client.get("/settings").text
