from tests.support.outsider import Outsider


def test_a_pool_of_one_connection_is_enough_to_play(cluster):
    web = cluster.daphne("small-pool", WORDGAMES_DATABASE_POOL="1")
    with web:
        player = Outsider.guest(web.url)
        game = player.post("/games", kind="slovoboy", level=1, seat=1)
        with player.watch(game) as socket:
            assert socket.until(lambda snapshot: snapshot["ply"])["view"]["moves"][0]["word"]
