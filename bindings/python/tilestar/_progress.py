"""Shows how long work is going, in a notebook."""

import logging
import sys
import time
from typing import Any

from ._engine import Object

# Work that ends sooner than this many seconds shows nothing.
_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.25

_log = logging.getLogger("tilestar")


class Progress:
    """One line under a notebook's cell, which is cleared at the end. Elsewhere it shows nothing."""

    def __init__(self) -> None:
        ipython = sys.modules.get("IPython")
        self._is_in_notebook = ipython is not None and hasattr(ipython.get_ipython(), "kernel")
        self._began = time.monotonic()
        self._next_drawing = self._began + _QUIET_SECONDS
        self._results = 0
        self._activity = ""
        self._line: Any = None

    def update(self, event: Object) -> None:
        if "note" in event:
            _log.info("%s", event["note"])
        if not self._is_in_notebook:
            return
        if "item" in event:
            self._results += 1
            self._activity = ""
        elif "tables" in event:
            self._activity = "{task}: {fraction:.0%}".format_map(event["tables"])
        elif "progress" in event:
            self._activity = "lower bound {lower_bound}, {expanded:,} expanded".format_map(event["progress"])
        now = time.monotonic()
        if now >= self._next_drawing:
            self._next_drawing = now + _REDRAW_SECONDS
            parts = [f"{now - self._began:.0f} s", f"{self._results:,} done" if self._results else "", self._activity]
            self._draw({"text/plain": "tilestar: " + ", ".join(filter(None, parts))})

    def clear(self) -> None:
        if self._line is not None:
            self._draw({"text/plain": ""})

    def _draw(self, content: dict[str, str]) -> None:
        if self._line is None:
            self._line = sys.modules["IPython.display"].display(content, raw=True, display_id=True)
        else:
            self._line.update(content, raw=True)
