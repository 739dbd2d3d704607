"""What the sandboxes are made of, and what happens without one. test_contract.py tries escapes."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from mazetrace.cli import main
from mazetrace.runners.contract import Limits, Program, Run
from mazetrace.runners.native import clock
from mazetrace.runners.native.jobs import job_folder
from mazetrace.runners.native.process import run_limited
from mazetrace.runners.native.sandboxes import Access, Bubblewrap, Missing, Seatbelt
from mazetrace.runners.results import written_in

from assignment_samples import needs_java
from contract_cases import ESCAPES, escapes
from student_programs import PROGRAMS, runner

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the escapes are Linux's")
HELLO = 'class Main { public static void main(String[] a) { System.out.println("hello"); } }'


def run_bare(command, program):
    with job_folder(program) as job:
        ending = run_limited([*command, *program.arguments], job / "run", program.limits)
        ending.written = {path.name: path.read_text() for path in (job / "run").glob("solved*")}
    return Run(program, [], ending)


@pytest.mark.parametrize("way", ESCAPES)
def test_each_escape_works_without_a_sandbox(way, tmp_path):
    assert escapes(partial(run_bare, [sys.executable, "escape.py"]), "escape.py", way, tmp_path)


@pytest.mark.wide
@needs_java
@pytest.mark.parametrize("way", ESCAPES)
@pytest.mark.parametrize("name", ["escape.cpp", "Escape.java"])
def test_so_does_each_in_the_other_languages(name, way, tmp_path_factory):
    command = ["java", name]
    if name == "escape.cpp":
        command = [tmp_path_factory.mktemp("built") / "escape"]
        subprocess.run(["g++", "-w", PROGRAMS / "contract" / name, "-o", *command], check=True)
    assert escapes(partial(run_bare, command), name, way, tmp_path_factory.mktemp("outside"))


def test_python_is_the_pages_with_its_numpy():
    code = "import itertools, numpy\ntype Cell = tuple[int, int]\n"
    code += "print([*itertools.batched('abc', 2)], numpy.arange(4).sum())"
    ending = runner().run(Program({"main.py": code}, "", limits=Limits(60))).ending
    assert ending.printed == "[('a', 'b'), ('c',)] 6\n"


def test_no_program_meets_what_another_left():
    runner().run(Program({"main.py": "import builtins\nbuiltins.left = 1"}, ""))
    assert "NameError" in runner().run(Program({"main.py": "left"}, "")).ending.message


@needs_java
@pytest.mark.parametrize("sandbox", [Missing(), Bubblewrap()], ids=["no such system", "refused"])
def test_without_a_sandbox_java_is_not_run(sandbox, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("mazetrace.cli.running.system_sandbox", lambda: sandbox)
    (tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'No permission to make a namespace' >&2; exit 1"
    )
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    Path("Main.java").write_text(HELLO)
    assert main(["trace", "Main.java"]) == 2
    assert re.search("bubblewrap.*--no-sandbox it runs as you", capsys.readouterr().err)
    main(["grade", "Main.java", "--json"])
    [row] = json.loads(capsys.readouterr().out)
    assert row["score"] is None and "--no-sandbox" in row["set_apart"]
    assert main(["grade", "Main.java", "--gradescope", "results.json"]) == 2
    main(["trace", "Main.java", "--no-sandbox", "--json"])
    assert json.loads(capsys.readouterr().out)["stdout"] == "hello\n"


def test_without_node_python_is_not_run(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    (tmp_path / "main.py").write_text("print(1)")
    for command in "trace", "grade":
        assert main([command, str(tmp_path / "main.py")]) == 2
        assert "needs Node.js" in capsys.readouterr().err


@needs_java
def test_grading_java_leaves_no_copy_of_it(tmp_path):
    (tmp_path / "Main.java").write_text("class Main { not Java }")
    (tmp_path / "home").mkdir()
    places = dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME"], str(tmp_path / "home"))
    command = [sys.executable, "-m", "mazetrace", "grade", tmp_path / "Main.java"]
    graded = subprocess.run(command, env=os.environ | places, capture_output=True, text=True)
    assert graded.stdout.startswith("0 ") and not any((tmp_path / "home").iterdir())


def test_the_macos_sandbox_is_called_as_its_manual_says(monkeypatch, tmp_path):
    """sandbox-exec(1) takes -D KEY=VALUE, then -p PROFILE, then the command."""
    monkeypatch.setattr(shutil, "which", lambda name: f"/usr/bin/{name}")
    odd = tmp_path / 'a") (allow default'
    tool, *flags, option, rules, command = Seatbelt().around(
        ["java"], Access(tmp_path, [odd], [odd])
    )
    assert (tool, option, command, set(flags[::2])) == (
        "/usr/bin/sandbox-exec",
        "-p",
        "java",
        {"-D"},
    )
    given = dict(flag.split("=", 1) for flag in flags[1::2])
    assert set(re.findall(r'\(param "(\w+)"\)', rules)) == set(given)
    assert rules.startswith("(version 1)\n(deny default)") and "allow default" not in rules
    [writable] = re.findall(r'file-write\* \(subpath \(param "(\w+)"', rules)
    assert given[writable] == str(odd) and rules.count("(") == rules.count(")")


def test_a_link_is_not_read_as_an_answer(tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "grades.csv").write_text("marks")
    (tmp_path / "run/solvedMaze.txt").symlink_to(tmp_path / "grades.csv")
    assert written_in(tmp_path / "run", Program({}, "")) == {}


class Working:
    """Stands for a process that gets some share of a processor."""

    pid = 1

    def __init__(self, share, monkeypatch):
        self.share, self.now, self.system = share, 0, 0
        monkeypatch.setattr(clock, "monotonic", lambda: self.now)

    def cpu_times(self):
        self.user = self.now * self.share
        return self


@pytest.mark.parametrize(("share", "seconds"), [(1, 30), (2, 30), (0.1, 300), (0.001, 30)])
def test_a_busy_computer_takes_none_of_a_programs_time(share, seconds, monkeypatch):
    process = Working(share, monkeypatch)
    timer = clock.ProcessorClock(30, [process])
    while not timer.has_run_out([process]):
        process.now += 1
    assert process.now == seconds


@pytest.mark.wide
@needs_java
def test_java_that_waits_for_ever_is_stopped():
    code = HELLO.replace(
        'System.out.println("hello")',
        "new java.util.concurrent.Semaphore(0).acquireUninterruptibly()",
    )
    program = Program({"Main.java": code}, "")
    assert runner().run(program).ending.kind == "timeout"
