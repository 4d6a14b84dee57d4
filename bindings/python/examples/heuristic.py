"""Write a heuristic, find its flaw, compare it, and export boards with their true distances."""

import csv

import tilestar


def misplaced(board, goal):
    return sum(tile != wanted for tile, wanted in zip(board, goal, strict=True))


flaw = tilestar.check_heuristic(misplaced).overestimate
print(f"{flaw.board} is {flaw.cost} from the goal, but gets {flaw.estimate}")


def mended(board, goal):
    """The blank is not a tile, so it must not count."""
    return sum(tile not in (wanted, 0) for tile, wanted in zip(board, goal, strict=True))


report = tilestar.check_heuristic(mended)
print("Flaws:", report.overestimate, report.inconsistency)

board = tilestar.scramble("3x3", length=16, seed=1)
print(tilestar.compare([board], algorithm="astar", heuristic=[mended, "manhattan"], admissible=True))

with open("distances.csv", "w", newline="") as file:
    writer = csv.writer(file)
    for result in tilestar.solve_all(tilestar.scramble("3x3", count=1000, seed=2), optimal=True):
        writer.writerow([*result.start, result.length])
