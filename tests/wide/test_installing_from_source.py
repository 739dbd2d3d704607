"""Installs that prepare the compiler afresh, which takes minutes."""

import os
import shutil
import subprocess
import sys

import pytest

from installing import built, installed, run
from shared_files import ROOT


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    return built(tmp_path_factory.mktemp("dist"))


def test_a_wheel_made_from_the_sdist_carries_the_site(dist, tmp_path):
    run(installed(tmp_path / "env", next(dist.glob("*.whl"))), "build", tmp_path / "site")
    assert next((tmp_path / "site").rglob("*.wasm"))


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
