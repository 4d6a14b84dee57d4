import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from boards import EASY, HOPELESS

import tilestar

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these tests watch processes through /proc")

PRELUDE = f"""
import itertools, os, threading, time, tilestar
solver = tilestar.Solver()
solver.solve("1 2/0 3")
engine = solver._engine._process.pid

def announce():
    print(engine, flush=True)

def endless_search():
    threading.Timer(0.3, announce).start()
    solver.solve("{HOPELESS}", algorithm="idastar", time=0)

def endless_batch():
    threading.Timer(0.3, announce).start()
    for result in solver.solve_all(itertools.repeat("1 2/0 3")):
        pass

def endless_heuristic():
    solver.solve("1 2/0 3", heuristic=lambda *_: (announce(), time.sleep(600)))
"""

with_endless_work = pytest.mark.parametrize("work", ["endless_search", "endless_batch", "endless_heuristic"])


def start_python(script):
    command = [sys.executable, "-W", "ignore", "-c", PRELUDE + textwrap.dedent(script)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, start_new_session=True)


def is_running(pid):
    try:
        state = Path(f"/proc/{pid}/stat").read_text().split()[2]
    except OSError:
        return False
    return state != "Z"


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@with_endless_work
def test_ctrl_c_stops_the_work_and_leaves_the_engine(work):
    script = f"""
        try:
            {work}()
        except KeyboardInterrupt:
            print(solver.solve("1 2/0 3").moves, solver._engine._process.pid == engine)
    """
    with start_python(script) as python:
        python.stdout.readline()
        os.killpg(python.pid, signal.SIGINT)
        assert python.stdout.read() == "R True\n"


@with_endless_work
def test_the_engine_ends_when_python_is_killed(work):
    with start_python(f"{work}()") as python:
        engine = int(python.stdout.readline())
        python.kill()
    assert eventually(lambda: not is_running(engine))


def test_a_forked_child_does_not_keep_the_engine_alive():
    script = """
        if os.fork() == 0:
            os.read(0, 1)
            print(solver.solve("1 2/0 3").moves)
        else:
            endless_search()
    """
    with start_python(script) as python:
        engine = int(python.stdout.readline())
        python.kill()
        assert eventually(lambda: not is_running(engine))
        assert python.communicate()[0] == "R\n"


def test_a_forked_child_does_not_end_the_engine():
    script = """
        if os.fork() == 0:
            raise SystemExit
        os.wait()
        print(solver.solve("1 2/0 3").moves, solver._engine._process.pid == engine)
    """
    with start_python(script) as python:
        assert python.stdout.read() == "R True\n"


def test_the_engine_has_ended_when_python_exits():
    with start_python("threading.Thread(target=endless_batch, daemon=True).start(); input()") as python:
        engine = int(python.stdout.readline())
        python.communicate("\n")
    assert not is_running(engine)


def test_the_engine_ends_with_its_block_or_its_solver():
    with tilestar.Solver() as solver:
        solver.solve(EASY)
    assert not is_running(solver._engine._process.pid)
    with pytest.raises(tilestar.EngineError, match="closed"):
        solver.solve(EASY)

    dropped = tilestar.Solver()
    dropped.solve(EASY)
    engine = dropped._engine._process.pid
    del dropped
    assert eventually(lambda: not is_running(engine))


def test_a_dead_engine_is_an_error_and_is_replaced(solver):
    results = solver.solve_all(itertools.repeat(EASY))
    next(results)
    solver._engine._process.kill()
    with pytest.raises(tilestar.EngineError, match="killed by signal 9"):
        list(results)
    assert solver.solve(EASY).moves == "DR"


def test_a_batch_that_is_cut_short_is_an_error(solver):
    results = solver.solve_all(itertools.repeat(EASY))
    next(results)
    solver._engine._process.terminate()
    with pytest.raises(tilestar.EngineError):
        list(results)


def test_closing_ends_the_search_of_another_thread(solver):
    with ThreadPoolExecutor() as pool:
        search = pool.submit(solver.solve, HOPELESS, algorithm="idastar", time=0)
        solver.solve(EASY)
        solver.close()
    assert isinstance(search.exception(), tilestar.EngineError)


def test_threads_share_a_solver(solver):
    boards = solver.scramble("2x3", count=200, seed=1)
    with ThreadPoolExecutor(16) as pool:
        assert [result.start for result in pool.map(solver.solve, boards)] == boards


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_of_processes_solves(method):
    boards = tilestar.scramble("2x3", count=20, seed=1)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [result.start for result in pool.map(tilestar.solve, boards)] == boards
