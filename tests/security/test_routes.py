"""Every route in the URLconf, asked for other people's things by those with no right to them."""

import re
from itertools import product
from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import connection, transaction
from django.test import Client

from accounts import tokens, visitors
from accounts.models import PersonalKey, User
from games.classroom.actions import clubs, members
from games.clubs.models import Club, Member
from games.core import codes, days
from games.lobby import actions as lobby
from games.local.actions import take_in
from games.notifications.sending import keys
from games.play import actions
from games.play.bulls import notebooks
from games.play.kinds import KINDS
from games.play.storage.match import load
from games.play.terms import read_terms
from games.puzzles import actions as puzzles
from games.puzzles.models import DailyPuzzle
from games.tournaments.actions import creating, entering, running
from tests.promises.surface import routes
from tests.support.games import SECRET, known
from tests.support.puzzles import stocked

CSRF = "c" * 32
EMAIL, GUESS = "vasya@example.org", "бухта"
CLUB, PUPIL = "Пятый Ю", "Аполлинарий"
AROUND_A_CLUB = ["member", "another club's leader", "removed member"]
# A stranger may post these without a CSRF token: they use no cookie, and set none.
OPEN_TO_PROGRAMS = {"/api/v1/guests"}
ONLY_READ = ("solver", "json", "/turns/0/tries")  # Anybody may post to these.
# Data in <script type="application/json"> doesn't run.
INLINE_SCRIPT = re.compile(
    r"<script(?![^>]*(\bsrc=|application/json))|<[^>]+\son[a-z]+=|javascript:"
)


@pytest.fixture
def paths(vasya, petya):
    """A new kind of parameter fails here until it is given a value that is worth protecting."""
    EmailAddress.objects.create(user=vasya, email=EMAIL, primary=True)
    User.objects.filter(pk=vasya.pk).update(email=EMAIL)
    game = known("bulls-duel", vasya, petya)
    actions.move(game, vasya, 0, {"word": GUESS})
    notebooks.save(load(game), vasya, {"letters": {"ъ": "absent"}, "positions": {}})
    terms = read_terms(vasya, "bulls", secret=SECRET, public=False)
    tokens.issue(vasya, "private label")
    keys.signer()  # As `prepare` does.
    club = clubs.found(vasya, CLUB, is_class=True)
    pupil = members.join(club, visitors.create_guest(""), PUPIL)
    marathon = {"club": club.id, "secrets": [SECRET]}
    held = creating.create(vasya, CLUB, "marathon", "bulls", **marathon)
    entering.join(held, pupil.user)
    running.start_now(held, vasya)
    puzzle = stocked("deduce")
    DailyPuzzle.objects.create(day=days.today(), kind="bulls", puzzle=puzzle)
    puzzles.try_moves(puzzle.id, vasya, [])
    local = uuid4()
    take_in(vasya, local, KINDS["bulls"], {"secret": "слива"}, [{"word": "слива"}], None)
    values = {
        "club_id": club.id,
        "member_id": pupil.pk,
        "tournament_id": held.id,
        "code": "XXXXXX",
        **dict.fromkeys(["object_id", "id", "uidb36", "content_type_id", "key"], vasya.pk),
        "game_id": game,
        "challenge_id": lobby.challenge(vasya, terms, to=petya.name).id,
        "token_id": vasya.tokens.get().pk,
        "name": vasya.name,
        "word": "ручка",
        "puzzle_id": puzzle.id,
        "ply": 0,
        "kind": "bulls",
        "board": "slovoboy",
        "list_name": "secrets",
        "suffix": "csv",
        "app_label": "accounts",
        "language": "en",
        "version": "1",
        "url": "nothing",
        "uuid": local,
    }
    of_pupil = values | {"game_id": pupil.user.seats.get().game_id, "name": PUPIL}
    templates = routes()
    found = sorted({route % each for route in templates for each in (values, of_pupil)})
    assert len(found) > 100
    return found


@pytest.fixture(params=["stranger", "guest", "player", *AROUND_A_CLUB])
def intruder(request, paths):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    if request.param == "player":
        client.force_login(User.objects.create_user("Коля"))
    elif request.param in AROUND_A_CLUB:
        client.force_login(user := User.objects.create_user("Коля"))
        if request.param == "another club's leader":
            clubs.found(user, "Кружок")
        else:
            place = members.join(Club.objects.get(), user, "Коля")
        if request.param == "removed member":
            members.remove(place.club.owner, place.club_id, place.pk)
    elif request.param == "guest":
        session = client.session
        session[visitors.GUEST_KEY] = visitors.create_guest("").pk
        session.save()
    client.cookies["csrftoken"] = CSRF
    return client


def everything():
    return {
        (model._meta.label, repr(row))
        for model in apps.get_models()
        for row in model._base_manager.values_list()
    }


def attempt(client, method, path, **headers):
    """The response, and what the database would hold if the request wrote to it. Leaves no mark."""
    cookies, wrote = client.cookies.copy(), []

    def watch(execute, sql, *args):
        wrote.append(sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")))
        return execute(sql, *args)

    body = {"ply": 1, "move": {"word": "ручка"}} if "moves" in path else {}
    with transaction.atomic(), connection.execute_wrapper(watch):
        send = getattr(client, method)
        options = {} if method == "get" else {"data": body, "content_type": "application/json"}
        response = send(path, headers=headers, **options)
        after = everything() if any(wrote) else None
        transaction.set_rollback(True)
    client.cookies = type(client.cookies)(cookies)
    return response, after


def test_nobody_sees_or_changes_what_is_anothers(paths, intruder, vasya, petya, request):
    before = everything()
    own = {row for row in before if row[0] == "sessions.Session"} | {
        ("accounts.User", repr(row))
        for row in User.objects.exclude(pk__in=[vasya.pk, petya.pk]).values_list()
    }
    place = Member.objects.filter(name="Коля", club__owner=vasya, is_removed=False)
    for rows in (Member.objects.filter(name="Коля"), Club.objects.exclude(owner=vasya)):
        own |= {(rows.model._meta.label, repr(row)) for row in rows.values_list()}
    typed = [Club.objects.get(owner=vasya).code, PersonalKey.objects.get().code]
    of_club = [
        *typed,
        codes.spaced(typed[0], 3),
        codes.spaced(typed[1], 4),
        *[CLUB, PUPIL] * (not place),
    ]
    for path, method in product(paths, ["get", "post", "put", "delete"]):
        is_admin = path.startswith("/admin/") and path != "/admin/login/"
        if is_admin and request.node.callspec.id in AROUND_A_CLUB:
            continue  # To the admin they are players like any other.
        if is_admin and method in ("put", "delete"):
            continue
        response, after = attempt(intruder, method, path, **{"X-CSRFToken": CSRF})
        where = f"{method} {path}: {response.status_code}"
        assert response.status_code < 500 or path == "/healthz", where
        assert not is_admin or response.status_code == 302, where
        assert after is None or (method != "get" and before - own <= after), where
        assert "script-src" not in response["Content-Security-Policy"], where
        assert response["Content-Security-Policy"].startswith("default-src 'self';"), where
        assert "Access-Control-Allow-Origin" not in response, where
        if response.streaming:
            continue  # An export: tests/records reads those.
        text = response.content.decode(errors="replace")
        if text and "json" in response.get("Content-Type", ""):
            text = str(response.json())
        elif "html" in response.get("Content-Type", ""):
            assert not INLINE_SCRIPT.search(text), where
        hidden = [EMAIL, "private label", vasya.password]
        # A page may repeat the address that it was asked for.
        hidden += [each for each in of_club if each not in path]
        if request.node.callspec.id == "removed member" and "export" in path:
            hidden.remove(CLUB)  # That the club remembers them is their own to know.
        # The rules, the lesson and the solver use these words as examples.
        if path.startswith(
            ("/games/", "/challenges/", "/players/", "/api/v1/", "/lobby", "/tournaments", "/clubs")
        ):
            hidden += [SECRET, GUESS, "'ъ'", *(ascii(word)[1:-1] for word in (SECRET, GUESS))]
        assert [secret for secret in hidden if secret in text] == [], where


def test_a_cookie_without_its_csrf_token_changes_nothing(paths, vasya):
    User.objects.filter(pk=vasya.pk).update(is_staff=True, is_superuser=True)
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(vasya)
    forged.cookies["csrftoken"] = CSRF
    foreign = {"Origin": "https://evil.example", "X-CSRFToken": CSRF}
    for path in set(paths) - OPEN_TO_PROGRAMS:
        methods = ["post", "put", "delete"] if path.startswith("/api/") else ["post"]
        for method, headers in product(methods, [{}, foreign]):
            response, after = attempt(forged, method, path, **headers)
            assert after is None, f"{method} {path}"
            assert response.status_code in (403, 404, 405) or path.endswith(ONLY_READ), path
