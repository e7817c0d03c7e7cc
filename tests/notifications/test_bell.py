import pytest

from games.account_management.actions import players
from games.dictionary.actions import reports
from games.dictionary.models import Report
from games.notifications import actions as notifications
from games.play import actions
from games.play.live import waiting
from games.play.models import game_topic
from tests.notifications.conftest import DAY
from tests.support.games import KOT, PASS, REKA, SECRET, Caller, known, refused, seen_at

pytestmark = pytest.mark.django_db


def unread(user):
    """Oldest first."""
    answer = Caller(user).get("/notifications").json()
    kinds = [each["kind"] for each in reversed(answer["items"]) if not each["read"]]
    assert answer["unread"] == len(kinds)
    return kinds


def newest(user):
    return Caller(user).get("/notifications").json()["items"][0]


def test_your_turn_clears_everywhere_once_the_player_has_moved(slow, vasya, petya):
    game = slow()
    assert (unread(vasya), unread(petya)) == (["your_turn"], [])
    assert (newest(vasya)["text"], newest(vasya)["url"]) == (
        "Your turn against Петя.",
        f"http://testserver/games/{game}",
    )
    actions.move(game, vasya, 0, KOT)
    assert (unread(vasya), unread(petya)) == ([], ["your_turn"])


def test_a_reminder_comes_with_a_fifth_of_the_turn_left(slow, vasya, time):
    time(6 * 3600)
    slow()
    time(0.8 * DAY - 1)
    assert unread(vasya) == ["your_turn"]
    time(2)
    time(60)
    assert unread(vasya) == ["your_turn", "turn_ending"]


def test_no_reminder_follows_a_move_made_just_before_it(slow, vasya, time):
    time(6 * 3600)
    game = slow()
    time(0.8 * DAY - 1)
    actions.move(game, vasya, 0, KOT)
    time(2)
    assert vasya.notifications.count() == 1


def test_a_reminder_that_would_fall_at_night_comes_the_evening_before(slow, vasya, time):
    slow()  # A fifth is left at 07:12.
    time(9.4 * 3600)
    assert unread(vasya) == ["your_turn"]
    time(0.2 * 3600)
    assert unread(vasya) == ["your_turn", "turn_ending"]


def test_a_turn_that_runs_out_unseen_is_skipped_and_both_are_told(slow, vasya, petya, time):
    game = slow()
    actions.move(game, vasya, 0, KOT)
    actions.move(game, petya, 1, REKA)
    time(DAY + 2)
    assert (unread(vasya), unread(petya)) == (["turn_ending"], ["your_turn"])
    assert "You missed a turn" in newest(vasya)["text"]
    actions.move(game, petya, 3, PASS)
    time(DAY + 2)
    assert unread(vasya) == unread(petya) == ["game_over"]
    assert [newest(each)["text"] for each in (vasya, petya)] == [
        "You have lost against Петя.",
        "You have won against Вася.",
    ]


def test_a_slow_rematch_is_offered_to_whoever_is_away(slow, vasya, petya, time):
    game = actions.resign(slow(), petya).game.id
    Caller(vasya).post(f"/games/{game}/rematch")
    time(3 * DAY)
    assert newest(petya)["text"] == "Вася offers a rematch."
    assert Caller(petya).post(f"/games/{game}/rematch").json()["game"]
    assert unread(petya) == ["your_turn"]


def test_a_live_game_tells_nobody_and_its_moves_cost_no_query(
    vasya, petya, django_assert_num_queries
):
    game = known("slovoboy", vasya, petya, wait=True)
    for ply, (user, move) in enumerate([(vasya, KOT), (petya, REKA)]):
        actions.move(game, user, ply, move)
    notifications.read(vasya)
    with django_assert_num_queries(2):  # The read and the write.
        actions.move(game, vasya, 2, PASS)
    actions.resign(game, vasya)
    assert unread(vasya) == unread(petya) == []


def test_challenges_are_told_of_until_they_are_answered(vasya, petya):
    def challenge():
        terms = {"kind": "slovoboy", "to": "Петя", "wait": True}
        return "/challenges/" + Caller(vasya).post("/challenges", terms).json()["id"]

    path = challenge()
    assert unread(petya) == ["challenge"]
    Caller(vasya).delete(path)
    assert unread(vasya) == unread(petya) == []
    Caller(petya).delete(challenge())
    assert (unread(vasya), unread(petya)) == (["challenge_declined"], [])
    game = Caller(petya).post(challenge() + "/accept").json()["id"]
    assert unread(vasya) == ["challenge_declined", "game_ready"]
    for user in (petya, vasya):
        waiting.arrive(game, user.pk)
    assert (unread(vasya), unread(petya)) == (["challenge_declined"], ["game_ready"])
    assert "the clock is running" in newest(petya)["text"]


def test_opening_a_game_reads_what_it_shows_but_not_that_it_is_ones_turn(slow, vasya, petya):
    over, running = actions.resign(slow(), petya).game.id, slow()
    assert unread(vasya) == ["game_over", "your_turn"]
    seen_at(game_topic(over), vasya)
    seen_at(game_topic(running), vasya)
    assert unread(vasya) == ["your_turn"]


def test_a_setter_hears_the_result_but_no_word(vasya, petya, client):
    game = known("bulls", petya, setter=vasya)
    for ply, word in enumerate(["ручка", SECRET]):
        actions.move(game, petya, ply, {"word": word})
    assert newest(vasya)["text"] == "Петя found your word on guess 2."
    client.force_login(vasya)
    assert f"/games/{game}" in client.get("/").text


def test_a_reporter_hears_what_became_of_the_word(vasya, petya, admin_user):
    reports.report_word(vasya, "скуфёнок", "nouns", "good")
    reports.reject_reports(admin_user, Report.objects.all())
    reports.report_word(petya, "скуфёнок", "nouns", "good")
    reports.reject_reports(admin_user, Report.objects.all())
    assert unread(vasya) == unread(petya) == ["word_decided"]
    reports.accept_reports(admin_user, Report.objects.all())
    assert newest(vasya)["text"] == "“скуфёнок” is in the dictionary now. Thank you!"


def test_reading_is_by_id_or_of_all_and_only_ones_own(slow, vasya, petya):
    for _ in range(32):
        slow()
    page = Caller(vasya).get("/notifications").json()
    assert len(Caller(vasya).get(page["next"].partition("/v1")[2]).json()["items"]) == 2
    ids = {"ids": [page["items"][0]["id"]]}
    for user, body, left in [(petya, ids, 32), (vasya, ids, 31), (vasya, "", 0)]:
        assert Caller(user).post("/notifications/read", body).status_code == 204
        assert Caller(vasya).get("/notifications").json()["unread"] == left
    assert refused(Caller().get("/notifications")) == (401, "unauthenticated")


def test_a_text_is_in_the_readers_language_and_forgets_a_deleted_name(slow, vasya, petya):
    slow()
    players.delete(petya)
    said = Caller(vasya, **{"Accept-Language": "ru"}).get("/notifications").json()["items"]
    assert [("Аноним" in each["text"], "Петя" in each["text"]) for each in said] == [
        (True, False)
    ] * 2


def test_games_that_wait_for_the_player_come_first(slow, vasya, petya, client):
    theirs, later, sooner = slow(), slow(3), slow()
    actions.move(theirs, vasya, 0, KOT)
    listed = [game["id"] for game in Caller(vasya).get("/me/games").json()["items"]]
    assert listed == [sooner, later, theirs]
    client.force_login(vasya)
    assert sorted(listed, key=client.get("/").text.index) == listed
    assert client.get("/next-game")["Location"] == f"/games/{sooner}"
