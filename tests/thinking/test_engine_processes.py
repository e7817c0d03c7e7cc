import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random, SystemRandom
from threading import Barrier

import pytest

from games.core.refusals import Refusal
from games.engines import effort
from games.engines.bulls import solver
from games.engines.slovoboy import player
from games.rules.slovoboy import Slovoboy
from games.thinking import jobs, pool
from games.thinking.engine_process import EngineProcess, EngineProcessLost
from tests.support.games import BOARD
from tests.support.programs import eventually
from tests.support.site import ROOT


def test_an_engine_answers_from_another_process_with_the_lists_in_force(lists):
    assert jobs.ask("me", os.getpid) != os.getpid()
    assert jobs.ask("me", solver.next_guess, [], lists) == "сетка"
    fewer = replace(lists, guesses=tuple(word for word in lists.guesses if word != "сетка"))
    assert jobs.ask("me", solver.next_guess, [], fewer) == "парок"
    assert jobs.ask("me", repr, SystemRandom()).startswith("<random.SystemRandom")


def test_an_engines_error_comes_back(lists):
    with pytest.raises(ValueError, match="not a noun"):
        jobs.ask("me", solver.solve, "бвгдж", lists)


def test_an_endless_thought_is_ended_but_waiting_for_the_processor_isnt():
    engine = EngineProcess()
    engine.call(1, exec, "import __main__; __main__.LONGEST_SECONDS = 0.5")
    assert engine.call(1, time.sleep, 2) is None
    with pytest.raises(EngineProcessLost):
        engine.call(1, exec, "while True: pass")


def test_an_engine_process_that_dies_is_replaced():
    with pytest.raises(Refusal) as refused:
        jobs.ask("me", os._exit, 1)
    assert refused.value.code == "unavailable"
    assert jobs.ask("me", abs, -1) == 1


def test_an_engine_process_loads_no_django(lists):
    jobs.ask("me", player.warm_up, lists)
    assert jobs.ask("me", eval, "'django' in __import__('sys').modules") is False


def test_a_process_that_starts_ahead_of_need_builds_its_tables_too(lists):
    has_tables = "'games.engines.slovoboy.vocabulary' in __import__('sys').modules"
    pool._close_all()
    with pool.borrowed() as first:
        first.call(1, solver.next_guess, [], lists)
        assert not first.call(1, eval, has_tables)
        with pool.borrowed(), pool.borrowed() as spare:
            eventually(lambda: spare.call(1, eval, has_tables))


def test_level_5_takes_its_share_of_time(lists):
    """With none it stops after one ply, which is what a search that is out of time at once does."""
    rules = Slovoboy()
    view = rules.view(rules.start({"letters": BOARD}), 0)
    hurried = player.think(view, 0, player.LADDER[5], lists, Random(1), lambda: True)
    with pool.borrowed() as engine:
        assert engine.call(-1, player.choose_move, view, 0, 5, lists, Random(1)) == hurried
    assert effort.share.get() == 1


def test_an_engine_process_ends_in_mid_thought_when_its_parent_is_killed():
    thought = "import sys; print('thinking', file=sys.stderr, flush=True)\nwhile True: pass"
    code = f"from games.thinking import pool; pool.EngineProcess().call(1, exec, {thought!r})"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, cwd=ROOT) as parent:
        assert parent.stderr.readline() == b"thinking\n"
        parent.kill()
        # The pipe closes when the child has ended too. One that ran out its time says so there.
        assert parent.stderr.read() == b""


def test_callers_who_come_at_once_share_one_plan(lists):
    fresh, together = replace(lists), Barrier(8)

    def call(_):
        together.wait()
        return solver.next_guess([("сетка", 2, 1)], fresh)

    before = solver._planned.cache_info().misses
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(call, range(8)))) == 1
    assert solver._planned.cache_info().misses == before + 1
