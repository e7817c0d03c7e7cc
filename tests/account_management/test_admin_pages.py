"""Pages that stay open while others act, and the lists' searches."""

import re
from datetime import UTC, datetime, time, timedelta
from html.parser import HTMLParser

import pytest
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.forms.models import model_to_dict
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.dictionary.actions import EDITORS_GROUP
from games.dictionary.admin.base import DictionaryAdmin
from games.guestbook.models import Entry
from games.tournaments.models import Tournament, WeeklyArena
from wordgames.ownership.models import Notice, Page

PLAYERS, ENTRIES = "/admin/accounts/user/", "/admin/guestbook/entry/"


class OpenTab(HTMLParser):
    """A page's form, as a browser would send it."""

    textarea = None

    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.fields = client, url, {}
        self.feed(client.get(url).text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "textarea":
            self.textarea = attrs["name"]
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.fields.setdefault(self.select, []).append(attrs["value"])
        elif tag == "input" and "name" in attrs and attrs.get("type") != "submit":
            if attrs.get("type") != "checkbox":
                self.fields.setdefault(attrs["name"], []).append(attrs.get("value", ""))
            elif "checked" in attrs:
                self.fields[attrs["name"]] = "on"

    def handle_data(self, data):
        if self.textarea:
            self.fields[self.textarea], self.textarea = data.removeprefix("\n"), None

    def save(self, **changes):
        answer = self.client.post(self.url, self.fields | changes)
        assert answer.status_code == 302, answer.context["errors"]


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


@pytest.mark.parametrize("term", ["еще", "ЁЛКУ", "елку добавьте", "вася", "(ещё)", "«елку»"])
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


@pytest.fixture
def rows(vasya):
    """For each model that has a form: a row, others' changes to it, and the old tab's own."""
    arena = {"name": "Пятница", "kind": "slovoboy"}
    hour = {"minutes": 60, "turn_seconds": 30, "made_at": timezone.now()}
    return [
        (vasya, {"is_active": False, "is_staff": True}, {"username": "Василий"}),
        (Group.objects.create(name="Судьи"), {"name": "Жюри"}, {}),
        (
            EmailAddress.objects.create(user=vasya, email="old@example.org", verified=True),
            {"email": "new@example.org", "verified": False},
            {},
        ),
        (Entry.objects.create(author=vasya, text="Эй"), {"is_hidden": True}, {"reply": "Да?"}),
        (Page.objects.create(name="about"), {"text_ru": "Новое\nслово"}, {"text_en": "Ours"}),
        (Page.objects.create(name="terms", text_en="A\nB"), {"text_en": ""}, {"text_ru": "Наш"}),
        (
            Notice.objects.create(text_ru="Ремонт", ends_at=datetime(2040, 1, 2, 3, tzinfo=UTC)),
            {"is_on": False, "ends_at": None, "text_ru": "Всё работает"},
            {"text_en": "Repairs"},
        ),
        (
            WeeklyArena.objects.create(**arena, weekday=4, time=time(19)),
            {"is_active": False, "weekday": 5, "time": time(18, 30), "minutes": 30},
            {"name": "Суббота"},
        ),
        (Tournament.objects.create(**arena, **hour, format="arena"), {"name": "Кубок"}, {}),
    ]


def change_page(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


def test_every_form_saves_only_what_was_changed(admin_client, admin_user, rf, rows):
    request = rf.get("/")
    request.user = admin_user
    editable = {
        model
        for model, page in admin.site._registry.items()
        # The dictionary's one form has a test among the dictionary's.
        if page.has_change_permission(request) and not isinstance(page, DictionaryAdmin)
    }
    assert {type(row) for row, _theirs, _own in rows} == editable

    for row, theirs, own in rows:
        old, stored = OpenTab(admin_client, change_page(row)), type(row).objects.filter(pk=row.pk)
        stored.update(**theirs)
        expected = model_to_dict(stored.get()) | own
        old.save(**own)
        assert model_to_dict(stored.get()) == expected


def test_two_texts_for_one_field_are_both_shown_before_one_replaces_the_other(admin_client):
    page = Page.objects.create(name="about")
    one, other = (OpenTab(admin_client, change_page(page)) for _ in range(2))
    for _twice in range(2):
        one.save(text_ru="Текст А")
    asked = admin_client.post(other.url, other.fields | {"text_ru": "Текст Б"})
    assert "changed this to “Текст А”" in asked.text
    assert Page.objects.get(pk=page.pk).text_ru == "Текст А"
    other.feed(asked.text)
    other.save()
    assert Page.objects.get(pk=page.pk).text_ru == "Текст Б"


def test_two_tabs_each_give_and_take_their_own_permissions(admin_client):
    taken, also_taken, given, also_given = Permission.objects.values_list("pk", flat=True)[:4]
    group = Group.objects.create(name="Судьи")
    group.permissions.set([taken, also_taken])
    one, other = (OpenTab(admin_client, change_page(group)) for _ in range(2))
    one.save(permissions=[also_taken, given])
    other.save(permissions=[taken, also_given])
    assert {each.pk for each in group.permissions.all()} == {given, also_given}


def test_djangos_messages_suit_a_name_of_any_gender(admin_client, rows):
    admin_client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru"

    def said():
        page = admin_client.get("/admin/").text
        return re.sub("<.*?>", "", re.search(r'<li class="(?:success|warning)">(.*)</li>', page)[1])

    for row, _theirs, _own in rows:
        for button in ("_save", "_continue", "_addanother"):
            OpenTab(admin_client, change_page(row)).save(**{button: ""})
            assert said().startswith("Изменения сохранены: ")
    OpenTab(admin_client, "/admin/ownership/notice/add/").save(text_ru="Ура")
    assert said() == "Добавлено: объявление «Ура»."
    page = change_page(Notice.objects.latest("pk"))
    admin_client.post(page.replace("change", "delete"), {"post": "yes"})
    assert said() == "Удалено: объявление «Ура»."
    admin_client.get(page)
    assert said().startswith("Не найдено: объявление")


def test_the_list_of_notices_says_which_is_shown(admin_client):
    past = timezone.now() - timedelta(minutes=1)
    for fields in ({}, {}, {"ends_at": past}, {"is_on": False}):
        Notice.objects.create(text_ru="Ремонт", **fields)
    page = admin_client.get("/admin/ownership/notice/").text
    states = re.findall(r'"field-state">(.*?)<', page)
    assert states == ["Turned off", "Ended", "Shown", "Behind a newer one"]
    assert "icon-yes" not in page


def test_looking_at_addresses_isnt_enough_to_confirm_one(client, vasya):
    address = EmailAddress.objects.create(user=vasya, email="vasya@example.org")
    reader = User.objects.create_user("Читатель", is_staff=True)
    reader.user_permissions.add(Permission.objects.get(codename="view_emailaddress"))
    client.force_login(reader)
    action = {"action": "make_verified", "_selected_action": address.pk}
    client.post("/admin/account/emailaddress/", action)
    assert not EmailAddress.objects.get().verified
