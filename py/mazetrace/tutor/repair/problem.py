"""A failing program with the mazes that it must pass, and what a search may spend on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from mazetrace.assignment.inputs import WORK_IN_A_SECOND
from mazetrace.runners.contract import Program, Run, Running
from mazetrace.tutor.suite_run import HOPELESS, SuiteRun, Trial

MOST_RUNS, MOST_BUILDS = 4000, 40
LEAST_SET_UP = 0.002  # seconds of work


class Ended(Exception):
    """The budget is spent, or the user has stopped the search."""


@dataclass
class Budget:
    """It is counted and not timed, so that a search finds the same on every computer."""

    report: Callable[[int], None]  # is told how many runs have been made
    runs: int = 0
    builds: int = 0
    is_stopped: bool = False

    def allow_more(self) -> None:
        if self.runs >= MOST_RUNS or self.builds >= MOST_BUILDS:
            raise Ended
        self.report(self.runs)

    def ran(self, program: Program) -> Running[Run]:
        self.allow_more()
        self.runs += len(program.variants)
        run = yield program
        self.check(run)
        return run

    def built(self, program: Program) -> Running[Run]:
        self.builds += 1
        return (yield from self.ran(program))

    def check(self, run: Run) -> None:
        self.is_stopped |= run.ending.kind == "stopped"
        if self.is_stopped:
            raise Ended


@dataclass
class Problem:
    suite: SuiteRun  # it has been run as far as its first failure
    failure: Trial
    set_up: float = LEAST_SET_UP  # what the program needs whatever the maze

    @property
    def files(self) -> dict[str, str]:
        return self.suite.files

    @property
    def language(self) -> str:
        return self.failure.outcome.run.program.language

    @cached_property
    def shows_its_answer(self) -> bool:
        """Otherwise the answer is only in its memory, and has to be watched for."""
        answers = [trial.outcome.answer for trial in self.suite.trials]
        names_the_file = "solvedmaze" in "".join(self.files.values()).lower()
        return names_the_file or any(answer and answer.is_shown for answer in answers)

    def measure_set_up(self, budget: Budget) -> Running[None]:
        """Some programs begin by clearing a huge array."""
        program = replace(self.failure.outcome.run.program, watch="nothing")
        while self.failure.kind in ("done", "error") and self.set_up < 1:
            work = int(self.set_up * WORK_IN_A_SECOND[self.language]) // 2
            run = yield from budget.ran(replace(program, limits=replace(program.limits, work=work)))
            if run.ending.kind != "work":
                return
            self.set_up *= 4


def problem_in(suite: SuiteRun) -> Running[Problem | None]:
    yield from suite.run()
    failure = suite.trials[-1]
    if suite.accepts(failure):
        return None
    if not failure.is_watched and failure.kind not in (*HOPELESS, "timeout"):
        failure = yield from suite.trial(failure.name, suite.inputs, is_watched=True)
    return Problem(suite, failure)
