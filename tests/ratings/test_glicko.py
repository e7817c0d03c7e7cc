from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.ratings.glicko import Skill, after_idling, after_period

skills = st.builds(Skill, st.floats(500, 3000), st.floats(30, 350), st.floats(0.03, 0.1))


def test_the_worked_example_in_glickmans_paper():
    games = [(Skill(1400, 30), 1), (Skill(1550, 100), 0), (Skill(1700, 300), 0)]
    after = after_period(Skill(1500, 200, 0.06), games, tau=0.5)
    assert after.rating == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_idle_time_adds_a_period_for_five_days_pro_rata():
    one_period = (0.06 * 173.7178) ** 2
    for days, periods in [(0, 0), (2.5, 0.5), (50, 10)]:
        idle = after_idling(Skill(1600, 50), timedelta(days=days))
        assert idle == pytest.approx((1600, (50**2 + periods * one_period) ** 0.5, 0.06))
    assert after_idling(Skill(1600, 340), timedelta(days=5000)).deviation == 350


def test_a_rating_is_provisional_above_110():
    assert Skill(deviation=110.1).provisional
    assert not Skill(deviation=110).provisional


@given(skills, skills)
def test_a_better_score_gives_a_better_rating_within_the_bounds(mine, theirs):
    loss, draw, win = (after_period(mine, [(theirs, score)]) for score in (0, 0.5, 1))
    assert loss.rating < mine.rating < win.rating
    assert loss.rating < draw.rating < win.rating
    assert all(30 <= after.deviation <= 350 for after in (loss, draw, win))
