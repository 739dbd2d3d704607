"""Run a Python, C or C++ program on a maze, and say what went wrong. Python has no sandbox."""

import argparse
import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ..assignment.inputs import main_first, program_for
from ..diagnosis.outcome import Outcome, judge_run
from ..errors import MazeError
from ..reading import read
from ..runners.contract import Program
from ..runners.lines import LINES_PER_FILE
from ..views.wording import printable
from .files import read_text, warn
from .runners import Runner
from .running import SECONDS
from .solve import USUAL_NAMES

NO_MAZE = "#####\n#S F#\n#####\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="the program, and any files that it needs")
    add("--maze", metavar="PATH", help="what it gets when it opens a file (default: Maze.txt)")
    add("--arg", metavar="A", action="append", default=[], help="an argument; may be repeated")
    add("--stdin", metavar="TEXT", default="", help="what is typed at it")
    add("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    files = main_first({name: read_text(name) for name in arguments.files})
    source = arguments.maze or next((name for name in USUAL_NAMES if Path(name).is_file()), None)
    text, maze = read_text(source) if source else NO_MAZE, None
    with suppress(MazeError):  # the program may understand a format that we do not
        maze = read(text)
    program = program_for(files, text, maze, arguments.arg, arguments.stdin)
    stream = _observed(program)
    if not source and (stream[-1].get("read") or stream[-1].get("offered")):
        raise MazeError("This program needs a maze. Name one with --maze.")
    outcome = judge_run(maze, stream)
    if arguments.json:
        print(json.dumps(_facts(program, outcome, stream)))
    else:
        for line in outcome.summary, *outcome.notes:
            print(printable(line))
    return 1 if outcome.verdict == "wrong" else 0


def _observed(program: Program) -> list[Any]:
    if program.language == "python":
        warn("This is not a sandbox: the program runs as you.")
    with closing(Runner()) as runner:
        return runner.observe(program, SECONDS)


def _facts(program: Program, outcome: Outcome, stream: list[Any]) -> dict[str, Any]:
    function, calls, depth = outcome.replay.recursion()
    finding, ending = outcome.finding, stream[-1]
    printed = (seen[1] for seen in stream if type(seen) is list and seen[0] == "print")
    return {
        "language": program.language,
        "function": function,
        "calls": None if ending.get("full") else calls,
        "max_depth": None if ending.get("full") else depth,
        "verdict": outcome.verdict,
        "kind": finding.kind if finding and finding.kind != "seen" else None,
        "line": (finding.line % LINES_PER_FILE or None) if finding else None,
        "file": (finding.file or program.main) if finding and finding.line else None,
        "message": " ".join([outcome.summary, *outcome.notes]),
        "stdout": ending.get("stdout", "".join(printed)),
    }
