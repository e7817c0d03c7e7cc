"""What a leader sets, how it reaches the pupils, and the table of who has done what."""

from datetime import UTC, datetime

import icalendar
import pytest
from django.utils import timezone

from accounts.models import User
from games.classroom.sockets import ClubFeed
from games.clubs.models import club_topic
from games.lobby.queries.notices import calls
from games.realtime.presence import SITE
from games.tournaments import tasks
from tests.classroom.conftest import Browser, Class
from tests.support.games import frame_of, refused, seen_at

WEEKLY = {"name": "Пятница", "kind": "slovoboy", "weekday": 4, "time": "15:30"}


def called(pupil):
    return calls([pupil.user.pk]).get(pupil.user.pk)


def test_one_tap_on_the_class_page_or_at_home_enters_its_tournament(school):
    anya, held = school.come("Аня"), school.hold("arena", start=False)
    for page in (school.path, "/"):
        assert f'action="{held}/join"' in anya.text(page)
    anya.client.post(f"{held}/join")
    assert anya.get(held)["own"]["status"] == "in"
    assert f'action="{held}/join"' not in anya.text(school.path)


def test_a_leader_enters_everybody_present_and_their_game_calls_them(school, teacher):
    anya, borya, away = (school.come(name) for name in ("Аня", "Боря", "Вера"))
    held = school.hold("arena", start=False)
    assert refused(teacher.ask("post", f"{held}/enter-present")) == (400, "bad_request")
    seen_at(SITE, anya.user, teacher.user)
    seen_at(club_topic(school.id), borya.user, teacher.user)
    assert refused(anya.ask("post", f"{held}/enter-present")) == (403, "forbidden")
    entered = teacher.post(f"{held}/enter-present")["standings"]
    assert [each["name"] for each in entered] == ["Аня", "Боря"]

    teacher.post(f"{held}/start"), tasks.attend()
    game = anya.get(held)["game"]
    assert (called(anya), called(borya), called(away)) == (game, game, None)
    assert frame_of(ClubFeed, school.id, anya.user)["game"] == game


def test_a_round_robin_too_small_for_those_present_enters_nobody(school, teacher):
    seen_at(SITE, *(school.come(f"Саша {number}").user for number in range(13)))
    held = school.hold("round-robin", start=False)
    assert refused(teacher.ask("post", f"{held}/enter-present")) == (409, "tournament_closed")
    assert teacher.get(held)["players"] == 0


def test_only_a_marathons_first_word_calls(school):
    anya = school.come("Аня")
    held = school.hold("marathon", anya, count=2)
    assert called(anya) == anya.get(held)["game"]
    anya.solve(called(anya))
    assert (called(anya), bool(anya.get(held)["game"])) == (None, True)


def test_homework_is_announced_to_the_whole_class(school):
    anya = school.come("Аня")
    school.hold("marathon")
    assert anya.told() == ["The tournament “Кубок” has begun."]


def test_a_pupil_who_leaves_the_computer_gets_no_more_games_in_an_arena(school, teacher):
    anya = school.come("Аня")
    held = school.hold("arena", anya)
    anya.client.post("/leave")
    assert teacher.get(held)["standings"][0]["status"] == "paused"


def test_only_leaders_hold_and_run_a_classs_tournaments(school, teacher):
    helper = school.add_leader("Практикант", "Стажёр")
    held = school.hold("arena", by=helper, start=False)
    teacher.put(f"{school.path}/members/Стажёр", leader=False)
    terms = {"name": "Моя", "format": "arena", "kind": "slovoboy", "club": school.id}
    word = {"kind": "bulls", "secret": "порт", "many": True, "club": school.id}
    for path, body in (("/tournaments", terms), (f"{held}/start", {}), ("/challenges", word)):
        assert refused(helper.ask("post", path, body)) == (403, "forbidden")
    family = Class(teacher, is_class=False)
    family.hold("arena", by=family.come("Папа", helper))


def test_a_word_for_many_is_on_the_class_page_and_its_results_outlive_its_link(school, teacher):
    anya = school.come("Аня")
    form = f"/challenges?kind=bulls&club={school.id}"
    word = teacher.client.post(form, {"kind": "bulls", "secret": "дружба"})["Location"]
    assert f'action="{word}/accept"' in anya.text(school.path)
    assert word in anya.text("/")
    assert (Browser().status(word), Browser().client.post(f"{word}/accept").status_code) == (
        404,
        404,
    )
    anya.solve(anya.client.post(f"{word}/accept")["Location"][-12:])
    assert "Аня" in teacher.client.post(f"{word}/cancel", follow=True).text
    assert word in teacher.text(school.path)
    assert word in teacher.text(f"{school.path}/progress")


def test_one_table_says_who_has_done_the_homework_and_what_each_got_wrong(school, teacher):
    anya, borya, _vera, gosha = (school.come(name) for name in ("Аня", "Боря", "Вера", "Гоша"))
    held = school.hold("marathon", anya, borya, gosha, secrets=["кучер", "бухта"])
    anya.solve(anya.get(held)["game"]), anya.solve(anya.get(held)["game"], misses=2)
    failed = borya.get(held)["game"]
    for _again in range(2):
        misspelt = borya.ask(
            "post", f"/games/{failed}/moves", {"ply": 0, "move": {"word": "бувта"}}
        )
        assert refused(misspelt) == (422, "not_a_word")
    borya.guess(failed, "столы"), borya.post(f"/games/{failed}/resign")
    secret = teacher.get(f"/games/{failed}")["view"]["secret"]
    own = anya.post("/games", kind="bulls")["id"]
    anya.ask("post", f"/games/{own}/moves", {"ply": 0, "move": {"word": "бувта"}})
    anya.solve(own)

    [rows] = teacher.sheets(f"{school.path}/progress.xlsx").values()
    assert rows[0][-1].startswith("Кубок, ")
    assert rows[1:] == [
        ("Аня", 2, 2, 1, None, None, "Done: found 2 of 2"),
        ("Боря", 1, 0, 0, secret, "бувта", "Begun: played 1 of 2"),
        ("Вера", 0, 0, 0, None, None, "Not begun"),
        ("Гоша", 0, 0, 0, None, None, "Not begun"),
    ]
    lines = teacher.get(f"{school.path}/progress")["items"]
    assert [line["marks"][0]["state"] for line in lines] == ["done", "begun", *["not_begun"] * 2]
    assert all(
        text in teacher.text(f"{school.path}/progress") for text in (secret, "бувта", "Вера")
    )
    assert {anya.status(f"{school.path}/progress{suffix}") for suffix in ("", ".xlsx")} == {403}
    borya_page = teacher.client.get(f"{school.path}/progress").context["table"].lines[1].member.pk
    assert failed in teacher.text(f"{school.path}/members/{borya_page}")


def test_a_familys_leader_gets_no_open_secret_from_the_table(teacher):
    family = Class(teacher, is_class=False)
    papa, sasha = family.come("Папа", Browser.of("Папа")), family.come("Саша")
    held = family.hold("marathon", sasha, by=papa, secrets=["кучер"])
    sasha.post(f"/games/{sasha.get(held)['game']}/resign")
    assert "кучер" not in teacher.text(f"{family.path}/progress")
    papa.post(f"{held}/end")
    assert "кучер" in teacher.text(f"{family.path}/progress")


def test_calling_a_tournament_off_tells_the_class_and_takes_it_off_the_page(school, teacher):
    anya, borya = school.come("Аня"), school.come("Боря")
    held = school.hold("arena", anya, start=False)
    teacher.post(f"{held}/end")
    assert anya.told() == borya.told() == ["The tournament “Кубок” has been called off."]
    assert held not in anya.text(school.path)


@pytest.fixture
def monday(teacher, time):
    time((datetime(2030, 3, 4, 9, tzinfo=UTC) - timezone.now()).total_seconds())
    teacher.client.force_login(User.objects.get())


def test_a_club_has_a_weekly_arena_of_its_own(monday, school, teacher, time):
    anya, weekly = school.come("Аня"), f"{school.path}/weekly"

    def coming(reader=anya):
        tasks.attend(), tasks.schedule_weekly()
        listed = reader.get("/tournaments")["items"]
        return [each["starts_at"] for each in listed if each["state"] == "waiting"]

    assert refused(anya.ask("put", weekly, WEEKLY)) == (403, "forbidden")
    assert refused(teacher.ask("put", weekly, WEEKLY | {"kind": "bulls"})) == (400, "bad_request")
    form = WEEKLY | {"minutes": 20, "turn_seconds": 30, "zone": "Asia/Omsk"}
    assert teacher.client.post(weekly, form)["Location"] == school.path
    assert (coming(), coming(Browser())) == (["2030-03-08T09:30:00Z"], [])
    file = anya.client.get(
        f"/tournaments/{anya.get('/tournaments')['items'][0]['id']}/calendar.ics"
    )
    [event] = icalendar.Calendar.from_ical(file.content).walk("vevent")
    assert (str(event.start), event["url"][-19:]) == ("2030-03-08 15:30:00+06:00", school.path)

    teacher.put(weekly, **WEEKLY | {"weekday": 2})
    assert coming() == ["2030-03-06T12:30:00Z"]
    assert anya.told() == ["The tournament “Пятница” has been moved to 6 March 2030, 15:30 MSK."]
    time(3 * 86_400), coming(), time(3600)
    assert coming() == ["2030-03-13T12:30:00Z"]
    teacher.delete(school.path)
    assert coming(teacher) == []
    teacher.post(f"{school.path}/reopen")
    assert coming() == ["2030-03-13T12:30:00Z"]
    teacher.delete(weekly)
    assert (coming(), anya.told()[0]) == ([], "The tournament “Пятница” has been called off.")
