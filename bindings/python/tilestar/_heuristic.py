"""Heuristics that are written in Python. The engine searches, and asks for their values."""

import math
from collections.abc import Callable
from typing import Any, SupportsFloat

from ._engine import Object

Heuristic = Callable[[tuple[int, ...], tuple[int, ...]], SupportsFloat]

# A sum that is truly whole may come out this far below it.
_ROUNDING_ERROR = 1e-9
# The engine takes any greater value for this one.
_GREATEST = 1 << 28


class Heuristics:
    """The functions of one request, under the names that the engine has for them."""

    def __init__(self) -> None:
        self._functions: dict[str, Heuristic] = {}

    def __bool__(self) -> bool:
        return bool(self._functions)

    def encode(self, heuristic: object) -> object:
        """Return a heuristic, or a list of them, with a name in place of each function."""
        if isinstance(heuristic, (list, tuple)):
            return [self.encode(each) for each in heuristic]
        if not callable(heuristic):
            return heuristic
        name = f"custom{len(self._functions) + 1}" if self._functions else "custom"
        self._functions[name] = heuristic
        return name

    def title(self, name: str) -> str:
        """Return what the user calls the heuristic that the engine calls by some name."""
        title = getattr(self._functions.get(name), "__name__", name)
        namesakes = sum(getattr(function, "__name__", "") == title for function in self._functions.values())
        return name if namesakes > 1 else title

    def answer(self, query: Object) -> list[int]:
        function = self._functions.get(query["heuristic"])
        if function is None:
            raise ValueError(f"heuristic: give the function itself, not the name {query['heuristic']!r}")
        goal = tuple(query["goal"])
        values: list[Any] = [function(tuple(board), goal) for board in query["boards"]]
        are_plain = set(map(type, values)) == {int} and min(values) >= 0 and max(values) <= _GREATEST
        if are_plain:
            return values
        return [_whole(value, board) for value, board in zip(values, query["boards"], strict=True)]


def _whole(value: object, board: list[int]) -> int:
    """Round a value down. Costs are whole, so an admissible or consistent heuristic stays so."""
    number = float(value) if isinstance(value, SupportsFloat) else math.nan
    if math.isnan(number):
        raise ValueError(f"the heuristic must return a number, and returned {value!r} for {tuple(board)}")
    return math.floor(min(max(number, 0), _GREATEST) + _ROUNDING_ERROR)
