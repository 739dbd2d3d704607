import os
import re
import shutil
import subprocess
import sys
import venv

import pytest

from oracles import LECTURE
from shared_files import ROOT
from student_programs import WORKING

BIN = "Scripts" if sys.platform == "win32" else "bin"


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def installed(folder, source):
    venv.create(folder, with_pip=True)
    run(folder / BIN / "python", "-m", "pip", "install", "--quiet", source)
    return folder / BIN / "mazetrace"


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """`build` makes the wheel from the sdist, so this proves both."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    return folder


def test_the_wheel_solves_builds_and_serves_without_node(dist, tmp_path, new_app):
    command = installed(tmp_path / "env", next(dist.glob("*.whl")))
    bare = {"cwd": tmp_path, "env": {**os.environ, "PATH": str(command.parent)}}
    assert "The length of this path is 18" in run(command, "solve", "-", input=LECTURE, **bare)
    run(command, "build", "site", **bare)
    assert next((tmp_path / "site").rglob("*.wasm"))
    with subprocess.Popen(
        [command, "serve", "--port", "0"], stdout=subprocess.PIPE, **bare
    ) as server:
        try:
            app = new_app().open(re.search(r"http\S+", server.stdout.readline().decode())[0])
            app.tab("Your code", "Press Run")
            app.run(WORKING, "Correct: 18 cells")
        finally:
            server.terminate()


def test_the_sdist_says_when_node_is_missing(dist, tmp_path):
    shutil.unpack_archive(next(dist.glob("*.tar.gz")), tmp_path)
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run(*command, cwd=next(tmp_path.iterdir()), env={**os.environ, "PATH": ""})
    assert "needs Node.js" in failure.value.stderr


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
def test_installs_from_a_git_url(tmp_path):
    run(installed(tmp_path / "env", f"git+{ROOT.as_uri()}"), "build", tmp_path / "site")
    assert next((tmp_path / "site").rglob("*.wasm"))
