import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mazetrace.cli import main
from mazetrace.runners.contract import Limits
from mazetrace.runners.native.process import run_limited

needs_compiler = pytest.mark.skipif(not shutil.which("g++"), reason="g++ is absent")


@pytest.fixture
def tested(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def test(*arguments, flags=None):
        if flags is not None:
            subprocess.run(["g++", *flags, Path(__file__).with_name("solver.cpp")], check=True)
        status = main(["test", "--json", *arguments])
        report = json.loads(capsys.readouterr().out)
        assert status == (0 if report["passed"] else 1)
        return report

    return test


@needs_compiler
def test_a_right_program_passes_and_a_seed_changes_the_mazes(tested):
    usual, seeded = tested("--", "./a.out", flags=[]), tested("--seed", "5", "--", "./a.out")
    assert (usual["passed"], usual["always_shortest"], seeded["passed"]) == (True, False, True)
    assert usual["results"][-2]["maze"] != seeded["results"][-2]["maze"]


@needs_compiler
@pytest.mark.parametrize(
    ("bug", "status", "maze"),
    [
        ("LEAVES_MARKS", "wrong", "dead ends on every side"),
        ("ONLY_AVOIDS_PREVIOUS", "crash", "two loops"),
        ("SPINS", "timeout", "49×49 with loops"),
        ("FLOODS", "output-limit", "adjacent ends"),
    ],
)
def test_a_wrong_program_fails_on_its_smallest_maze(tested, bug, status, maze):
    seconds = "1" if bug == "SPINS" else "30"
    failure = tested("--timeout", seconds, "--", "./a.out", flags=[f"-D{bug}"])["smallest_failure"]
    assert (failure["status"], failure["name"]) == (status, maze)


@needs_compiler
def test_the_skeletons_spelling_of_the_file_is_a_note(tested):
    report = tested("--", "./a.out", flags=['-DINPUT="maze.txt"'])
    assert report["passed"]
    assert sys.platform != "linux" or "It opens maze.txt" in report["results"][0]["notes"][-1]


def test_a_script_in_the_users_folder_is_found_and_shortest_is_reported(tested, tmp_path):
    script = "from mazetrace.cli import main\nmain(['solve', '--algorithm', 'bfs', '--save'])"
    (tmp_path / "mine.py").write_text(script)
    assert tested("--", sys.executable, "mine.py")["always_shortest"]
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


def test_a_missing_program_is_bad_input(capsys):
    assert main(["test", "--", "no-such-program"]) == 2
    assert "Cannot run no-such-program" in capsys.readouterr().err


@pytest.mark.wide
def test_the_usual_files_in_arguments_are_the_tests_own(tested, tmp_path):
    for name in "Maze.txt", "solvedMaze.txt":
        (tmp_path / name).write_text("mine")
    solve = [sys.executable, "-m", "mazetrace", "solve", "./Maze.txt"]
    assert tested("--", *solve, "--output", str(tmp_path / "solvedMaze.txt"))["passed"]
    assert (tmp_path / "solvedMaze.txt").read_text() == "mine"


def test_a_program_that_allocates_for_ever_is_stopped(tmp_path):
    hoarder = "import time\nkept = [b'x' * 10**6 * n for n in range(20)]\ntime.sleep(60)"
    ending = run_limited([sys.executable, "-c", hoarder], tmp_path, Limits(30), memory=50 * 10**6)
    assert (ending.kind, ending.message) == ("memory", "It used more than 50 MB of memory.")
