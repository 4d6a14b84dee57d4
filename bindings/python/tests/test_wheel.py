"""Tests of the built wheel, which $TILESTAR_WHEEL names."""

import base64
import csv
import email
import hashlib
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from packaging.metadata import Metadata
from packaging.utils import parse_wheel_filename

WHEEL = Path(os.environ.get("TILESTAR_WHEEL", ""))

pytestmark = pytest.mark.skipif(not WHEEL.is_file(), reason="set TILESTAR_WHEEL to a wheel for this machine")


def test_the_wheel_keeps_to_the_specifications():
    _, version, _, tags = parse_wheel_filename(WHEEL.name)
    with zipfile.ZipFile(WHEEL) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    info = f"tilestar-{version}.dist-info"

    metadata = Metadata.from_email(files[f"{info}/METADATA"])
    assert metadata.version == version
    assert not metadata.requires_dist
    assert set(email.message_from_bytes(files[f"{info}/WHEEL"]).get_all("Tag")) == set(map(str, tags))
    licences = {name.removeprefix(f"{info}/licenses/") for name in files if name.startswith(f"{info}/licenses/")}
    assert licences == set(metadata.license_files) > {"LICENSE", "Go.txt"}
    assert "go.temporal.io-sdk.txt" not in licences
    assert "tilestar/py.typed" in files

    *records, own_record = csv.reader(files.pop(f"{info}/RECORD").decode().splitlines())
    assert own_record == [f"{info}/RECORD", "", ""]
    assert sorted(name for name, _, _ in records) == sorted(files)
    for name, digest, size in records:
        wanted = base64.urlsafe_b64encode(hashlib.sha256(files[name]).digest()).decode().rstrip("=")
        assert (digest, int(size)) == (f"sha256={wanted}", len(files[name]))


@pytest.mark.parametrize("scheme", ["venv", "user", "target"])
def test_the_wheel_runs_with_nothing_on_the_path(scheme, tmp_path):
    place = tmp_path / "a place"
    environment = {"PATH": str(place / "bin"), "HOME": str(tmp_path)}

    def run(*command):
        return subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)

    # A virtual environment that runs these tests would have the package already.
    python = Path(sys.base_prefix) / "bin" / "python3"
    pip = [python, "-m", "pip"]
    install = ["install", "--quiet", "--no-index", "--ignore-installed", WHEEL]
    if scheme == "venv":
        run(python, "-m", "venv", "--without-pip", place)
        python = place / "bin" / "python"
        run(*pip, "--python", python, *install)
    elif scheme == "user":
        environment["PYTHONUSERBASE"] = str(place)
        run(*pip, *install, "--user")
    else:
        environment["PYTHONPATH"] = str(place)
        run(*pip, *install, "--target", place)

    assert run("tilestar", "solve", "1 2/0 3", "--format", "moves") == "R\n"
    environment["PATH"] = ""
    assert run(python, "-m", "tilestar", "solve", "1 2/0 3", "--format", "moves") == "R\n"
    script = "import tilestar; print(tilestar.solve([[1, 2], [0, 3]]).moves, tilestar._binary.find_binary())"
    assert run(python, "-c", script) == f"R {place / 'bin' / 'tilestar'}\n"
