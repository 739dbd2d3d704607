"""The Your code tab. The code itself runs in another worker; this judges what that observed."""

import json
import shlex
from array import array
from contextlib import suppress
from dataclasses import replace

from mazetrace.assignment.generated_suite import example
from mazetrace.assignment.inputs import LARGEST, Inputs, program_for
from mazetrace.assignment.limits import misfit
from mazetrace.assignment.parsing import as_pasted
from mazetrace.assignment.starters import starters as declared_starters
from mazetrace.assignment.suite import suite_summary
from mazetrace.assignment.supplied import supplied_files, with_supplied
from mazetrace.assignment.table import assignment_of, declared
from mazetrace.classroom.course.replay_file import DAMAGED, read_replay
from mazetrace.classroom.grading.evidence import examine
from mazetrace.classroom.grading.scoring import working
from mazetrace.classroom.grading.set_apart import doubt_about, reason_to_set_apart
from mazetrace.classroom.submissions.archives import zipped
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import LINES_PER_FILE, Running, language_of
from mazetrace.runners.languages import bare_name, begins_a_program, main_first
from mazetrace.tutor.diagnosis import cpp_mistakes, judge, python_mistakes
from mazetrace.tutor.diagnosis.logs import judge_log
from mazetrace.tutor.diagnosis.outcome import Outcome
from mazetrace.tutor.suite_run import SuiteRun, Trial
from mazetrace.tutor.trying import try_on

from . import current, running
from .grading import exam_of
from .shown import Data, Shown, maze_from, show

COLUMNS = "lines", "glyphs", "labels", "printed", "variables"
NO_PATH = "Test and Grade need a path, but no path was given. Mark it with X, or return it."
ANOTHER_COURSE = (
    "Test follows “Your task”. If your course writes mazes or answers in another way, open that "
    "and press “Set up another”."
)
OWN_MAZE = "This program has its own maze, so it cannot be tested on ours. Have it open a file."


def start(has_compiler: bool = True, added: Data | None = None) -> Data:
    """`added` has the files that the course names, here and below."""
    mistakes = [_offered(each, "python", each.title) for each in python_mistakes.MISTAKES]
    for each in cpp_mistakes.CPP_MISTAKES if has_compiler else []:
        mistakes.append(_offered(each, "cpp", f"{each.title} (C++)"))
    starters = {"python": python_mistakes.STARTER, "cpp": cpp_mistakes.STARTER}
    if current.assignment.is_declared:
        starters = declared_starters(current.assignment, _supplied(added))
    return {"starters": starters, "mistakes": mistakes}


def _supplied(added: Data | None) -> dict[str, str]:
    return supplied_files(current.assignment, (added or {}).__getitem__)


def _offered(mistake: python_mistakes.Mistake, language: str, title: str) -> Data:
    maze = mistake.maze.replace("/", "\n") + "\n"
    return {"title": title, "language": language, "code": mistake.code, "maze": maze}


def as_zip(files: dict[str, str]) -> bytes:
    return zipped(files)


def main_of(files: dict[str, str], beside: dict[str, str]) -> str:
    """The file at which a program begins, unless these only help the one that they go beside."""
    main = next(iter(main_first(files)))
    if current.assignment.supplied:  # then no file of the student's need have a main
        return main
    is_for_python = language_of(next(iter(beside))) == "python" != language_of(main)
    return main if is_for_python or begins_a_program(main, beside | files) else ""


def run(
    files: Data,
    text: str,
    choices: Data,
    inputs: Data,
    seconds: float,
    is_example: bool,
    added: Data | None = None,
) -> Data:
    """Only what the user pasted is given as it was written."""

    def work() -> Running[Data]:
        program = program_for(whole, maze, given, inputs_from(inputs), seconds)
        return shown_run((yield from try_on(maze, program)), files) | swapped

    maze, swapped, assignment = readable(text, choices), {}, current.assignment
    if assignment.is_declared:
        maze = declared(maze_from(text, choices), assignment)
        if is_example and misfit(maze):
            maze = example(assignment)
            swapped = {"text": as_pasted(maze)}
    given = maze.text() if maze and is_example else text
    whole = with_supplied(files, _supplied(added))
    return running.begin(work(), "Running…")


def open_replay(text: str) -> Data:
    maze, run = read_replay(text)
    try:
        shown = shown_run(judge(maze, run))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise MazeError(DAMAGED) from error
    is_declared = maze and assignment_of(maze).is_declared
    drawn = maze.text().replace(" ", ".") if maze and is_declared else run.program.maze
    return shown | {"files": run.program.files, "text": drawn}


def test(files: Data, inputs: Data, rubric: Data, added: Data) -> Data:
    """Grade's mazes, as far as the first that it fails."""

    def report(trial: Trial | None) -> None:
        done, names = len(suite.trials), list(suite.mazes)
        running.current[0].doing = f"Testing on “{names[min(done, len(names) - 1)]}”…"
        running.current[0].fraction = done / len(names)

    def work() -> Running[Data]:
        report(None)
        evidence = yield from examine(suite, exam.rubric.require)
        notes = _notes_on_inputs(suite, own)
        if not suite.trials[-1].passed:
            return _failure(suite, notes, files)
        charges = [item for item in working(evidence, exam.rubric) if item.points < 0]
        notes += [f"Grade takes off {-item.points:g}. {item.reason}" for item in charges]
        if reason := reason_to_set_apart(evidence):
            notes.append(f"Grade gives it no score. {reason}")
        is_shortest = all(trial.is_shortest for trial in suite.trials)
        shortest = is_shortest if exam.assignment.asks_for_a_path else None
        summary = suite_summary(evidence.total, evidence.total, shortest)
        return {"summary": summary, "notes": notes, "verdict": "Passed"}

    exam = exam_of(json.dumps([rubric, added, None, ""]), current.assignment)
    own = inputs_from(inputs)
    suite = exam.public_test(with_supplied(files, exam.supplied), own)
    suite.on_trial = report
    return running.begin(work())


def _notes_on_inputs(suite: SuiteRun, own: Inputs) -> list[str]:
    inputs, notes = suite.inputs, []
    if current.assignment.is_declared:
        return []
    if inputs.typed and inputs is not own:
        notes.append("It was told the name of the maze's file.")
    if inputs.has_size_line:
        notes.append("The test mazes were written with a size line.")
    if not any(trial.passed for trial in suite.trials):
        notes.append(ANOTHER_COURSE)
    return notes


def _failure(suite: SuiteRun, notes: list[str], files: Data) -> Data:
    """With the text of the maze, which the page then shows."""
    *passes, trial = suite.trials
    progress = f"after passing {len(passes)} of {len(suite.mazes)}"
    if trial.kind == "stopped":
        return {"summary": f"Stopped, {progress}."}
    if trial.outcome.maze_used == "own" and trial.outcome.passed:
        return {"summary": OWN_MAZE}
    shown = shown_run(trial.outcome, files)
    if trial.kind == "compile":
        return shown
    lead = f"Failed on “{trial.name}”, the smallest failing maze"
    if trial.outcome.passed:
        lead, shown["summary"] = f"Stopped at “{trial.name}”", f"{shown['summary']} {NO_PATH}"
    elif doubt_about(trial):
        lead, shown["verdict"] = f"Could not judge it on “{trial.name}”", "Could not judge"
    notes = [f"{lead}, {progress}.", *notes, *trial.outcome.notes]
    return shown | {"notes": notes, "text": trial.pasted}


def inputs_from(given: Data) -> Inputs:
    try:
        return Inputs(tuple(shlex.split(given["arguments"].replace("\\", "\\\\"))), given["typed"])
    except ValueError as error:
        raise MazeError("A quotation mark in Arguments is never closed.") from error


def replay_log(text: str, choices: Data, log: str) -> Data:
    maze = maze_from(text, choices)
    if max(maze.rows, maze.cols) > LARGEST:
        raise MazeError(f"A log can be replayed on mazes of up to {LARGEST}×{LARGEST} cells.")
    return shown_run(judge_log(maze, log))


def readable(text: str, choices: Data) -> Maze | None:
    """A program may understand a format that we do not, or hold its own maze."""
    with suppress(MazeError):
        maze = maze_from(text, choices)
        return replace(maze, grid=bytes(map(bool, maze.grid)))  # the assignment has no terrain
    return None


def shown_run(outcome: Outcome, files: Data | None = None) -> Data:
    """`files` are those in the editor, if the program may have others."""
    replay, finding = outcome.replay, outcome.finding
    columns = {name: getattr(replay, name) for name in COLUMNS}
    shown = show("code", Shown(replay.maze, replay.trace, replay.sentence, ())) | columns
    if finding:
        shown["flagged"] = [replay.cell(finding.at)] if finding.at else []
        shown["cycle"] = [replay.cell(at) for at in finding.cycle]
        shown["finding"] = {"kind": finding.kind, "step": finding.step, "line": finding.line}
    if replay.search:
        shown["begins"] = replay.search_begins
    ending, notes = outcome.run.ending, list(outcome.notes)
    if ending.kind == "input" and outcome.verdict == "unjudged":
        shown["prompt"] = ending.printed.rstrip("\n").rpartition("\n")[2][-200:]
    if outcome.passed:
        shown["verdict"] = "Slow" if finding else "Success" if outcome.has_path else "No path given"
        notes += [] if outcome.has_path else [NO_PATH]
    shown["errors"] = [{"line": error.line, "what": error.what} for error in outcome.errors]
    if files and [*files] != replay.files:
        shown["lines"] = array("I", (in_editor(it, replay.files, [*files]) for it in replay.lines))
        for each in filter(None, [shown.get("finding"), *shown["errors"]]):
            each["line"] = in_editor(each["line"], replay.files, [*files])
    return shown | {"summary": outcome.summary, "notes": notes, "memory": "Call stack"}


def in_editor(line: int, run_with: list[str], names: list[str]) -> int:
    """A line as the editor's files number it. A supplied file has none there."""
    file, within = divmod(line, LINES_PER_FILE)
    if not line or run_with[file] in map(bare_name, current.assignment.supplied):
        return 0
    at = names.index(run_with[file]) if run_with[file] in names else 0  # if renamed
    return at * LINES_PER_FILE + within
