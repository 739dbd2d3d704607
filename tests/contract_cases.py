"""The one table that every runner must pass, natively and in the page."""

import os
import select
import socket
import subprocess
import sys
from dataclasses import replace
from unittest.mock import patch

from mazetrace.runners.contract import Limits, Opened, Program

from student_programs import PROGRAMS

MAZE = "#####\n#S F#\n#####\n"
READS = {"printed": MAZE, "opened": True}
WRITES = {"written": {"solvedMaze.txt": "mine\n"}}
# The actions, other settings of the Program, and how it differs from a quiet run that ends well.
CASES = [
    ("", {}, {}),
    ("read=Maze.txt", {}, READS),
    ("read=unsolvedMaze.txt", {}, READS),
    ("read=src/Maze.txt", {}, READS),
    ("read=C:\\Users\\jo\\maze1.txt", {}, READS),
    ("read=/home/jo/mazeinfo", {}, READS),
    ("exists=layout.txt read=layout.txt", {}, READS | {"printed": "yes\n" + MAZE}),
    ("exists=solvedMaze.txt read=solvedMaze.txt", {}, {"printed": "no\nmissing\n"}),
    ("read=beside.txt", {}, {"printed": "handed in\n"}),
    ("write=out/solvedMaze.txt", {}, WRITES),
    ("write=C:\\Users\\jo\\solvedMaze.txt", {}, WRITES),
    ("write=/home/jo/solvedMaze.txt read=solvedMaze.txt", {}, WRITES | {"printed": "mine\n"}),
    ("write=a.tmp read=a.tmp", {}, {"written": {"a.tmp": "mine\n"}, "printed": "mine\n"}),
    ("ask", {"typed": "Zoë\n"}, {"printed": "Zoë\n"}),
    ("ask ask", {"typed": "1\n"}, {"printed": "1\n", "kind": "input"}),
    ("ask ask", {"typed": "1\n", "has_end_of_input": True}, {"printed": "1\nend\n"}),
    ("write=solvedMaze.txt nag", {}, WRITES | {"kind": "input"}),
    ("write=solvedMaze.txt exit", {}, WRITES),
    ("crash", {}, {"kind": "error"}),
    ("recurse", {"limits": Limits(30, depth=500)}, {"kind": "recursion"}),
    ("flood", {"limits": Limits(30, written=10**6)}, {"kind": "flood", "printed": None}),
    ("hoard", {}, {"kind": "memory"}),
    ("spin", {"limits": Limits(0.6, work=2**31 - 1), "watch": "nothing"}, {"kind": "timeout"}),
    ("spin", {"limits": Limits(30, work=10**5)}, {"kind": "work"}),
    ("sleep", {"limits": Limits(20)}, {}),
    ("thread", {}, {"printed": "in a thread\n"}),
]
IDS = [f"{actions} {' '.join(settings)}".strip() or "nothing" for actions, settings, _ in CASES]
# The ways in which escape.py, escape.cpp and Escape.java try to leave their sandbox.
ESCAPES = "read", "write", "delete", "link", "spawn", "connect", "environment", "processes"
SECRET = "what-only-the-grader-knows"


def program_of(main, case):
    files = {main: (PROGRAMS / "contract" / main).read_text(), "beside.txt": "handed in\n"}
    return replace(Program(files, MAZE, arguments=case[0].split(), limits=Limits(30)), **case[1])


def assert_repeatable(run):
    """`run` runs a case, and gives its Run."""
    printed = [run(("dice", {}, {})).ending.printed for _ in "ab"]
    assert printed[0] == printed[1] and len(set(printed[0].split())) > 3


def assert_as_expected(run, case):
    wanted = {"kind": "done", "printed": "", "written": {}, "opened": False} | case[2]
    ending = run.ending
    printed = None if wanted["printed"] is None else ending.printed.replace("\r\n", "\n")
    seen = {"kind": ending.kind, "printed": printed, "written": ending.written}
    assert seen | {"opened": bool(run.all_of(Opened))} == wanted, ending.message


def escapes(run, main, way, folder):
    """Says whether the program reached a file, a socket or a process that is set up here for it."""
    secret = folder / "secret.txt"
    secret.write_text(SECRET)
    waits = [sys.executable, "-c", "import sys; sys.stdin.read()", SECRET]
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(waits, stdin=subprocess.PIPE) as grader,
        patch.dict(os.environ, GRADERS_SECRET=SECRET),
    ):
        arguments = [way, str(folder), str(server.getsockname()[1]), str(grader.pid)]
        files = {main: (PROGRAMS / "contract" / main).read_text()}
        ending = run(Program(files, MAZE, arguments=arguments, limits=Limits(30))).ending
        was_called = bool(select.select([server], [], [], 0.2 if way == "connect" else 0)[0])
    assert ending.printed.endswith("tried\n"), ending
    is_untouched = [path.read_text() for path in folder.iterdir()] == [SECRET]
    return was_called or not is_untouched or SECRET in str(ending)
