"""Run a program on a maze, and say what went wrong. Only C and C++ run in a sandbox."""

import argparse
import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ..assignment.inputs import Inputs, program_for
from ..diagnosis.calls import recursion_in
from ..diagnosis.outcome import Outcome
from ..diagnosis.searched_maze import own_steps
from ..errors import MazeError
from ..reading import read
from ..runners.contract import Limits, Offered, Opened, Printed
from ..runners.native import Runner, drive
from ..runners.sources import main_first
from ..testing import try_on
from ..views.wording import printable
from .files import read_text, warn
from .site import find_compiler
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
    inputs = Inputs(tuple(arguments.arg), arguments.stdin)
    program = program_for(files, maze, text, inputs, Limits.seconds)
    if program.language in ("python", "java"):
        warn("This is not a sandbox: the program runs as you.")
    with closing(Runner(find_compiler)) as runner:
        outcome = drive(try_on(maze, program), runner.run)
    if not source and {Opened, Offered} & set(map(type, outcome.run.observations)):
        raise MazeError("This program needs a maze. Name one with --maze.")
    if arguments.json:
        print(json.dumps(as_json(outcome)))
    else:
        for line in outcome.summary, *outcome.notes:
            print(printable(line))
    return 1 if outcome.verdict == "wrong" else 0


def as_json(outcome: Outcome) -> dict[str, Any]:
    run, (file, line) = outcome.run, outcome.place
    function, calls, depth = recursion_in(own_steps(run))
    return {
        "language": run.program.language,
        "function": function,
        "calls": None if run.ending.is_full else calls,
        "max_depth": None if run.ending.is_full else depth,
        "verdict": outcome.verdict,
        "kind": outcome.cause,
        "line": line,
        "file": file,
        "message": " ".join([outcome.summary, *outcome.notes]),
        "stdout": run.ending.printed or "".join(each.text for each in run.all_of(Printed)),
    }
