"""Decides which runs of a program to make, and works out what they show.

Each generator here yields a Program, and is sent the observations of running it.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from ..assignment.inputs import program_for
from ..diagnosis.outcome import CUT_SHORT, Outcome, judge_run, until_it_waits
from ..maze import Maze
from ..runners.contract import Program
from .attempt import Attempt, attempt

Result = TypeVar("Result")
Running = Generator[Program, list[Any], Result]

MOST_TIMEOUTS = MOST_DIAGNOSED = 3
LONG_ENOUGH = 8  # a path on which real recursion is plain to see


class Way(NamedTuple):
    """How a program is given its maze."""

    names_file: bool = False
    has_size_line: bool = False

    def text(self, maze: Maze) -> str:
        return (f"{maze.rows} {maze.cols}\n" if self.has_size_line else "") + maze.text()

    @property
    def arguments(self) -> list[str]:
        return ["Maze.txt"] if self.names_file else []

    @property
    def typed(self) -> str:
        return "Maze.txt\n" if self.names_file else ""


WAYS = Way(), Way(True), Way(False, True), Way(True, True)


@dataclass
class Evidence:
    total: int
    way: Way = field(default_factory=Way)
    attempts: list[Attempt] = field(default_factory=list)
    failure: Attempt | None = None  # on the smallest maze that shows a cause
    cause: Outcome | None = None  # of that failure, from watching it again
    unexplained: Attempt | None = None  # one that met a limit, and may be only slow or deep
    recursion: str | None = None  # the function, if the search was seen to recurse

    @property
    def passes(self) -> list[Attempt]:
        return [each for each in self.attempts if each.passed]


class Examiner:
    def __init__(self, files: dict[str, str], mazes: dict[str, Maze]) -> None:
        self.files, self.mazes = files, mazes
        self.evidence = Evidence(len(mazes))

    def examine(self) -> Running[Evidence]:
        evidence = self.evidence
        yield from self._choose_way()
        yield from self._try_all()
        failures = [each for each in evidence.attempts if not each.passed]
        yield from self._diagnose(failures)
        yield from self._explain_limits(failures)
        passes = evidence.passes
        if passes:
            long = (each for each in passes if (each.verdict.length or 0) >= LONG_ENOUGH)
            chosen = next(long, max(passes, key=lambda each: each.verdict.length or 0))
            yield from self._watch(chosen.maze, chosen.verdict.length or 0)
        return evidence

    def _program(self, maze: Maze, way: Way, is_watched: bool) -> Program:
        program = program_for(self.files, way.text(maze), maze, way.arguments, way.typed)
        return program._replace(is_watched=is_watched)

    def _try(self, name: str, way: Way) -> Running[Attempt]:
        maze = self.mazes[name]
        stream = yield self._program(maze, way, False)
        tried = attempt(name, maze, stream[-1])
        if not tried.passed and (waiting := until_it_waits(stream)):
            return attempt(name, maze, waiting[-1])
        return tried

    def _choose_way(self) -> Running[None]:
        """The assignment's, unless another gets more out of the program on an easy maze."""
        easy = list(self.mazes)[:2][-1]
        tried: dict[Way, Attempt] = {}
        for way in WAYS:
            tried[way] = latest = yield from self._try(easy, way)
            if latest.passed or latest.ending["kind"] in ("compile", "unbuilt", "timeout"):
                break
        self.evidence.way = max(
            tried, key=lambda way: (tried[way].passed, bool(tried[way].ending.get("read")))
        )

    def _try_all(self) -> Running[None]:
        attempts = self.evidence.attempts
        for name in self.mazes:
            attempts.append((yield from self._try(name, self.evidence.way)))
            is_hopeless = all(each.ending["kind"] == "timeout" for each in attempts)
            if is_hopeless and len(attempts) == MOST_TIMEOUTS:
                return
            if attempts[-1].ending["kind"] in ("compile", "unbuilt"):
                return

    def _watch(self, maze: Maze, length: int = 2 * LONG_ENOUGH) -> Running[Outcome]:
        """A recursion that only prints the rows is not half as deep as the path is long."""
        stream = yield self._program(maze, self.evidence.way, True)
        outcome = judge_run(maze, stream)
        function, _, depth = stream[-1].get("recursion") or outcome.replay.recursion()
        if function and (len(outcome.replay.search) > 1 or depth > max(1, length / 2)):
            self.evidence.recursion = function
        return outcome

    def _diagnose(self, failures: list[Attempt]) -> Running[None]:
        """A tiny maze may show too little of a search, and then the next names the cause."""
        for each in failures[:MOST_DIAGNOSED]:
            cause = yield from self._watch(each.maze)
            is_named = bool(cause.finding and cause.finding.kind != "seen")
            if is_named or not self.evidence.failure:
                self.evidence.failure, self.evidence.cause = each, cause
            if is_named or each.ending["kind"] != "done":
                return

    def _explain_limits(self, failures: list[Attempt]) -> Running[None]:
        """A run that met a limit is the program's fault only if watching it shows that it is."""
        for kind in CUT_SHORT:
            first = next((each for each in failures if each.ending["kind"] == kind), None)
            if not first:
                continue
            cause = self.evidence.cause
            if first is not self.evidence.failure:
                cause = yield from self._watch(first.maze)
            if not (cause and cause.verdict == "wrong"):
                self.evidence.unexplained = first
                return
