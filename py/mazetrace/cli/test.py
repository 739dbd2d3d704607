"""Run a program on a suite of mazes and check each solvedMaze.txt. This is not a sandbox."""

import argparse
import json
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..assignment import ANSWER_FILE, MAZE_FILE
from ..assignment.inputs import Inputs
from ..assignment.suite import suite, suite_summary
from ..checking.answers import answer_files
from ..checking.verdict import unreadable
from ..maze import Maze
from ..runners.contract import Limits, Opened, Program, Run
from ..runners.native import drive
from ..runners.native.jobs import job_folder, run_in
from ..testing.suite_run import MOST_TIMEOUTS, SuiteRun, Trial
from ..views.wording import printable

MEMORY, KEPT = 10**9, 10**7
LIMITS = {"timeout": "timeout", "flood": "output-limit", "memory": "memory-limit"}
# The assignment spells the name both ways, and only some systems mind.
WAYS = [Inputs(), Inputs(maze_file=MAZE_FILE.lower())]
OTHER_SPELLING = f"It opens {MAZE_FILE.lower()}, but the assignment's file is {MAZE_FILE}."
SKIPPED = {"status": "skipped", "message": f"After {MOST_TIMEOUTS} time-outs."}
Result = dict[str, Any]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print JSON")
    add("--seed", metavar="S", help="test on other mazes of the same kinds")
    usual = Limits.seconds
    add("--timeout", metavar="SECONDS", type=float, default=usual, help=f"default: {usual} a maze")
    add("command", metavar="-- COMMAND", nargs="+", help="such as: -- ./a.out")


def run(arguments: argparse.Namespace) -> int:
    results: list[Result] = []

    def report(result: Result) -> None:
        if tests.inputs is not WAYS[0] and not results:
            result["notes"].append(OTHER_SPELLING)
        results.append(result)
        if not arguments.json:
            line = f"{result['status']:<13}{result['name']:<25}{result['message']}"
            print(printable(line), flush=True)

    tests = SuiteRun({}, suite(arguments.seed), WAYS, arguments.timeout, _times_out_often)
    tests.on_trial = lambda trial: report(_blank(trial.name, trial.maze) | _result(trial))
    drive(tests.run(), partial(_run_command, _from_here(arguments.command)))
    for name, maze in list(tests.mazes.items())[len(results) :]:
        report(_blank(name, maze) | SKIPPED)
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


def _from_here(command: list[str]) -> list[str]:
    """Makes paths absolute, because the command runs in another folder."""

    def anchored(word: str, is_program: bool) -> str:
        path = Path(word)
        is_here = path.parent.resolve() == Path.cwd().resolve()
        if is_here and path.name.lower() in (MAZE_FILE.lower(), ANSWER_FILE.lower()):
            return path.name  # the test's own file, not the user's
        is_path = path.name != word or not is_program
        return str(path.absolute()) if word and is_path and os.path.lexists(word) else word

    return [anchored(word, index == 0) for index, word in enumerate(command)]


def _run_command(command: list[str], program: Program) -> Run:
    """A runner that sees nothing of a program but the assignment's file."""
    with job_folder() as job:
        limits = replace(program.limits, kept=KEPT)
        ending = run_in(job, command, replace(program, limits=limits), MEMORY)
    files = {name: ending.written[name] for name in answer_files(ending)}
    return Run(program, [Opened()], replace(ending, written=files, printed=""))


def _times_out_often(trials: list[Trial]) -> bool:
    return [trial.kind for trial in trials].count("timeout") == MOST_TIMEOUTS


def _blank(name: str, maze: Maze) -> Result:
    blank: Result = {"name": name, "maze": maze.text(), "length": None, "shortest": False}
    return blank | {"faults": [], "notes": []}


def _result(trial: Trial) -> Result:
    answer, ended = trial.outcome.answer, trial.outcome.run.ending.message
    if trial.kind in LIMITS or not answer:
        status = LIMITS.get(trial.kind, "crash" if ended else "no-output")
        return {"status": status, "message": ended or f"It wrote no {ANSWER_FILE}."}
    verdict = answer.verdict if answer.form == "maze" else unreadable("No maze was found in it.")
    facts = {key: verdict.as_dict()[key] for key in ("length", "shortest", "faults", "notes")}
    if trial.passed and verdict.correct:
        # Some programs return their solver's 1 for success, so a status alone fails nothing.
        facts["notes"] += [ended] if ended else []
        return facts | {"status": "pass", "message": verdict.summary}
    status = "crash" if ended else verdict.verdict
    return facts | {"status": status, "message": f"{ended} {verdict.summary}".strip()}
