"""Builds the package, and installs it in a new environment."""

import subprocess
import sys
import venv

from shared_files import ROOT

BIN = "Scripts" if sys.platform == "win32" else "bin"


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def installed(folder, source):
    venv.create(folder, with_pip=True)
    run(folder / BIN / "python", "-m", "pip", "install", "--quiet", source)
    return folder / BIN / "mazetrace"


def built(folder, *flags):
    """With no flags it makes the sdist, and then the wheel from that."""
    run(sys.executable, "-m", "build", "--no-isolation", *flags, "--outdir", folder, ROOT)
    return folder
