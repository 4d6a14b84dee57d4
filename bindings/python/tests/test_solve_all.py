import itertools

import numpy as np
import pytest
from boards import EASY, HARDEST, UNSOLVABLE, manhattan

import tilestar

with_either_heuristic = pytest.mark.parametrize("options", [{}, {"heuristic": manhattan}])


def test_results_come_in_order():
    boards = tilestar.scramble("2x3", count=6000, seed=1)
    results = list(tilestar.solve_all(np.array(boards).reshape(-1, 2, 3)))
    assert [result.start for result in results] == boards
    assert results[-1].id == "6000"


@with_either_heuristic
def test_a_bad_board_costs_only_itself(options):
    boards = [EASY, "1 1/2 0", [[1, 2], [3]], {"id": "own", "start": [True]}, 7, UNSOLVABLE, EASY]
    results = list(tilestar.solve_all(boards, **options))
    assert [result.status for result in results] == ["solved", *["invalid"] * 4, "unsolvable", "solved"]
    assert [result.id for result in results] == ["1", "2", "3", "own", "5", "6", "7"]
    assert "twice" in results[1].reason
    assert "row 2" in results[2].reason


@with_either_heuristic
def test_the_boards_may_be_endless(options):
    taken = itertools.count()
    results = tilestar.solve_all((EASY for _ in taken), **options)
    assert [result.moves for result in itertools.islice(results, 3)] == ["DR"] * 3
    assert next(taken) < 5000


@with_either_heuristic
def test_many_unfinished_batches_hold_up_nothing(options):
    batches = [tilestar.solve_all(itertools.repeat(EASY), **options) for _ in range(20)]
    assert [next(batch).moves for batch in batches] == ["DR"] * 20


@with_either_heuristic
def test_the_text_of_a_file_is_a_batch(options):
    results = tilestar.solve_all("id,start\na,1 2 3/4 5 6/7 0 8\nb,1 2 3/4 5 0/7 8 6\n", **options)
    assert [(result.id, result.moves) for result in results] == [("a", "R"), ("b", "D")]


def test_no_boards_give_no_results_but_a_bad_option_is_refused():
    assert list(tilestar.solve_all([])) == []
    with pytest.raises(ValueError, match="algorithm"):
        list(tilestar.solve_all([], algorithm="best"))


def test_the_boards_before_an_exception_get_their_results():
    def boards():
        yield EASY
        raise KeyError("lost")

    results = tilestar.solve_all(boards())
    assert next(results).moves == "DR"
    with pytest.raises(KeyError, match="lost"):
        next(results)


def test_a_note_comes_with_its_board():
    results = tilestar.solve_all(itertools.chain([EASY], itertools.repeat("1 2/4 3")))
    assert next(results).notes is None
    with pytest.warns(tilestar.Note, match="largest number"):
        assert next(results).notes
    assert next(results).notes  # A second warning would fail the test.


def test_a_batch_resumes_from_its_checkpoint(tmp_path):
    boards = [HARDEST] + [EASY] * 600
    first = list(tilestar.solve_all(boards, checkpoint=tmp_path / "saved"))
    second = list(tilestar.solve_all(boards, checkpoint=tmp_path / "saved"))
    assert [result.moves for result in second] == [result.moves for result in first]
    with pytest.raises(ValueError, match="checkpoint"):
        list(tilestar.solve_all([EASY], checkpoint=tmp_path / "saved"))


@pytest.mark.parametrize("near_another_goal", [[[1, 0, 2], [3, 4, 5], [6, 7, 8]], "1 0 2/3 4 5/6 7 8"])
def test_only_the_first_board_brings_advice_on_the_goal(near_another_goal):
    with pytest.warns(tilestar.Note, match="nearer"):
        list(tilestar.solve_all([near_another_goal, EASY]))
    assert list(tilestar.solve_all([EASY, near_another_goal]))[1].notes is None
