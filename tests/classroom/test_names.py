"""Every reader, against every place that shows a name or a game, as the class changes."""

import json

import pytest

from games.classroom.sockets import ClubFeed
from games.clubs.models import club_topic
from games.lobby.queries import overview
from games.tournaments.sockets import TournamentFeed
from games.tournaments.tasks import attend
from tests.classroom.conftest import Browser, Class
from tests.support.games import frame_of, seen_at

# The first is a guest with a card. The second has an account, whose name the class never shows.
ANYA, RENAMED, BORYA, ACCOUNT = "Аполлинария", "Полинка", "Борислав", "Хоккеист2014"
READERS = ["pupil", "classmate", "third", "leader", "former leader", "other club", "stranger"]


class World:
    """The pupil and the classmate have played each other three ways, and every set word."""

    def __init__(self, school):
        self.school, teacher = school, school.teacher
        self.anya, self.borya = school.come(ANYA), school.come(BORYA, Browser.of(ACCOUNT))
        former, other = school.add_leader("Практикант", "Стажёр"), Class(Browser.of("Сосед"))
        insiders = [self.anya, self.borya, school.come("Вера"), teacher]
        outsiders = [former, other.come("Чужая"), Browser()]
        self.readers = dict(zip(READERS, insiders + outsiders, strict=True))
        both = (self.anya, self.borya)
        self.marathon = school.hold("marathon", *both, by=former, secrets=["кучер"])
        self.word = school.set_word(by=former)
        self.solos = [
            self.anya.get(self.marathon)["game"],
            self.anya.post(f"{self.word}/accept")["id"],
        ]
        for game in self.solos:
            self.anya.solve(game)
        self.borya.solve(self.borya.post(f"{self.word}/accept")["id"])
        self.borya.guess(self.borya.get(self.marathon)["game"], "столы")

        seen_at(club_topic(school.id), *(each.user for each in both))
        slow = {"kind": "bulls-duel", "turn_seconds": 86_400}
        self.duels = teacher.post(f"{school.path}/pairings", **slow)["games"]
        self.arena = school.hold("arena", *both)
        attend()
        self.duels.append(self.anya.get(self.arena)["game"])
        for game in self.duels:
            for each in sorted(both, key=lambda each: each.get(f"/games/{game}")["seat"]):
                each.guess(game, "столы")
        school.remove("Стажёр")

    def places(self, reader):
        """What each says to this reader."""
        club, games = self.school.path, [f"/games/{each}" for each in self.duels + self.solos]
        calls = [club, f"{club}/progress", f"{club}/cards", self.word, f"{self.word}/results"]
        calls += [*games, "/me/games", "/me/history", "/me/history?kind=set", "/me/clubs"]
        calls += ["/me/export", "/notifications", "/tournaments", "/me/challenges/sent"]
        pages = [club, f"{club}/projector", f"{club}/progress", f"{club}/progress.xlsx"]
        pages += [self.word, f"{self.word}/results.xlsx", *games, "/", "/lobby", "/notifications"]
        pages += ["/games", "/games?kind=set", "/tournaments", "/clubs"]
        pages += [f"/export/games.{suffix}" for suffix in ("csv", "ndjson", "xlsx")]
        for held in (self.arena, self.marathon):
            calls += [held, f"{held}/games", f"{held}/words"]
            pages += [held, f"{held}/projector", f"{held}/results", f"{held}/results.xlsx"]
        for name in (ACCOUNT, "Практикант", "Мария Ивановна"):
            calls += [f"/players/{name}/games", f"/players/{name}/games?kind=set"]
            pages += [f"/players/{name}/games?kind=set"]
        said = {path: reader.text(path) for path in [*pages, *(f"/api/v1{each}" for each in calls)]}
        user = None if reader is self.readers["stranger"] else reader.user
        said["lobby socket"] = str(overview.as_seen_by(user))
        said["club socket"] = str(frame_of(ClubFeed, self.school.id, user))
        for held in (self.arena, self.marathon):
            said[f"{held} socket"] = str(frame_of(TournamentFeed, held[-12:], user))
        return {place: _unescaped(text) for place, text in said.items()}

    def where(self, reader, name):
        return {place for place, text in self.places(self.readers[reader]).items() if name in text}

    def seated(self, reader):
        """The names on the board in each game for two, or None where the game doesn't open."""
        answers = [self.readers[reader].client.get(f"/api/v1/games/{each}") for each in self.duels]
        found = {
            frozenset(each["name"] for each in answer.json()["players"])
            for answer in answers
            if answer.status_code == 200
        }
        assert len(found) <= 1
        return set(*found) or None


def _unescaped(text):
    """A page's data has its Cyrillic as escapes."""
    for name in (ANYA, RENAMED, BORYA, ACCOUNT):
        text = text.replace(json.dumps(name)[1:-1], name)
    return text


@pytest.fixture
def world(school, settings):
    settings.RATE_LIMITS = False
    return World(school)


def assert_outsiders_see_nothing(world, *readers):
    ids = [*world.duels, *world.solos]
    for reader in (*readers, "former leader", "other club", "stranger"):
        assert world.seated(reader) is None, reader
        for place, text in world.places(world.readers[reader]).items():
            assert [name for name in (ANYA, RENAMED, BORYA) if name in text] == [], (reader, place)
            # The former leader's old notices still link to games, which no longer open.
            if not any(word in place for word in ("notifications", "export")):
                assert [each for each in ids if each in text and each not in place] == [], place


def test_members_see_present_names_wherever_a_game_appears_and_outsiders_none(world):
    for reader in ("pupil", "classmate", "third", "leader"):
        assert world.seated(reader) == {ANYA, BORYA}
    slow, club = f"/games/{world.duels[0]}", world.school.path
    assert world.where("classmate", ANYA) >= {
        *(slow, f"/api/v1{slow}", "/", "/games", "/notifications", "/api/v1/me/history"),
        *("/export/games.csv", "/export/games.ndjson", "/export/games.xlsx", "lobby socket"),
        *(club, world.arena, f"{world.arena} socket", f"/api/v1/players/{ACCOUNT}/games"),
    }
    for name in (ANYA, BORYA):
        assert world.where("leader", name) >= {
            *(f"{club}/projector", f"{club}/progress", f"{club}/progress.xlsx", world.word),
            *(f"{world.word}/results.xlsx", f"{world.arena}/projector", "club socket"),
            *(f"{world.marathon}/results", f"{world.marathon}/results.xlsx"),
        }
    assert f"Bulls and Cows duel: {ANYA} — {BORYA}" in world.anya.text(slow) or (
        f"Bulls and Cows duel: {BORYA} — {ANYA}" in world.anya.text(slow)
    )
    assert_outsiders_see_nothing(world)


def test_a_rename_reaches_every_place(world):
    before = {reader: world.where(reader, ANYA) for reader in READERS}
    world.school.teacher.put(f"{world.school.path}/members/{ANYA}", name=RENAMED)
    for reader in READERS:
        assert (world.where(reader, ANYA), world.where(reader, RENAMED)) == (set(), before[reader])


@pytest.mark.parametrize("how", ["is removed", "leaves"])
def test_a_pupil_who_has_gone_is_a_pupil_to_the_class_and_they_to_her(world, how):
    club = world.school.path
    world.school.remove(ANYA) if how == "is removed" else world.anya.post(f"{club}/leave")
    assert world.seated("pupil") == {"Ученик"}
    assert world.where("pupil", BORYA) == set()
    for game in world.duels:
        assert ACCOUNT not in str(world.anya.get(f"/games/{game}"))
        assert world.anya.get(f"/games/{game}")["profiles"] == [None, None]
    for reader in ("classmate", "third"):
        assert (world.seated(reader), world.where(reader, ANYA)) == ({"Ученик", BORYA}, set())
    assert world.where("leader", ANYA) == {club, f"/api/v1{club}", "/api/v1/me/clubs"}
    assert Browser().status(f"/players/{world.anya.user.username}") == 404
    assert_outsiders_see_nothing(world)

    world.school.put_back(ANYA)
    assert world.seated("pupil") == world.seated("classmate") == {ANYA, BORYA}


def test_a_closed_class_is_known_only_to_its_leaders_until_it_is_reopened(world):
    teacher, club = world.school.teacher, world.school.path
    teacher.delete(club)
    assert world.seated("pupil") == world.seated("classmate") == {"Ученик"}
    assert world.where("pupil", BORYA) == world.where("classmate", ANYA) == set()
    assert world.seated("leader") == {ANYA, BORYA}
    assert f"{club}/progress.xlsx" in world.where("leader", ANYA)
    assert_outsiders_see_nothing(world, "third")

    teacher.post(f"{club}/reopen")
    assert world.seated("pupil") == world.seated("third") == {ANYA, BORYA}
    teacher.delete(club), teacher.post(f"{club}/erase")
    assert world.where("pupil", BORYA) == world.where("classmate", ANYA) == set()
    assert_outsiders_see_nothing(world, "third", "leader")


def test_outside_the_class_a_pupil_is_only_a_pupil_and_no_opponent_is(school):
    sasha, petya = school.come("Саша"), Browser.of("Петя")
    offer = petya.post("/challenges", kind="slovoboy", seat=1, public=True)
    game = sasha.post(f"/challenges/{offer['id']}/accept")
    seen = Browser().get(f"/games/{game['id']}")
    assert [each["name"] for each in seen["players"]] == ["Ученик", "Петя"]
    assert (game["players"][0]["name"], seen["profiles"][0]) == ("Саша", None)
    assert Browser().get("/players/Петя/games")["items"] == []
    for language, pupil in (("ru", "Ученик"), ("en", "Pupil")):
        petya.put("/me/preferences", language=language)
        assert f"{pupil} — Петя" in petya.text(f"/games/{game['id']}")
        assert f"'{pupil}'" not in petya.text("/api/v1/opponents")


def test_a_teachers_own_word_names_her_pupils_and_guests_in_its_table_and_her_notices(school):
    teacher, guest = school.teacher, Browser()
    word = (
        "/challenges/" + teacher.post("/challenges", kind="bulls", secret="порт", many=True)["id"]
    )
    pupils = [school.come(name) for name in ("Аня", "Боря")]
    assert 'name="name"' not in pupils[0].text(word)
    games = [each.post(f"{word}/accept")["id"] for each in pupils]
    games.append(guest.client.post(f"{word}/accept", {"name": "Папа Ани"})["Location"][-12:])
    for player, game in zip([*pupils, guest], games, strict=True):
        player.solve(game)
    names = ["Аня", "Боря", "Папа Ани"]
    assert [row[0] for row in teacher.sheets(f"{word}/results.xlsx")["Results"][1:]] == names
    assert teacher.told()[::-1] == [f"{name} found your word on guess 1." for name in names]
    assert not any(name in Browser().text(f"/games/{game}") for name in names for game in games)


def test_an_open_tournament_names_a_pupil_only_to_their_class(school, teacher):
    sasha, petya = school.come("Саша"), Browser.of("Петя")
    held = petya.post("/tournaments", name="Кубок", format="arena", kind="slovoboy")["id"]
    sasha.post(f"/tournaments/{held}/join")
    readers = [teacher.user, petya.user, None, sasha.user]
    frames = TournamentFeed(held).read(set(readers))
    names = [frames[each]["tournament"]["standings"][0]["name"] for each in readers]
    assert names == ["Саша", "Ученик", "Ученик", "Саша"]
