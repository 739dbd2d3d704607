"""What a program's runs show, for the rubric to score."""

from dataclasses import replace
from typing import NamedTuple

from mazetrace.assignment.inputs import Inputs
from mazetrace.assignment.judge.answers import Answer
from mazetrace.assignment.table import Assignment, assignment_of
from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import Running
from mazetrace.tutor.suite_run import SuiteRun, Trial
from mazetrace.tutor.trying import try_on

from .records import holds_the_maze, moves_a_record
from .recursion import LONG_ENOUGH, Recursion, compared, path_length, sealed_and_unsealed, seen_in


class Evidence(NamedTuple):
    total: int
    inputs: Inputs
    trials: list[Trial]
    passes: list[Trial]
    failure: Trial | None  # on the smallest maze that shows a cause
    recursion: Recursion
    has_maze_in_record: bool | None = True  # None if that could not be seen
    moves_a_record: bool = False
    require: tuple[str, ...] = ()

    @property
    def assignment(self) -> Assignment:
        return assignment_of(self.trials[0].maze)

    @property
    def answers(self) -> list[Answer]:
        return [trial.outcome.answer for trial in self.passes if trial.outcome.answer]


def examine(suite: SuiteRun, require: tuple[str, ...]) -> Running[Evidence]:
    """`require` is the rubric's."""
    yield from suite.run()
    passes = [trial for trial in suite.trials if trial.passed]
    watched = [trial for trial in suite.trials if trial.is_watched]
    failure = max((each for each in watched if not each.passed), key=_tells_why, default=None)
    found = Evidence(len(suite.mazes), suite.inputs, suite.trials, passes, failure, Recursion())
    found = found._replace(require=require)
    if not (passes and require) or suite.trials[-1].kind == "stopped":
        return found._replace(recursion=seen_in(watched))
    longest = max(passes, key=lambda trial: min(path_length(trial), LONG_ENOUGH))
    pair = sealed_and_unsealed(found.assignment)
    close = yield from _closely(suite, pair[0] if pair else suite.mazes[longest.name])
    if pair and close.passed and _is_whole(close):
        unsealed = yield from _closely(suite, pair[1])
        recursion, is_whole = compared(close, unsealed), _is_whole(unsealed)
    else:
        if not close.passed:
            close = yield from _closely(suite, suite.mazes[longest.name])
        recursion, is_whole = seen_in([close, *watched]), _is_whole(close)
    in_record = holds_the_maze(close)
    return found._replace(
        recursion=recursion if recursion.function or is_whole else Recursion(is_sure=False),
        has_maze_in_record=in_record if in_record or _is_whole(close) else None,
        moves_a_record=moves_a_record(close, recursion.function),
    )


def _is_whole(trial: Trial) -> bool:
    """What was not seen in a part of a run may yet have happened."""
    return trial.kind != "timeout" and not trial.outcome.run.ending.is_full


def _closely(suite: SuiteRun, maze: Maze) -> Running[Trial]:
    maze, program = suite.program_on(maze, suite.inputs)
    return Trial("", maze, (yield from try_on(maze, replace(program, wants_tallies=True))))


def _tells_why(trial: Trial) -> bool:
    return bool(trial.outcome.cause) or trial.kind != "done"
