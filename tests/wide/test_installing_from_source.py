"""Installs that prepare the compiler afresh, which takes minutes."""

import os
import shutil
import subprocess
import sys

import pytest

from assignment_samples import needs_java
from installing import built, installed, run
from platforms import canvas, zipped
from shared_files import ROOT
from student_programs import PROGRAMS

GRADEBOOK = """Student,ID,Section,Maze (8)
    Points Possible,,,100
"Lee, Ann",1,x,{}
"Kim, Bo",2,x,{}
"Roy, Cy",3,x,{}
"""


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    return built(tmp_path_factory.mktemp("dist"))


def test_a_wheel_made_from_the_sdist_carries_the_site(dist, tmp_path):
    run(installed(tmp_path / "env", next(dist.glob("*.whl"))), "build", tmp_path / "site")
    assert next((tmp_path / "site").rglob("numpy-*.whl"))


def test_the_sdist_says_when_node_is_missing(dist, tmp_path):
    shutil.unpack_archive(next(dist.glob("*.tar.gz")), tmp_path)
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run(*command, cwd=next(tmp_path.iterdir()), env={**os.environ, "PATH": ""})
    assert "needs Node.js" in failure.value.stderr


@needs_java
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
def test_from_a_git_url_a_zip_of_three_languages_fills_a_gradebook(tmp_path):
    command = installed(tmp_path / "env", f"git+{ROOT.as_uri()}")
    run(command, "build", tmp_path / "site")
    assert next((tmp_path / "site").rglob("numpy-*.whl"))

    python = "import numpy\n" + (PROGRAMS / "python/class_method.py").read_text()
    members = canvas("Ann Lee", 1, {"maze.py": python})
    members |= canvas("Bo Kim", 2, {"maze.cpp": (PROGRAMS / "cpp/usual.cpp").read_text()})
    members |= canvas("Cy Roy", 3, {"Solver.java": (PROGRAMS / "java/Solver.java").read_text()})
    (tmp_path / "all.zip").write_bytes(zipped(members))
    (tmp_path / "book.csv").write_text(GRADEBOOK.format("", "", ""))
    run(command, "grade", "all.zip", "--gradebook", "book.csv", cwd=tmp_path)
    assert (tmp_path / "book-graded.csv").read_text() == GRADEBOOK.format(100, 105, 105)
