"""Finds the cause of a failure by searching for an edit with which the program passes."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search as solve
from mazetrace.runners.contract import Doubt, Running
from mazetrace.tutor.suite_run import SuiteRun, Trial

from .lookalikes import lookalikes
from .problem import Budget, Ended, Problem, problem_in
from .search import Found, Search

GIVEN, FEWEST_ALIKE = "your maze", 5
SEARCHED_ENDINGS = "done", "error", "recursion", "work", "flood", "memory"


class Explanation(NamedTuple):
    suite: SuiteRun
    failure: Trial | None  # on the smallest maze that it fails
    found: tuple[Found, ...] = ()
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
    """`given` is the user's own maze and its text. `report` is told how many edits were tried."""
    suite = suite.again_with({name: _plain(text) for name, text in suite.files.items()}, suite.ways)
    if not (first := (yield from problem_in(suite))):
        return Explanation(suite, None)
    budget, problems = Budget(report), [first]
    with suppress(Ended):
        budget.check(first.failure.outcome.run)
        if given and not assignment_of(given[0]).is_declared:
            problems = yield from _with_the_given(first, *given)
        searches = [Search(each, budget) for each in problems if _can_be_searched(each.failure)]
        for look in Search.one_edit, Search.two_edits:
            for search in searches:
                if found := (yield from look(search)):
                    return (yield from _explained(search.problem, found, suite, budget))
    ending = Explanation(suite, first.failure, runs=budget.runs, is_stopped=budget.is_stopped)
    return ending._replace(is_for_another_course=not problems)


def _plain(text: str) -> str:
    """So that every parser counts its characters alike."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _can_be_searched(failure: Trial) -> bool:
    """Not if the fault may be ours, or if it has a maze of its own, which nothing can vary."""
    outcome = failure.outcome
    if outcome.run.all_of(Doubt) or (outcome.maze_used == "own" and outcome.passed):
        return False
    is_runaway = failure.kind in ("stack", "fatal") and outcome.verdict == "wrong"
    return failure.kind in SEARCHED_ENDINGS or is_runaway


def _with_the_given(on_suite: Problem, maze: Maze, text: str) -> Running[list[Problem]]:
    """A program from a course that has declared nothing may suit only mazes like its own."""
    suite, is_the_handouts = on_suite.suite, text.split() == maze.text().split()
    if maze in suite.mazes.values() or not solve(maze, "bfs").solved:
        return [on_suite]
    alike = suite.again_with(suite.files, suite.ways[:1])
    alike.mazes, alike.texts, alike.needs_a_path = {GIVEN: maze}, {maze: text}, False
    if not (on_alike := (yield from problem_in(alike))):  # then no edit may spoil that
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
    problem: Problem, found: list[Found], whole: SuiteRun, budget: Budget
) -> Running[Explanation]:
    files, suite, failure = found[-1].files, problem.suite, problem.failure
    fixed = yield from suite.again_with(files).trial(failure.name, suite.inputs, is_watched=True)
    elsewhere = None if suite is whole else (yield from whole.again_with(files).first_failure())
    budget.check((elsewhere or fixed).outcome.run)
    return Explanation(suite, failure, tuple(found), fixed, not elsewhere, budget.runs)
