import sys
from types import SimpleNamespace
from unittest import mock

from boards import HOPELESS

import tilestar


def test_long_work_shows_progress_in_a_notebook_and_clears_it(monkeypatch):
    display = mock.Mock()
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=None)))
    monkeypatch.setitem(sys.modules, "IPython.display", SimpleNamespace(display=display))
    tilestar.solve(HOPELESS, algorithm="idastar", time=2)
    lines = [call.args[0]["text/plain"] for call in display.mock_calls]
    assert "lower bound" in lines[-2]
    assert lines[-1] == ""
