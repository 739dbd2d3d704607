"""Puts what a search found into words, from the gentlest hint to the edit itself."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mazetrace.runners.contract import LINES_PER_FILE, Called, Printed, Returned, Visit
from mazetrace.tutor.diagnosis.calls import Mark
from mazetrace.tutor.diagnosis.replay import Replay, described

from . import GIVEN, Explanation
from .changes import Change, as_diff, changes_between, line_before
from .search import Found

ANOTHER_COURSE = (
    "It solves your maze, which is not written as the assignment's are, so there is no hint. "
    "If your course sets another task, declare that first."
)


class Hint(NamedTuple):
    name: str  # one of course.toml's `hints`
    text: str
    diff: tuple[str, ...] = ()


class Proof:
    """Of an Explanation that has found something."""

    def __init__(self, explanation: Explanation) -> None:
        assert explanation.failure and explanation.fixed
        self.explanation, self.found = explanation, explanation.found
        self.failure, self.fixed = explanation.failure, explanation.fixed
        self.files, self.names = explanation.suite.files, [*explanation.suite.files]
        self.lines = [self._original_line(each) for each in self.found]
        places = [self._place(line) for line in self.lines]
        self.file, self.line = places[0]
        self.changes: list[Change] = changes_between(self.files, self.found[-1].files, places)
        self.diff = as_diff(self.changes, len(self.files) == 1)
        self.kind = self.found[0].candidate.kind
        outcome = self.failure.outcome
        self.effect = outcome.finding if self.kind.leads_to(outcome.cause) else None

    @property
    def cause(self) -> str:
        return self.effect.kind if self.effect else self.kind.name

    @property
    def fix(self) -> list[dict[str, Any]] | None:
        """Only an edit that passes the whole suite counts as one."""
        return [it._asdict() for it in self.changes] if self.explanation.is_on_the_suite else None

    @property
    def shown(self) -> str:
        """All that was proved. An edit that passes may not be the best one."""
        count = len(self.explanation.suite.mazes.keys() - {GIVEN})
        if GIVEN in self.explanation.suite.mazes and self.failure.name.endswith(GIVEN):
            passes = f"it solves {GIVEN} and {count} more of its size"
            return passes if self.fix else f"{passes}, though not the assignment's mazes"
        return f"it passes all {count} mazes"

    def first_wrong_step(self) -> int:
        """The first at which the failing run does something that the passing one does not.

        Calls tell most, as the marks that are seen depend on which copy of the grid is watched.
        """
        replay = self.failure.outcome.replay
        for kinds in (Called, Returned), (Mark, Visit), (Printed,):
            passing = _deeds(self.fixed.outcome.replay, kinds)
            for step, deed in _deeds(replay, kinds):
                if deed != next(passing, (0, None))[1]:
                    return step
        on_its_line = [at for at, line in enumerate(replay.lines, 1) if line == self.lines[0]]
        return on_its_line[-1] if on_its_line else len(replay.steps)

    def hints(self, last: str) -> list[Hint]:
        """As far as the one named `last`."""
        these = "these two changes" if self.found[1:] else "this change"
        hints = [
            Hint("maze", self._about_the_maze()),
            Hint("function", self._about_the_functions()),
            Hint("line", self.about_the_lines()),
            Hint("edit", f"With {these} {self.shown}.", tuple(self.diff)),
        ]
        names = ["none", *(hint.name for hint in hints)]
        return hints[: names.index(last)]

    def _about_the_maze(self) -> str:
        name, step = self.failure.name, self.first_wrong_step()
        where = GIVEN if name == GIVEN else f"“{name}”, the smallest maze that it fails,"
        edits = "two small changes" if self.found[1:] else "one small change"
        return f"On {where} it first goes wrong at step {step}. With {edits} {self.shown}."

    def _about_the_functions(self) -> str:
        scopes = (each.candidate.edit[0].node.scope for each in self.found)
        places = [
            f"in the function {it.name}" if it.name else "outside any function" for it in scopes
        ]
        return f"Look {', and '.join(dict.fromkeys(places))}."

    def about_the_lines(self) -> str:
        said = []
        for line, (candidate, warning, _) in zip(self.lines, self.found, strict=True):
            said.append(f"L{described(line, self.names)[1:]}: {candidate.kind.sentence}")
            said += [f"The compiler warns of it too: {warning}."] if warning else []
        if self.effect:
            said.append(f"In this run, {self.effect.what}")
        return " ".join(said)

    def _original_line(self, found: Found) -> int:
        file = found.candidate.edit[0].node.file
        line = found.candidate.line - file.lines_before
        return file.lines_before + line_before(self.files[file.name], file.text, line)

    def _place(self, line: int) -> tuple[str, int]:
        file, within = divmod(line, LINES_PER_FILE)
        return self.names[file], within


def what_was_seen(explanation: Explanation) -> str:
    """Of a search that found nothing."""
    if not (failure := explanation.failure):
        return f"It passes all {len(explanation.suite.mazes)} mazes, so there is no hint to give."
    if explanation.is_stopped:
        return "The search was stopped."
    if explanation.is_for_another_course:
        return ANOTHER_COURSE
    if failure.outcome.maze_used == "own" and failure.outcome.passed:
        return "It has a maze of its own, so no edit can be tested on others. Have it open a file."
    if not explanation.runs:
        return f"It stops on “{failure.name}” for a reason that no small edit is searched for."
    return f"It fails on “{failure.name}”. No small edit was found with which it passes."


def _deeds(replay: Replay, kinds: tuple[type, ...]) -> Iterator[tuple[int, object]]:
    """What a run did, without its lines and addresses, which any edit may change."""
    for step, seen in enumerate(replay.steps, 1):
        if not isinstance(seen, kinds):
            continue
        if isinstance(seen, Called):
            yield step, (seen.name.partition("#")[0], seen.numbers)
        elif isinstance(seen, Returned):
            yield step, (bool(seen.truth), seen.number)
        else:
            yield step, seen
