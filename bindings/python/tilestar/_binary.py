"""Finds the command that was installed with this package."""

import os
import sys
from pathlib import Path

_NAME = "tilestar.exe" if sys.platform == "win32" else "tilestar"


def find_binary() -> str:
    """Return the path of the command. The PATH is not searched, since it may have another version."""
    chosen = os.environ.get("TILESTAR_BINARY")
    if chosen:
        return chosen
    for path in _candidates():
        if path.is_file():
            return str(path.resolve())
    raise FileNotFoundError(
        "the command tilestar was not found with this package: install the wheel again, or set TILESTAR_BINARY"
    )


def _candidates() -> list[Path]:
    # This takes as long to import as the rest of the package.
    from importlib import metadata

    site = Path(__file__).parent.parent
    # pip's --target moves the scripts to here, after it has recorded their first place.
    candidates = [site / "bin" / _NAME, site / "Scripts" / _NAME]
    for installed in metadata.distributions(name="tilestar", path=[str(site)]):
        candidates += [site / file for file in installed.files or [] if file.name == _NAME]
    return candidates
