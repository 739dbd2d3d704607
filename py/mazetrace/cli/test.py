"""Run a program on a suite of mazes and check each solvedMaze.txt. This is not a sandbox."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..assignment import ANSWER_FILE
from ..assignment.suite import suite, suite_summary
from ..checking.batch import mark_file
from ..maze import Maze
from ..submissions.archives import File
from ..views.wording import printable
from .files import decode
from .running import SECONDS, from_here, run_limited

MOST_TIMEOUTS = 3
LIMITS = "timeout", "output-limit", "memory-limit"
Result = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print JSON")
    add("--seed", metavar="S", help="test on other mazes of the same kinds")
    add(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=SECONDS,
        help="for each maze (default: 5)",
    )
    add("command", metavar="-- COMMAND", nargs="+", help="such as: -- ./a.out")


def run(arguments: argparse.Namespace) -> int:
    results = []
    for result in _results(from_here(arguments.command), arguments.seed, arguments.timeout):
        results.append(result)
        if not arguments.json:
            line = f"{result['status']:<13}{result['name']:<25}{result['message']}"
            print(printable(line), flush=True)
    failure = next((result for result in results if result["status"] != "pass"), None)
    shortest = all(result["shortest"] for result in results)
    if arguments.json:
        facts = {"passed": not failure, "always_shortest": shortest, "smallest_failure": failure}
        print(json.dumps({**facts, "results": results}, indent=1))
        return 1 if failure else 0
    passes = sum(result["status"] == "pass" for result in results)
    print(f"\n{suite_summary(passes, len(results), shortest)}")
    notes = {note[:15]: note for result in results for note in result["notes"]}  # one of a kind
    for note in notes.values():
        print(printable(f"Note: {note}"))
    if failure:
        print(f"The smallest failing maze is “{failure['name']}”:\n\n{failure['maze']}", end="")
    return 1 if failure else 0


def _results(command: list[str], seed: str | None, seconds: float) -> Iterator[Result]:
    file_name, timeouts = "Maze.txt", 0
    for index, (name, maze) in enumerate(suite(seed).items()):
        blank: Result = {"name": name, "maze": maze.text(), "length": None, "shortest": False}
        blank |= {"faults": [], "notes": []}
        if timeouts >= MOST_TIMEOUTS:
            yield blank | {"status": "skipped", "message": f"After {timeouts} time-outs."}
            continue
        result = blank | _attempt(command, maze, seconds, file_name)
        if index == 0 and result["status"] in ("no-output", "crash", "unreadable"):
            # The assignment spells the name both ways, and only some systems mind.
            retry = blank | _attempt(command, maze, seconds, "maze.txt")
            if retry["status"] == "pass":
                result, file_name = retry, "maze.txt"
                result["notes"].append("It opens maze.txt, but the assignment's file is Maze.txt.")
        timeouts += result["status"] == "timeout"
        yield result


def _attempt(command: list[str], maze: Maze, seconds: float, file_name: str) -> Result:
    with TemporaryDirectory(prefix="mazetrace-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / file_name).write_text(maze.text(), encoding="ascii")
        ending = run_limited(command, folder, seconds)
        written = [path for path in folder.iterdir() if path.name.lower() == ANSWER_FILE.lower()]
        if ending.kind in LIMITS or not written or not written[0].is_file():
            message = ending.message or f"It wrote no {ANSWER_FILE}."
            status = {"": "no-output", "status": "crash"}.get(ending.kind, ending.kind)
            return {"status": status, "message": message}
        file = File(written[0].name, written[0].stat().st_size, written[0].read_bytes)
        verdict = mark_file(file, maze, decode)
    facts = {key: verdict.as_dict()[key] for key in ("length", "shortest", "faults", "notes")}
    # Some programs return their solver's 1 for success, so a status alone fails nothing.
    if ending.kind == "status" and verdict.correct:
        facts["notes"].append(ending.message)
    elif ending.kind:
        return facts | {"status": "crash", "message": f"{ending.message} {verdict.summary}"}
    status = "pass" if verdict.correct else verdict.verdict
    return facts | {"status": status, "message": verdict.summary}
