"""Plays one game of СловоБой with the longest word it can spell. Needs `pip install httpx`.

python bot.py SITE TOKEN             prints a challenge's id, and waits
python bot.py SITE TOKEN CHALLENGE   accepts that challenge

It fetches the site's nouns. To give it a list of your own, name the file after the token.
"""

import sys
import time
from collections import Counter
from pathlib import Path

import httpx


def choose(game: dict, nouns: list[str]) -> dict:
    view, me = game["view"], str(game["seat"])
    mine = [cell for cell in range(25) if view["owners"][cell] == me]
    cells = [
        cell
        for cell in range(25)
        if any(abs(cell // 5 - own // 5) <= 1 and abs(cell % 5 - own % 5) <= 1 for own in mine)
    ]
    # Of two cells with one letter, take the one that isn't ours, and then the one further on.
    cells.sort(key=lambda cell: (cell in mine, cell if me == "0" else -cell))
    letters = Counter(view["letters"][cell] for cell in cells)
    played = {move["word"] for move in view["moves"]}
    for word in nouns:
        if letters.keys() >= set(word) and Counter(word) <= letters and word not in played:
            spelt: list[int] = []
            for letter in word:
                spelt.append(
                    next(c for c in cells if view["letters"][c] == letter and c not in spelt)
                )
            return {"cells": spelt}
    return {"pass": True}


def main(site: str, token: str, *rest: str) -> None:
    api = httpx.Client(
        base_url=f"{site}/api/v1", headers={"Authorization": f"Bearer {token}"}, timeout=30
    )
    if rest and Path(rest[0]).is_file():
        text, rest = Path(rest[0]).read_text("utf-8"), rest[1:]
    else:
        text = api.get("/lists/nouns").raise_for_status().text
    nouns = sorted(text.split(), key=len, reverse=True)
    challenge = rest[0] if rest else None

    def call(method: str, path: str, body: dict | None = None) -> dict:
        return api.request(method, path, json=body).raise_for_status().json()

    if challenge:
        call("POST", f"/challenges/{challenge}/accept")
    else:
        challenge = call("POST", "/challenges", {"kind": "slovoboy"})["id"]
        print(challenge, flush=True)
    while not (game_id := call("GET", f"/challenges/{challenge}")["game"]):
        time.sleep(0.2)

    while not (game := call("GET", f"/games/{game_id}"))["outcome"]:
        if game["turn"] == game["seat"]:
            call(
                "POST", f"/games/{game_id}/moves", {"ply": game["ply"], "move": choose(game, nouns)}
            )
        else:
            time.sleep(0.1)
    print(game["url"], game["outcome"])


if __name__ == "__main__":
    main(*sys.argv[1:])
