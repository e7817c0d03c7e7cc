"""Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system"."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

TAU = 0.75
LEAST_DEVIATION, GREATEST_DEVIATION = 30.0, 350.0
PROVISIONAL_ABOVE = 110
IDLE_PERIOD = timedelta(days=5)

_SCALE = 173.7178
_TOLERANCE = 1e-6


class Skill(NamedTuple):
    rating: float = 1500.0
    deviation: float = GREATEST_DEVIATION
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE


def after_idling(skill: Skill, idle: timedelta) -> Skill:
    periods = max(idle / IDLE_PERIOD, 0)
    deviation = math.sqrt(skill.deviation**2 + periods * (skill.volatility * _SCALE) ** 2)
    return skill._replace(deviation=min(deviation, GREATEST_DEVIATION))


def after_period(skill: Skill, games: Sequence[tuple[Skill, float]], tau: float = TAU) -> Skill:
    """The skill after one rating period of games, each an opponent and a score from 0 to 1."""
    phi = skill.deviation / _SCALE
    information = surprise = 0.0
    for opponent, score in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (skill.rating - opponent.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)

    variance = 1 / information
    volatility = _new_volatility(skill.volatility, phi, variance, variance * surprise, tau)
    phi = 1 / math.sqrt(1 / (phi**2 + volatility**2) + information)
    return Skill(
        rating=skill.rating + _SCALE * phi**2 * surprise,
        deviation=min(max(_SCALE * phi, LEAST_DEVIATION), GREATEST_DEVIATION),
        volatility=volatility,
    )


def _new_volatility(sigma: float, phi: float, variance: float, delta: float, tau: float) -> float:
    """Step 5 of the paper: the root of f, by the Illinois method."""
    start = math.log(sigma**2)
    spread = phi**2 + variance

    def f(x: float) -> float:
        grown = spread + math.exp(x)
        return math.exp(x) * (delta**2 - grown) / (2 * grown**2) - (x - start) / tau**2

    a = start
    if delta**2 > spread:
        b = math.log(delta**2 - spread)
    else:
        b = start - tau
        while f(b) < 0:
            b -= tau

    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return math.exp(a / 2)
