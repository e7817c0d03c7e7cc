from tests.support.programs import eventually


def test_a_ban_from_another_process_arrives_and_spares_a_running_games_secret(site, tmp_path):
    setter, player = site.guest(), site.guest()
    game = setter.invite(player, kind="bulls", secret="шкерт")
    game = player.move(game, {"word": "фьорд"})
    file = tmp_path / "banned.txt"
    file.write_text("шкерт\nфьорд\n", encoding="utf-8")

    site.manage("words", "import", str(file), "--as", "banned", "--list", "guesses")

    eventually(lambda: not player.get("/words/шкерт")["guess"])
    game = player.move(game, {"word": "шкерт"})
    assert [guess["word"] for guess in game["view"]["guesses"]] == ["фьорд", "шкерт"]
    assert game["outcome"] == {"winner": 0, "reason": "solved"}
