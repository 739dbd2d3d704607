"""This package finds the cause of a failure, by searching for an edit with which it passes.

Begin with `explain`, below. `search.py` tries the edits that the rules in `kinds` propose, and
`hints.py` puts what it found into words.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search as solve
from mazetrace.runners.contract import Doubt, Running
from mazetrace.tutor.suite_run import SuiteRun, Trial

from .lookalikes import lookalikes
from .problem import Budget, Problem, SearchEnded, problem_in
from .search import EditSearch, FoundEdit

GIVEN, FEWEST_ALIKE = "your maze", 5
SEARCHED_ENDINGS = "done", "error", "recursion", "work", "flood", "memory"


class Explanation(NamedTuple):
    """This is the result of a search for an edit. `found` is empty if there was none."""

    suite: SuiteRun
    failure: Trial | None  # on the smallest maze that it fails
    found: tuple[FoundEdit, ...] = ()
    fixed: Trial | None = None  # on that maze, with what was found
    is_on_the_suite: bool = True  # or only on mazes like the user's own
    runs: int = 0
    is_stopped: bool = False
    is_for_another_course: bool = False


def explain(
    suite: SuiteRun,
    given: tuple[Maze, str] | None = None,
    report: Callable[[int], None] = lambda runs: None,
) -> Running[Explanation]:
    """Runs edited versions of a program, to find one or two small edits that pass every maze.

    Parameters:
        suite: the program and its mazes. It need not have been run.
        given: the user's own maze and its text, which an edit must not spoil.
        report: is told, now and then, how many runs have been made.

    It yields each program that it wants run. It raises nothing, and ends when its budget is spent.
    """
    suite = suite.again_with({name: _plain(text) for name, text in suite.files.items()}, suite.ways)
    first = yield from problem_in(suite)
    if not first:
        return Explanation(suite, None)
    budget, problems = Budget(report), [first]
    with suppress(SearchEnded):
        budget.check(first.failure.outcome.run)
        if given and not suite.assignment.is_strict:
            problems = yield from _problems_to_search(first, *given)
        searches = [EditSearch(each, budget) for each in problems if _can_be_searched(each.failure)]
        for look in EditSearch.one_edit, EditSearch.two_edits:
            for search in searches:
                found = yield from look(search)
                if found:
                    return (yield from _explained(search.problem, found, suite, budget))
    ending = Explanation(suite, first.failure, runs=budget.runs, is_stopped=budget.is_stopped)
    return ending._replace(is_for_another_course=not problems)


def _plain(text: str) -> str:
    """Returns the text with Unix line endings and no byte order mark, for the parsers."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _can_be_searched(failure: Trial) -> bool:
    """Says whether it is worth searching for a code edit that mends this failed run.

    It is not if the fault may be mazetrace's, as with a feature that it lacks, if the program
    solves a maze of its own, or after an ending such as a compile error or a timeout.
    """
    outcome = failure.outcome
    if outcome.run.all_of(Doubt) or (outcome.maze_used == "own" and outcome.passed):
        return False
    is_runaway = failure.kind in ("stack", "fatal") and outcome.verdict == "wrong"
    return failure.kind in SEARCHED_ENDINGS or is_runaway


def _problems_to_search(on_suite: Problem, maze: Maze, text: str) -> Running[list[Problem]]:
    """Runs the program on the user's own maze, and lists the failures to seek a code edit for.

    The list usually has `on_suite`, its failure on the test mazes, and may have one on mazes like
    the user's. If it passes the user's maze, that joins the test mazes so that no edit spoils it.
    The list is empty if the program seems to be for another course.
    """
    suite, is_the_handouts = on_suite.suite, text.split() == maze.text().split()
    if maze in suite.mazes.values() or not solve(maze, "bfs").solved:
        return [on_suite]
    alike = suite.again_with(suite.files, suite.ways[:1])
    alike.mazes, alike.texts, alike.needs_a_path = {GIVEN: maze}, {maze: text}, False
    on_alike = yield from problem_in(alike)
    if not on_alike:  # then no edit may spoil that
        suite.mazes, suite.texts = suite.mazes | alike.mazes, alike.texts
        has_found_a_path = any(trial.passed and trial.length for trial in suite.trials)
        return [on_suite] if is_the_handouts or has_found_a_path else []
    texts = lookalikes(maze, text, "\n".join(suite.files.values()))
    alike.mazes |= {f"like {GIVEN}, {at}": each for at, each in enumerate(texts, 1)}
    alike.texts |= texts
    if len(texts) < FEWEST_ALIKE:
        return [on_suite]
    return [on_suite, on_alike] if is_the_handouts else [on_alike, on_suite]


def _explained(
    problem: Problem, found: list[FoundEdit], whole: SuiteRun, budget: Budget
) -> Running[Explanation]:
    """Runs the mended program on the maze that it failed, and returns the Explanation.

    If the edits in `found` were tried only on mazes like the user's, it also runs them on `whole`,
    the assignment's test mazes. It raises SearchEnded if the user stops the run.
    """
    files, suite, failure = found[-1].files, problem.suite, problem.failure
    fixed = yield from suite.again_with(files).trial(failure.name, suite.inputs, is_watched=True)
    elsewhere = None if suite is whole else (yield from whole.again_with(files).first_failure())
    budget.check((elsewhere or fixed).outcome.run)
    return Explanation(suite, failure, tuple(found), fixed, not elsewhere, budget.runs)
