"""The device's JavaScript beside the server's Python: python -m benchmarks.quality.device

It replays generated games in both, and plays each local opponent against its twin.
"""

import argparse
import json
import os
from random import Random

import django

from benchmarks.quality.matches import RULES, computer, match
from games.engines.slovoboy.dealer import starter_boards
from games.rules.base import Json
from games.rules.slovoboy import State
from tests.support.device import device, generated_game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="generated ones")
    parser.add_argument("--boards", type=int, default=600, help="each is played from both seats")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wordgames.settings")
    django.setup()
    from games.dictionary import lexicon
    from games.local import pack

    words, rng = lexicon.Lexicon(lexicon.built_lists()), Random(options.seed)
    with device() as call:
        different = attempted = refused = 0
        for _ in range(options.games):
            kind, setup, attempts, results = generated_game(rng)
            different += call("attempt", kind, setup, attempts) != json.loads(json.dumps(results))
            attempted += len(attempts)
            refused += sum("code" in result for result in results)
        print(f"{options.games} games, {attempted} moves, {refused} refused: {different} differ")

        call("open", pack.contents(words))
        for each in pack.OPPONENTS:

            def local(state: State, rng: Random, name: str = each.id) -> Json:
                return call("chooseMove", RULES.view(state, None), name)

            twin = computer(each.level or each.id, words.lists)
            boards = rng.sample(starter_boards(), options.boards)
            print(f"{each.id} against its twin: {match(local, twin, boards, rng)}", flush=True)


if __name__ == "__main__":
    main()
