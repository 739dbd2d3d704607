import json
import os
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import mazetrace
from mazetrace.cli import main
from mazetrace.views.report import report

from oracles import DOUBTFUL, LECTURE, room, solved

COMMAND = [sys.executable, "-m", "mazetrace"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Maze.txt").write_text(LECTURE)


@pytest.fixture
def run(capsys):
    def command(line):
        return main(shlex.split(line)), *capsys.readouterr()

    return command


@pytest.mark.parametrize("name", ["Maze.txt", "maze.txt", "mazeinfo"])
def test_solves_the_usual_file_and_saves_the_report(run, name):
    Path("Maze.txt").rename(name)
    expected = report(mazetrace.solve(LECTURE), "Zoë")
    assert run("solve --name Zoë --save") == (0, expected, "Walls #, start +, finish F\n")
    assert Path("solvedMaze.txt").read_text(encoding="utf-8") == expected


def test_json(run):
    facts = json.loads(run("solve --json")[1])
    assert [
        facts[key] for key in ("solved", "length", "moves", "calls", "max_depth", "notices")
    ] == [*(True, 18, 19, 22, 20, [])]
    assert (facts["path"][0], facts["path"][-1], facts["cost"]) == ([1, 1], [8, 1], 19)


def test_frames_come_before_the_report(run):
    *frames, header, _, _ = run("solve --frames")[1].split("\n\n")
    assert (len(frames), frames[0] + "\n", header) == (24, LECTURE, "Maze Solver")


@pytest.mark.parametrize(
    ("text", "flags", "status"),
    [
        ("S#F", "", 1),
        ("hello there", "", 2),
        (room(8, sealed=True), "--algorithm backtrack-forget", 3),
    ],
    ids=["no solution", "bad input", "budget"],
)
def test_exit_status(run, text, flags, status):
    Path("Maze.txt").write_text(text)
    assert run(f"solve {flags}")[0] == status


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_a_pipe_as_windows_writes_it(encoding):
    data = LECTURE.replace("#", "█").replace("\n", "\r\n").encode(encoding)
    output = subprocess.run([*COMMAND, "solve", "-", "--json"], input=data, capture_output=True)
    assert json.loads(output.stdout)["length"] == 18


def test_a_question_names_flags_that_settle_it(run):
    Path("Maze.txt").write_text(DOUBTFUL)
    status, _, question = run("solve")
    flags = [line.split("   ")[0] for line in question.splitlines()[1:]]
    assert (status, [run(f"solve {each}")[0] for each in flags]) == (2, [0, 1])


@pytest.mark.parametrize(
    "line", ["solve --output ./Maze.txt", "check Maze.txt Maze.txt --csv Maze.txt"]
)
def test_never_writes_over_the_input(run, line):
    assert run(line)[0] == 2
    assert Path("Maze.txt").read_text() == LECTURE


@pytest.mark.parametrize(
    "line",
    ["solve --output no/such.txt", "solve --output .", "solve none.txt", "build Maze.txt/site"],
)
def test_a_file_that_cannot_be_used_is_one_line(run, line):
    status, _, error = run(line)
    assert (status, error.count("\n"), os.listdir()) == (2, 1, ["Maze.txt"])  # noqa: PTH208


def test_a_busy_port_is_one_line(run):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        status, _, error = run(f"serve --port {busy.getsockname()[1]}")
    assert (status, error.count("\n")) == (2, 1)
    assert "--port" in error


@posix
@pytest.mark.parametrize(("cause", "status"), [("Interrupted", 130), ("closed", 141)])
def test_ctrl_c_and_a_closed_pipe_are_one_line(cause, status):
    Path("Maze.txt").write_text(room(49))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    usual = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*COMMAND, "solve", "--frames"], **pipes, **usual) as process:
        process.stdout.readline()
        if cause == "closed":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        _reading, said = process.stderr.read().splitlines()
    assert (process.returncode, cause in said) == (status, True)


@posix
def test_the_path_is_coloured_on_a_terminal():
    ours, theirs = os.openpty()
    subprocess.run(
        [*COMMAND, "solve"], stdout=theirs, check=True, env=os.environ | {"NO_COLOR": ""}
    )
    assert b"\x1b[1;32mSXXXXXX\x1b[0m" in os.read(ours, 4096)


def test_generate(run):
    made = mazetrace.generate(8, 11, "wilson", 2, 3).text()
    assert run("generate --rows 8 --cols 11 --algorithm wilson --loops 2 --seed 3") == (0, made, "")


def test_check_passes_only_if_all_are_correct(run):
    Path("solvedMaze.txt").write_text(solved(LECTURE))
    assert run("check Maze.txt solvedMaze.txt")[0] == 0
    status, output, _ = run(
        "check Maze.txt solvedMaze.txt Maze.txt lost.txt --json --csv marks.csv"
    )
    rows = {row["file"]: row for row in json.loads(output)}
    assert (status, len(Path("marks.csv").read_text(encoding="utf-8").splitlines())) == (1, 4)
    assert (rows["solvedMaze.txt"]["shortest"], rows["lost.txt"]["verdict"]) == (True, "unreadable")
    assert rows["Maze.txt"]["faults"] == [
        {"kind": "no-path", "cell": [1, 1], "message": "No path is marked."}
    ]


def test_a_class_set_is_made_extended_and_marked(run):
    for roster in "Ann Lee\nBo Ek", "Cy Wu\nAnn Lee\nBo Ek":
        Path("roster.txt").write_text(roster)
        assert run("assign roster.txt --secret one --out set")[0] == 0
    assert "another maze" in run("assign roster.txt --secret two --out set")[2]
    for maze in Path("set/students").glob("[AB]*/Maze.txt"):
        maze.with_name("solvedMaze.txt").write_text(solved(maze.read_text()))
    rows = json.loads(run("check set set/students --json")[1])
    assert [(row["student"], row["verdict"]) for row in rows] == [
        ("Ann Lee", "correct"),
        ("Bo Ek", "correct"),
        ("Cy Wu", "wrong"),
    ]


def test_build_removes_only_what_it_wrote(run):
    Path("course.toml").write_text('mazes = ["Maze.txt"]')
    assert run("build site")[0] == 0
    assert all(
        Path("site", name).exists() for name in (".nojekyll", "static/LICENSES.txt", "Maze.txt")
    )
    Path("site/CNAME").write_text("mine")
    Path("course.toml").unlink()
    assert run("build site")[0] == 0
    assert (Path("site/CNAME").exists(), Path("site/Maze.txt").exists()) == (True, False)
    Path("other").mkdir()
    Path("other/index.html").write_text("mine")
    assert "has no record of it" in run("build other")[2]
    assert [path.read_text() for path in Path("other").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("file", "cause"), [("lost.txt", "no such file"), ("bad.txt", "bad.txt: Line 1")]
)
def test_build_validates_every_maze(run, file, cause):
    Path("bad.txt").write_text("S S F")
    Path("course.toml").write_text(f'mazes = ["{file}"]')
    status, _, error = run("build site")
    assert (status, cause in error, Path("site").exists()) == (2, True, False)


@posix
def test_only_our_own_output_is_replaced_unless_forced(run):
    Path("main.cpp").write_text("// Maze Solver")
    for line in "solve --output main.cpp", "check Maze.txt Maze.txt --csv main.cpp":
        assert "--force" in run(line)[2]
    assert Path("main.cpp").read_text() == "// Maze Solver"
    assert run("solve --output main.cpp --force")[0] == 0
    Path("main.cpp").chmod(0o600)
    assert run("solve --output main.cpp --algorithm bfs")[0] == 0
    assert Path("main.cpp").stat().st_mode & 0o777 == 0o600
    assert [run("solve --output a.svg")[0] for _ in "12"] == [0, 0]


def test_another_classs_key_is_not_replaced_unless_forced(run):
    Path("roster.txt").write_text("Ann Lee")
    run("assign roster.txt --secret one --out set")
    Path("roster.txt").write_text("Bo Ek")
    assert "--force" in run("assign roster.txt --secret one --out set")[2]
    assert run("assign roster.txt --secret one --out set --force")[0] == 0


def test_escape_codes_are_shown_as_text(run):
    Path("a\x1b[2J.txt").write_text("1,1,\x1b[2J,1\n2,0,0,3\n1,1,1,1")
    Path("roster.txt").write_text("id,name\n1,Ann\x1b]0;x\n2,Ann\x1b]0;x")
    for line in "solve a\x1b[2J.txt", "solve \x1bc", "assign roster.txt --secret s --out set":
        said = "".join(run(line)[1:])
        assert "\x1b" not in said and "\\x1b" in said
    assert not any("\x1b" in path.name for path in Path("set").rglob("*"))


def test_every_reading_has_a_flag(run):
    Path("Maze.txt").write_text("#3\n  a ##  \n  b     \n")
    flags = "--lines 2,3 --form double --edges indent --role b=start --role a=finish"
    assert json.loads(run(f"solve --json {flags}")[1])["path"] == [[1, 0], [0, 0]]


def test_an_edited_pyscript_toml_is_named(run):
    Path("pyscript.toml").write_text('packages = ["numpy"]')
    assert "pyscript.toml, so it leaves out: packages." in run("build site")[2]
    Path("site/pyscript.toml").write_text("mine")
    with Path("site/.mazetrace-files").open("a") as ledger:
        ledger.write("\npyscript.toml")
    assert run("build site")[0] == 0
    assert Path("site/pyscript.toml").read_text() == "mine"


def test_a_heuristic_a_weight_and_an_overlay(run):
    flags = "--algorithm astar --heuristic euclidean --weight 2 --overlay parents"
    facts = json.loads(run(f"solve --json {flags} --output a.svg")[1])
    assert (facts["heuristic"], facts["weight"], facts["optimal"]) == ("euclidean", 2, False)
    assert facts["overlay"][0] == [[1, 2], [1, 1]]
    assert '<text x="2" y="1.14">←</text>' in Path("a.svg").read_text(encoding="utf-8")
