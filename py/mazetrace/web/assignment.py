"""The task that students are shown, and the form that sets one up."""

from contextlib import suppress

from mazetrace.assignment.generated_suite import example
from mazetrace.assignment.inputs import ways_to_give
from mazetrace.assignment.limits import misfit
from mazetrace.assignment.parsing import as_pasted
from mazetrace.assignment.suite import suite
from mazetrace.assignment.supplied import with_supplied
from mazetrace.assignment.table import Assignment, declared
from mazetrace.assignment.task import answer_for, given_files, in_words, inputs_for
from mazetrace.classroom.course.assignment_table import read_assignment
from mazetrace.classroom.course.rubric import Rubric
from mazetrace.classroom.course.tables import as_toml
from mazetrace.classroom.course.writing import course_settings
from mazetrace.classroom.proposing import propose as proposed
from mazetrace.classroom.submissions.archives import zipped
from mazetrace.mazes.errors import MazeError
from mazetrace.runners.contract import Running
from mazetrace.runners.languages import bare_name, main_first
from mazetrace.tutor.suite_run import SuiteRun, Trial

from . import current, running
from .shown import Data, maze_from


def task(table: Data | None = None) -> Data:
    """Of that table, or else of the assignment in use."""
    assignment = current.assignment if table is None else read_assignment(table)
    maze = example(assignment)
    return {
        "table": assignment.as_table(),
        "words": in_words(assignment),
        "example": [*inputs_for(maze), answer_for(maze)],
        "text": as_pasted(maze),
    }


def in_place_of(text: str, choices: Data) -> str:
    """The task's example, if that maze is not one that the task allows."""
    with suppress(MazeError):
        if not misfit(declared(maze_from(text, choices), current.assignment)):
            return ""
    return as_pasted(example(current.assignment))


def task_zip(course: str, added: Data) -> bytes:
    """What the commands need to follow the assignment in use, with its example."""
    return zipped({"course.toml": course} | added | given_files(example(current.assignment)))


def propose(sample: str, files: Data) -> Data:
    def work() -> Running[Data]:
        assignment, notes = yield from proposed(sample, files and main_first(files))
        return {"table": assignment.as_table(), "notes": notes}

    return running.begin(work(), "Trying your solution on the sample…")


def check(table: Data, files: Data) -> Data:
    """Runs a solution on the table's suite, as far as its first failure."""

    def report(trial: Trial) -> None:
        running.current[0].fraction = len(tests.trials) / len(tests.mazes)

    def work() -> Running[Data]:
        yield from tests.run()
        return _checked(tests, assignment)

    assignment = read_assignment(table)
    names = [bare_name(name) for name in assignment.supplied]
    supplied = {name: text for name, text in files.items() if name in names}
    own = {name: text for name, text in files.items() if name not in names}
    whole = main_first(with_supplied(own, supplied) or supplied)
    mazes, ways = suite(None, assignment), ways_to_give(assignment)
    tests = SuiteRun(whole, mazes, ways, Rubric().seconds, lambda t: not t[-1].passed, report)
    return running.begin(work(), "Running your solution on the suite…")


def _checked(tests: SuiteRun, assignment: Assignment) -> Data:
    last, total = tests.trials[-1], len(tests.mazes)
    ending, answer = last.outcome.run.ending, last.outcome.answer
    if last.passed and answer and answer.file != bare_name(assignment.answer_file):
        said = (
            f"Your solution is right, but its answer is in {answer.source}. Change “Answer file”."
        )
        return {"passed": False, "said": said, "example": []}
    if last.passed:
        return {"passed": True, "said": f"Your solution passes all {total} mazes.", "example": []}
    said = f"Your solution passes {len(tests.trials) - 1} of {total} mazes, and then fails on "
    said += f"“{last.name}”. Either the form is wrong, or it is. {last.outcome.summary}"
    gave = [(f"It wrote {name}", text[-3000:]) for name, text in ending.written.items()][:2]
    gave += [("It printed", ending.printed[-3000:])] if ending.printed else []
    return {"passed": False, "said": said, "example": [*inputs_for(last.maze), *gave]}


def settings(earlier: str, rubric: Data, table: Data | None = None) -> Data:
    """Returns course.toml's text, and what it should hold for the table, if there is a new one."""
    assignment = current.assignment if table is None else read_assignment(table)
    return {"text": as_toml(earlier), "settings": course_settings(earlier, assignment, rubric)}
