"""Gives the boards of an iterable to the engine, a few at a time as it asks for them."""

import time
from collections.abc import Iterable

from ._board import BoardLike, encode
from ._engine import to_json

# A list is sent as soon as it reaches any of these, so that a slow iterable keeps no board waiting.
_MOST_BOARDS = 256
_MOST_BYTES = 1 << 20
_MOST_SECONDS = 0.005


class Feed:
    def __init__(self, boards: Iterable[BoardLike], *, one_at_a_time: bool) -> None:
        self._boards = iter(boards)
        self._most_boards = 1 if one_at_a_time else _MOST_BOARDS
        self._count = 0
        # Why a board could not be sent, by its position.
        self.faults: dict[int, str] = {}
        # What the iterable has raised. The boards before it still get their results.
        self.error: Exception | None = None

    def next_params(self) -> str:
        """Return the JSON of the next list, which is empty at the end."""
        entries: list[str] = []
        size = 0
        deadline = time.monotonic() + _MOST_SECONDS
        try:
            for board in self._boards:
                entry = self._entry(board)
                entries.append(entry)
                size += len(entry)
                if len(entries) == self._most_boards or size > _MOST_BYTES or time.monotonic() > deadline:
                    break
        except Exception as error:
            self.error = error
            self._boards = iter(())
        return '{"boards":[' + ",".join(entries) + "]}"

    def _entry(self, board: BoardLike) -> str:
        position = self._count
        self._count += 1
        try:
            return to_json(encode(board))
        except ValueError as error:
            self.faults[position] = f"start: {error}"
            # The engine gives this an invalid result in its turn, with the board's id.
            return to_json({"id": str(board["id"])}) if isinstance(board, dict) and "id" in board else "null"
