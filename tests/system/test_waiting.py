"""Who has a game open, as real sockets tell it."""

from tests.support.games import BOARD, KOT, PASS


def test_the_clock_starts_when_the_second_player_looks(site):
    author, friend = site.guest(), site.guest()
    game = author.invite(friend, kind="slovoboy", wait=True, seat=0)
    path = f"/ws/games/{game['id']}"
    with friend.socket(path) as theirs, author.socket(f"{path}?hidden=1") as hidden:
        assert theirs.until()["waiting_for"] == [0]
        assert hidden.until()["ms_left"] is None
        hidden.send(type="visibility", hidden=False)
        assert theirs.until(lambda game: not game["waiting_for"])["ms_left"] > 80_000


def test_a_computer_games_clock_follows_the_players_tabs(site):
    player = site.guest()
    game = player.post("/games", kind="slovoboy", level=1, seat=0, board=BOARD, wait=True)
    with site.guest().watch(game) as spectator:
        with player.watch(game) as tab:
            assert tab.until()["paused"]
            tab.send(type="move", ply=0, move=KOT)
            assert tab.until(lambda game: game["ply"] == 2)["ms_left"] > 80_000
            tab.send(type="visibility", hidden=True)
            assert tab.until()["ms_left"] is None
            tab.send(type="visibility", hidden=False)
            version = tab.until(lambda game: game["ms_left"])["version"]
        assert spectator.until(lambda game: game["version"] > version)["paused"]
    with player.watch(game) as tab:
        assert tab.until()["ms_left"] > 60_000
        tab.send(type="move", ply=2, move=PASS)
        assert tab.until()["ply"] == 3


def test_a_rematch_offer_lapses_once_its_author_has_gone(site):
    author, friend = site.guest(), site.guest()
    game = author.invite(friend, kind="slovoboy")
    author.post(f"/games/{game['id']}/resign")
    with friend.watch(game) as theirs:
        with author.watch(game):
            author.post(f"/games/{game['id']}/rematch", wait=True)
            theirs.until(lambda game: game["rematch"]["offers"])
        assert theirs.until()["rematch"]["offers"] == []


def test_a_banned_player_is_told_why_the_game_ended(site):
    player = site.member("Грубиян")
    with player.watch(player.invite(site.guest(), kind="slovoboy")) as socket:
        socket.until()
        site.shell(
            "from games.account_management.actions import players;"
            "players.ban(User.objects.get(username='Грубиян'))"
        )
        assert socket.until(type="error")["reason"] == "banned"
