"""The site as the last release built it. Nothing may get slower than that."""

import os
import subprocess
import sys
import tarfile
from io import BytesIO

from shared_files import ROOT

COMMIT = "f0b6791"
KEPT = ROOT / f".venv/site-{COMMIT}"


def unpack(commit, folder):
    """Returns a folder that holds that commit's files."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder / commit, filter="data")
    return folder / commit


def released_site(url, folder):
    """Gives its address. The first time, building it takes a minute or two."""
    if not KEPT.exists():
        command = [sys.executable, "-m", "mazetrace", "build", KEPT]
        environment = os.environ | {"PYTHONPATH": "py"}
        subprocess.run(command, cwd=unpack(COMMIT, folder), env=environment, check=True)
    if not (folder / "released").exists():
        (folder / "released").symlink_to(KEPT)
    return url + "released/"
