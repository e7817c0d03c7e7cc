from tests.support.programs import eventually


def test_killing_every_process_in_mid_arena_loses_nothing(cluster):
    author, *players = (cluster.member(number % 2) for number in range(7))
    terms = {"format": "arena", "kind": "bulls-duel", "turn_seconds": 600}
    held = author.post("/tournaments", name="Кубок", **terms)["id"]
    path = f"/tournaments/{held}"
    for player in players:
        player.post(f"{path}/join")
    author.post(f"{path}/start")

    def play_a_round():
        games = eventually(lambda: all(ids := [p.get(path)["game"] for p in players]) and ids)
        seated = [(p.get(f"/games/{game}"), p) for game, p in zip(games, players, strict=True)]
        for game, player in sorted(seated, key=lambda each: each[0]["seat"]):
            [(setup,)] = cluster.sql("SELECT setup FROM play_game WHERE id = %s", game["id"])
            word = "столы" if game["seat"] else setup["secret"]
            player.move(game | {"ply": game["seat"]}, {"word": word})

    play_a_round()
    for part in cluster.parts:  # Just as the workers have players to pair.
        part.kill()
    cluster.start()
    play_a_round()
    standings = author.post(f"{path}/end")["standings"]

    made = "SELECT id, reason FROM play_game WHERE source_id = %s"
    paired = "SELECT game_id FROM tournaments_pairing WHERE tournament_id = %s"
    games = dict(cluster.sql(made, held))
    assert sorted(games) == sorted(game for (game,) in cluster.sql(paired, held))
    assert list(games.values()).count("solved") == 6
    assert [sum(line[name] for line in standings) for name in ("wins", "points")] == [
        6,
        2 * len(games),
    ]
