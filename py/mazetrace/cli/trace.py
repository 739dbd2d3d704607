"""Run a Python program on a maze, and say what went wrong. This is not a sandbox."""

import argparse
import json
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import MazeError
from ..lab.outcome import Outcome, judge_run
from ..lab.program import Program
from ..lab.setting import main_first, program_for
from ..reading import read
from ..views.wording import printable
from .files import read_text, warn
from .running import SECONDS, run_limited
from .solve import USUAL_NAMES

ENDINGS = {"timeout": "timeout", "memory-limit": "memory", "output-limit": "timeout"}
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
    warn("This is not a sandbox: the program runs as you.")
    stream = _observed(program_for(files, text, maze, arguments.arg, arguments.stdin))
    if not source and (stream[-1].get("read") or stream[-1].get("offered")):
        raise MazeError("This program needs a maze. Name one with --maze.")
    outcome = judge_run(maze, stream)
    if arguments.json:
        print(json.dumps(_facts(outcome, stream)))
    else:
        for line in outcome.summary, *outcome.notes:
            print(printable(line))
    return 1 if outcome.verdict == "wrong" else 0


def _observed(program: Program) -> list[Any]:
    with TemporaryDirectory(prefix="mazetrace-", ignore_cleanup_errors=True) as name:
        job, log = Path(name, "program.json"), Path(name, "stream.jsonl")
        job.write_text(json.dumps(program), encoding="ascii")
        log.touch()
        command = [sys.executable, "-m", "mazetrace.cli.trace_child", str(job), str(log)]
        stopped = run_limited(command, Path(name), SECONDS)
        whole_lines = log.read_text(encoding="ascii").split("\n")[:-1]
    stream = [seen for line in whole_lines for seen in json.loads(line)]
    if not stream or not isinstance(stream[-1], dict):
        stream.append({"kind": ENDINGS.get(stopped.kind, "fatal")})
    return stream


def _facts(outcome: Outcome, stream: list[Any]) -> dict[str, Any]:
    function, calls, depth = outcome.replay.recursion()
    finding, ending = outcome.finding, stream[-1]
    printed = (seen[1] for seen in stream if type(seen) is list and seen[0] == "print")
    return {
        "language": "python",
        "function": function,
        "calls": None if ending.get("full") else calls,
        "max_depth": None if ending.get("full") else depth,
        "verdict": outcome.verdict,
        "kind": finding.kind if finding and finding.kind != "seen" else None,
        "line": (finding.line or None) if finding else None,
        "message": " ".join([outcome.summary, *outcome.notes]),
        "stdout": ending.get("stdout", "".join(printed)),
    }
