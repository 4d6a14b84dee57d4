"""Boards and heuristics that several tests use."""

EASY = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
UNSOLVABLE = "2 1 3/4 5 6/7 8 0"
# A* with Manhattan distance fills any memory on this board, and IDA* never ends.
HOPELESS = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0"


def offsets(board, goal):
    """Yield how many rows and columns each tile of a 3x3 board is from its place."""
    for cell, tile in enumerate(board):
        if tile != 0:
            home = goal.index(tile)
            yield abs(cell // 3 - home // 3), abs(cell % 3 - home % 3)


def manhattan(board, goal):
    return sum(rows + cols for rows, cols in offsets(board, goal))
