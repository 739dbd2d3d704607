"""Puts what a search found into words, from the gentlest hint to the edit itself."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from mazetrace.runners.contract import LINES_PER_FILE, Called, Printed, Returned, Visit
from mazetrace.tutor.diagnosis.calls import Mark
from mazetrace.tutor.diagnosis.replay import Replay, line_in_words

from . import GIVEN, Explanation
from .changes import Change, as_diff, changes_between, line_before
from .search import FoundEdit

ANOTHER_COURSE = (
    "It solves your maze, which is not written as the assignment's are, so there is no hint. "
    "If your course sets another task, declare that first."
)


class Hint(NamedTuple):
    """This is one hint for a student, with the lines of a diff if it shows the edit."""

    name: str  # one of course.toml's `hints`
    text: str
    diff: tuple[str, ...] = ()


class Proof:
    """This puts a successful search for an edit into words, as hints and as a diff."""

    def __init__(self, explanation: Explanation) -> None:
        """Works out the changed lines and the diff, for a code edit that mends a program."""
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
        """Names the program's fault, such as "cycle" or "missing-mark".

        That is the fault seen in the failing run, if this kind of edit would explain it. Otherwise
        it is the name of the kind of edit.
        """
        return self.effect.kind if self.effect else self.kind.name

    @property
    def fix(self) -> list[dict[str, Any]] | None:
        """Lists the source lines that the mending edit changes, as dicts for a report.

        Each has "file", "line", "before" and "after". It is None if the edit passes only mazes like
        the user's, and not the assignment's test mazes.
        """
        return [it._asdict() for it in self.changes] if self.explanation.is_on_the_suite else None

    @property
    def what_was_proved(self) -> str:
        """Returns a phrase on how the mended program fared, such as "it passes all 12 mazes".

        If it was mended for the user's own maze, the phrase says so, and may add that it still
        fails the assignment's mazes.
        """
        count = len(self.explanation.suite.mazes.keys() - {GIVEN})
        if GIVEN in self.explanation.suite.mazes and self.failure.name.endswith(GIVEN):
            passes = f"it solves {GIVEN} and {count} more of its size"
            return passes if self.fix else f"{passes}, though not the assignment's mazes"
        return f"it passes all {count} mazes"

    def first_wrong_step(self) -> int:
        """Returns the first step at which the failing run differs from the mended one.

        It compares calls, then marks, then printing. If none differs, it returns the last step on
        the edited line, or else the last of all.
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
        """Lists the hints from the gentlest, as far as the one named `last`.

        The names are "maze", "function", "line" and "edit", in that order. "none" gives no hints.
        """
        these = "these two changes" if self.found[1:] else "this change"
        hints = [
            Hint("maze", self._about_the_maze()),
            Hint("function", self._about_the_functions()),
            Hint("line", self.about_the_lines()),
            Hint("edit", f"With {these} {self.what_was_proved}.", tuple(self.diff)),
        ]
        names = ["none", *(hint.name for hint in hints)]
        return hints[: names.index(last)]

    def _about_the_maze(self) -> str:
        """Returns the gentlest hint: the maze that fails, the step, and how many edits mend it."""
        name, step = self.failure.name, self.first_wrong_step()
        where = GIVEN if name == GIVEN else f"“{name}”, the smallest maze that it fails,"
        edits = "two small changes" if self.found[1:] else "one small change"
        return (
            f"On {where} it first goes wrong at step {step}. With {edits} {self.what_was_proved}."
        )

    def _about_the_functions(self) -> str:
        """Returns the hint that tells the student in which function or functions to look."""
        scopes = (each.candidate.edit[0].node.scope for each in self.found)
        places = [
            f"in the function {it.name}" if it.name else "outside any function" for it in scopes
        ]
        return f"Look {', and '.join(dict.fromkeys(places))}."

    def about_the_lines(self) -> str:
        """Returns the hint that names each source line to be edited, and what is wrong there.

        It adds any warning of the compiler's about the line, and what the mistake did to the run.
        """
        said = []
        for line, (candidate, warning, _) in zip(self.lines, self.found, strict=True):
            said.append(f"L{line_in_words(line, self.names)[1:]}: {candidate.kind.sentence}")
            said += [f"The compiler warns of it too: {warning}."] if warning else []
        if self.effect:
            said.append(f"In this run, {self.effect.what}")
        return " ".join(said)

    def _original_line(self, found: FoundEdit) -> int:
        """Returns the number that an edit's line has in the student's own text.

        A second edit is found in text that the first has changed. Lines are numbered through all
        the files.
        """
        file = found.candidate.edit[0].node.file
        line = found.candidate.line - file.lines_before
        return file.lines_before + line_before(self.files[file.name], file.text, line)

    def _place(self, line: int) -> tuple[str, int]:
        """Unpacks `file's index * LINES_PER_FILE + line` into the file's name and the line."""
        file, within = divmod(line, LINES_PER_FILE)
        return self.names[file], within


def why_no_hint(explanation: Explanation) -> str:
    """Returns a sentence that tells the student why the search for a code edit gave no hint."""
    failure = explanation.failure
    if not failure:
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
    """Yields the number of each step of those kinds in a run, with a summary of what it did.

    The summary leaves out lines and addresses, so that runs before and after an edit can be
    compared.
    """
    for step, seen in enumerate(replay.steps, 1):
        if not isinstance(seen, kinds):
            continue
        if isinstance(seen, Called):
            yield step, (seen.name.partition("#")[0], seen.numbers)
        elif isinstance(seen, Returned):
            yield step, (bool(seen.truth), seen.number)
        else:
            yield step, seen
