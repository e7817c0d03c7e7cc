import pytest
from django.contrib.auth.models import Group, Permission

from accounts import tokens
from accounts.models import User
from games.dictionary.actions import EDITORS_GROUP
from games.leaderboards.models import Standing
from games.lobby import actions as lobby
from games.play.kinds import KINDS
from games.play.storage.match import load
from games.play.terms import Terms
from tests.support.games import begin
from tests.support.played import beat_computer, guest_at, miss

PLAYERS = "/admin/accounts/user/"


def act(client, action, user):
    return client.post(PLAYERS, {"action": action, "_selected_action": user.pk})


def edit(client, user, **fields):
    form = {"username": user.username, "is_active": True} | fields
    response = client.post(f"{PLAYERS}{user.pk}/change/", form)
    user.refresh_from_db()
    return response


def test_search_ignores_case(admin_client, vasya, petya):
    assert list(admin_client.get(PLAYERS, {"q": "вАС"}).context["cl"].result_list) == [vasya]


@pytest.mark.parametrize("by_form", [False, True])
def test_a_ban_and_its_end(admin_client, client, vasya, petya, by_form):
    beat_computer(vasya, 1)
    game, solo = miss(begin("bulls-duel", vasya, petya, rated=True), 2), begin("bulls", vasya)
    challenge = lobby.challenge(vasya, Terms(KINDS["slovoboy"], 90))
    token = tokens.issue(vasya)
    client.force_login(vasya)

    edit(admin_client, vasya, is_active=False) if by_form else act(admin_client, "ban", vasya)
    assert (tokens.owner(token), client.get("/api/v1/me").status_code) == (None, 401)
    assert not Standing.objects.exists()
    assert (load(game.id).game.winner, load(solo.id).is_over) == (1, True)
    assert client.get(f"/api/v1/challenges/{challenge.id}").json()["state"] == "cancelled"
    assert "account closed" in client.get("/players/Вася").text

    edit(admin_client, vasya) if by_form else act(admin_client, "unban", vasya)
    assert tokens.owner(token) == Standing.objects.get().user == vasya


def test_an_admin_cannot_lock_themselves_out(admin_client, admin_user):
    act(admin_client, "ban", admin_user)
    edit(admin_client, admin_user, is_active=False)
    assert admin_client.get(PLAYERS).status_code == 200


@pytest.mark.parametrize("name", ["ПЕТЯ", "Пeтя", "Компьютер", "два/слова"])
def test_a_new_name_obeys_the_rules(admin_client, vasya, petya, name):
    assert edit(admin_client, vasya, username=name).status_code == 200
    assert vasya.name == "Вася"


def test_renaming(admin_client, vasya):
    edit(admin_client, vasya, username="Василий")
    assert User.objects.named("василий").get() == vasya
    assert admin_client.get(f"{PLAYERS}{vasya.pk}/change/").status_code == 200


def test_a_guest_can_be_banned_under_their_reserved_name(admin_client, client):
    guest = guest_at(client)
    edit(admin_client, guest, is_active=False)
    assert client.get("/api/v1/me").status_code == 401


def test_setting_a_password(admin_client, vasya):
    form = {"password1": "battery staple", "password2": "battery staple"}
    admin_client.post(f"{PLAYERS}{vasya.pk}/password/", form)
    vasya.refresh_from_db()
    assert vasya.check_password("battery staple")


def test_an_editor_can_open_the_admin_while_in_the_group(admin_client, vasya):
    editors, _created = Group.objects.get_or_create(name=EDITORS_GROUP)
    edit(admin_client, vasya, groups=editors.pk)
    assert vasya.is_staff
    edit(admin_client, vasya, is_staff=True)
    assert not vasya.is_staff


def test_a_moderator_gains_no_power(client, admin_user, vasya, petya):
    User.objects.filter(pk=vasya.pk).update(is_staff=True)
    vasya.user_permissions.add(Permission.objects.get(codename="change_user"))
    client.force_login(vasya)
    edit(client, petya, is_superuser=True, is_staff=True, is_bot=True)
    assert (petya.is_superuser, petya.is_staff, petya.is_bot) == (False, False, True)
    assert client.get(f"{PLAYERS}{admin_user.pk}/password/").status_code == 403
    act(client, "ban", admin_user)
    assert User.objects.get(pk=admin_user.pk).is_active


def test_players_are_neither_added_nor_deleted_here(admin_client, vasya):
    for path in ("add/", f"{vasya.pk}/delete/"):
        assert admin_client.get(PLAYERS + path).status_code == 403


def test_an_old_tab_of_a_group_doesnt_give_back_a_permission(admin_client):
    group, permission = Group.objects.create(name="Помощники"), Permission.objects.first()
    page = f"/admin/auth/group/{group.pk}/change/"
    assert 'name="initial-name"' in admin_client.get(page).text
    as_it_was = {"initial-name": group.name, "initial-permissions": permission.pk}
    admin_client.post(page, {**as_it_was, "name": "Новые", "permissions": permission.pk})
    group.refresh_from_db()
    assert (group.name, group.permissions.count()) == ("Новые", 0)
