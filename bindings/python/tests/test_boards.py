import pickle

import numpy as np
import pytest
from boards import EASY

import tilestar


@pytest.mark.parametrize(
    "board",
    [
        EASY,
        (1, 2, 3, 4, 0, 6, 7, 5, 8),
        "1 2 3/4 0 6/7 5 8",
        np.array(EASY),
        np.array(EASY, dtype=float),
        np.array(EASY, dtype=np.uint8).ravel(),
        np.asfortranarray(EASY),
        list(np.array(EASY)),
        list(np.array(EASY).ravel()),
        {"start": np.array(EASY)},
    ],
)
def test_every_form_is_the_same_board(board):
    assert tilestar.solve(board).moves == "DR"


@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (2, 2), (2, 8), (8, 2), (3, 6), (4, 4)])
def test_an_array_keeps_its_shape(shape):
    array = np.roll(np.arange(shape[0] * shape[1]), -1).reshape(shape)
    for board in (array, array.tolist(), tilestar.check(array).start):
        start = tilestar.check(board).start
        assert (start.rows, start.cols) == shape
        assert start == tuple(array.ravel())


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([[1, 2], [3, 0.5]], "0.5 is not a tile"),
        (np.array([[1, 2], [3, np.nan]]), "nan is not a tile"),
        ([[True, 2], [3, False]], "True is not a tile"),
        (np.array([[True, False]]), "True is not a tile"),
        ([[1, 2, 3], [0]], "row 2 is 1 long but row 1 is 3"),
        ([[1, 2], [3, 0], []], "row 3 is 0 long"),
        ([[1, 2], 3, 0], "has both"),
        (np.arange(8).reshape(2, 2, 2), "is not a tile"),
        ([[1, 2, 3, 0], [1, 2, 0, 3]], "twice"),
        ([[12], [30]], "start: "),
        ([[1, 2], [3, -7]], "-7"),
        ({0, 1, 2, 3}, "a board is text"),
        (b"\1\2\3\0", "a board is text"),
        (None, "a board is text"),
        ([], "no tiles"),
        ([1, 2, 3, 4, 5, 0], "do not make a square"),
        ({"start": [[1, 2, 3], [4, 5, 0]], "goal": [[1, 2], [3, 4], [5, 0]]}, "the goal has 3 rows"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(board, cause):
    with pytest.raises(ValueError, match=cause):
        tilestar.solve(board)


@pytest.mark.parametrize("options", [{"size": (3, 2)}, {"goal": np.arange(6).reshape(3, 2)}])
def test_two_shapes_are_refused(options):
    with pytest.raises(ValueError, match="3x2"):
        tilestar.solve(np.arange(6).reshape(2, 3), **options)


def test_a_flat_list_takes_a_size_and_a_goal():
    assert tilestar.solve([1, 0, 2, 3, 4, 5], size=(2, 3), goal=range(6)).moves == "L"


@pytest.mark.parametrize("board", [[[1, 2], [4, 3]], [1, 2, None, 3]])
def test_what_the_reader_infers_is_a_warning_at_the_callers_line(board):
    with pytest.warns(tilestar.Note, match="read as the blank") as warnings:
        result = tilestar.solve(board)
    assert warnings[0].filename == __file__
    assert result.notes == [str(warnings[0].message)]


def test_a_board_is_a_tuple_that_keeps_its_shape():
    board = pickle.loads(pickle.dumps(tilestar.check("1 2 3/4 5 0").start))
    assert {board} == {(1, 2, 3, 4, 5, 0)}
    assert str(board) == "1 2 3/4 5 0"
