"""A view of any game, flattened for a spreadsheet."""

from typing import NamedTuple

from games.rules.base import Json


class Sheet(NamedTuple):
    turns: list[tuple[int, str | None]]
    """Each turn's seat and word; None for a pass, a timeout or a hidden word."""
    board: str | None = None
    secret: str | None = None


def of_board(view: Json) -> Sheet:
    return Sheet([(move["seat"], move["word"]) for move in view["moves"]], board=view["letters"])


def of_guesses(view: Json) -> Sheet:
    turns = [(guess["seat"], guess["word"]) for guess in view["guesses"]]
    return Sheet(turns, secret=view["secret"])
