"""Puts edits in order: those that the compiler warned of, and then the nearest to the fault."""

from typing import NamedTuple

from mazetrace.tutor.diagnosis.outcome import Outcome

from .edits import Edit, applied
from .kinds import Kind, edits_of, repeated
from .source import Source
from .syntax import Node

MOST_IN_A_ROUND = 700


class Candidate(NamedTuple):
    kind: Kind
    edit: Edit
    is_repeated: bool = False  # each of its splices is a whole edit

    @property
    def line(self) -> int:
        return self.edit[0].line


class Ranking:
    def __init__(self, source: Source, failure: Outcome, warnings: dict[int, str]) -> None:
        self.source, self.warnings = source, warnings
        lines, run = failure.replay.lines, failure.run
        step = failure.finding.step if failure.finding else len(lines)
        nearest_first = dict.fromkeys([*reversed(lines[:step]), *lines[step:]])
        self.distances = {line: at for at, line in enumerate(nearest_first)}
        self.saw_every_line = run.program.watch == "lines" and not run.ending.is_full
        self.proposed: set[tuple[tuple[str, str], ...]] = set()

    def candidates(self, kinds: list[Kind]) -> list[Candidate]:
        """None gives the same text as one before it."""
        found, new = [], []
        for kind in kinds:
            edits = edits_of(kind, self.source)
            found += [Candidate(kind, edit) for edit in edits]
            found += [Candidate(kind, edit, True) for edit in repeated(edits)]
        for candidate in (it for it in found if self._could_matter(it.edit)):
            texts = tuple(sorted(applied(candidate.edit).items()))
            if texts not in self.proposed:
                self.proposed.add(texts)
                new.append(candidate)
        return sorted(new, key=self._rank)[:MOST_IN_A_ROUND]

    def _rank(self, candidate: Candidate) -> tuple[bool, bool, bool, int]:
        lines = candidate.line, *_lines_of(candidate.edit[0].node.statement)[:1]
        is_large = len(candidate.edit) > 2
        unrun = len(self.distances) // 2  # a declaration has no step
        distance = next((self.distances[it] for it in lines if it in self.distances), unrun)
        return candidate.is_repeated, candidate.line not in self.warnings, is_large, distance

    def _could_matter(self, edit: Edit) -> bool:
        """An edit to code that never ran on the failing maze cannot change what happens there."""
        for splice in edit:
            block = splice.node.around("block")
            if not (self.saw_every_line and block) or self.distances.keys() & _lines_of(block):
                return True
        return False


def _lines_of(node: Node) -> range:
    return range(node.file.line_at(node.start), node.file.line_at(node.end) + 1)
