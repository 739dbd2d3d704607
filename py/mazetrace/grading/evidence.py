"""What a program's runs show, for the rubric to score."""

from typing import NamedTuple

from ..assignment.inputs import Inputs
from ..checking.answers import Answer
from ..diagnosis.calls import recursion_in
from ..runners.contract import Running
from ..testing.suite_run import SuiteRun, Trial

LONG_ENOUGH = 8  # a path on which real recursion is plain to see


class Evidence(NamedTuple):
    total: int
    inputs: Inputs
    trials: list[Trial]
    passes: list[Trial]
    failure: Trial | None  # on the smallest maze that shows a cause
    recursion: str | None  # the function, if the search was seen to recurse

    @property
    def answers(self) -> list[Answer]:
        return [trial.outcome.answer for trial in self.passes if trial.outcome.answer]


def examine(suite: SuiteRun) -> Running[Evidence]:
    yield from suite.run()
    passes = [trial for trial in suite.trials if trial.passed]
    watched = [trial for trial in suite.trials if trial.is_watched]
    failures = [trial for trial in watched if not trial.passed]
    if passes and suite.trials[-1].kind != "stopped":
        chosen = max(passes, key=lambda trial: min(trial.length, LONG_ENOUGH))
        watched.insert(0, (yield from suite.trial(chosen.name, suite.inputs, is_watched=True)))
    failure = max(failures, key=_tells_why, default=None)
    recursion = next(filter(None, map(_recursion, watched)), None)
    return Evidence(len(suite.mazes), suite.inputs, suite.trials, passes, failure, recursion)


def _tells_why(trial: Trial) -> bool:
    return bool(trial.outcome.cause) or trial.kind != "done"


def _recursion(trial: Trial) -> str | None:
    """A recursion that only prints the rows is not half as deep as the path is long."""
    replay = trial.outcome.replay
    function, _, depth = recursion_in(replay.steps)
    least = max(1, trial.length / 2) if trial.passed and trial.length else LONG_ENOUGH
    return function if len(replay.search) > 1 or depth > least else None
