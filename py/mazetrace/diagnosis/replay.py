"""A stream of observations as a trace, with the columns that only a student's run has."""

import re
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import trace as kind
from ..maze import Maze, Position
from ..runners.lines import described, file_of
from ..trace import Trace
from .calls import Call, find_calls, place_calls, recursive_names
from .finding import Finding

TERMINAL_CODE = re.compile(r"\x1b(\[[\d;?]*[A-Za-z]|c)")
FAULTS = {"index": "uses an index that is out of bounds", "no-return": "is reached with no return"}


class Fault(NamedTuple):
    step: int
    kind: str
    line: int
    details: dict[str, Any]


class Replay:
    """Step n follows the nth observation."""

    def __init__(
        self,
        maze: Maze,
        stream: list[Any],
        calls: list[Call] | None = None,
        files: Sequence[str] = (),
    ) -> None:
        """Pass `calls` if their cells are already known."""
        self.maze, self.files = maze, files
        stream, self.variables = _without_locals(stream)
        self.calls = find_calls(stream) if calls is None else calls
        self.column_first = calls is None and place_calls(maze, self.calls)
        self.search = [call for call in self.calls if call.at]
        self.stream = stream
        self.trace = Trace(maze)
        self.lines = array("I")
        self.glyphs = array("H", bytes(2 * len(stream)))
        self.labels: dict[int, str] = {}  # by index of event, for calls and returns
        self.printed: list[tuple[int, str]] = []
        self.marks: dict[Position, tuple[int, str]] = {}  # the last write to each cell, and when
        self.remembered: set[Position] = set()
        self.faults: list[Fault] = []
        self.search_begins = self.search[0].step if self.search else len(stream)
        self._record()

    def cell(self, at: Position | None) -> int:
        """Cells just off the grid land on its padding; 0 stands for no cell."""
        on_padded = at and -1 <= at[0] <= self.maze.rows and -1 <= at[1] <= self.maze.cols
        return self.maze.cell(*at) if at and on_padded else 0

    def recursion(self) -> tuple[str | None, int, int]:
        """The function that recurses, how often it was called, and how deep it went."""
        names = recursive_names(self.calls)
        name = next((call.name for call in self.search if call.name in names), None)
        name = name or next(iter(names), None)
        depths: list[int] = []
        for call in self.calls:
            depths.append((depths[call.caller] if call.caller >= 0 else 0) + (call.name == name))
        own = [call for call in self.calls if call.name == name]
        return own[0].title if own else None, len(own), max(depths, default=0)

    def running_at(self, step: int) -> Call | None:
        """The innermost call of the search."""
        return next((call for call in reversed(self.search) if call.is_running(step)), None)

    def placed(self, finding: Finding) -> Finding:
        return finding._replace(file=file_of(finding.line, self.files))

    def line_at(self, step: int) -> int:
        return self.lines[step - 1] if step else 0

    def sentence(self, step: int) -> str:
        if not step:
            return "Nothing has run yet."
        seen, line = self.stream[step - 1], self.line_at(step)
        where = "L" + described(line, file_of(line, self.files))[1:] if line else "A line"
        if type(seen) is int:
            return f"{where} is about to run."
        if seen[0] == "call":
            return f"{self.labels[step - 1]} is called."
        if seen[0] == "return":
            return f"{where}: {self.labels.get(step - 1, '')}.".replace("→ raised", "raised")
        if seen[0] == "print":
            return f"{where} prints “{TERMINAL_CODE.sub('', seen[1]).strip()[:80]}”."
        if seen[0] == "fault":
            return f"{where} {FAULTS[seen[1]]}."
        at = self._turned(seen[1], seen[2]) if seen[0] == "visit" else (seen[1], seen[2])
        if seen[0] == "write":
            return f"{where} writes {'a space' if seen[3] == ' ' else seen[3]} at {at}."
        return f"{where} {'remembers' if seen[3] else 'forgets'} {at}."

    def _turned(self, a: int, b: int) -> Position:
        return (b, a) if self._sets_column_first else (a, b)

    def _record(self) -> None:
        pairs = [
            (seen[1], seen[2]) for seen in self.stream if type(seen) is list and seen[0] == "visit"
        ]
        as_given, turned = (
            sum(self.maze.grid[self.cell(at)] > 0 for at in cells[:400])
            for cells in (pairs, [(b, a) for a, b in pairs])
        )
        self._sets_column_first = (turned, self.column_first) > (as_given, False)
        upcoming, active, lines = iter(self.calls), list[Call](), [0]
        blank, record = self.maze.symbols(), self.trace.record
        for index, seen in enumerate(self.stream):
            line = lines[-1]
            if type(seen) is int:
                line = lines[-1] = seen
                record(kind.NOTE)
            elif seen[0] == "call":
                active.append(call := next(upcoming))
                lines.append(line := seen[2])
                self.labels[index] = f"{call.title}({call.text})"
                record((kind.CALL if call.entered else kind.PROBE) | self.cell(call.at))
            elif seen[0] == "return" and active:
                call = active.pop()
                lines.pop()
                self.labels[index] = f"{call.title}({call.text}) → {seen[1]}"
                ended = (
                    (kind.FOUND if call.truth else kind.DEAD_END) if call.entered else kind.RETURN
                )
                record(ended | self.cell(call.at))
            elif seen[0] == "write":
                cell, symbol = self.cell((seen[1], seen[2])), min(ord(seen[3]), 0xFFFD)
                self.marks[seen[1], seen[2]] = index + 1, seen[3]
                self.glyphs[index] = 0 if symbol == blank[cell] else symbol
                record(kind.WRITE | cell)
            elif seen[0] == "visit":
                self.remembered.add(at := self._turned(seen[1], seen[2]))
                shown = kind.REMEMBER if seen[3] else kind.UNREMEMBER
                # In a recursion the calls already colour the cells.
                record((kind.NOTE if len(self.search) > 1 else shown) | self.cell(at))
            elif seen[0] == "fault":
                self.faults.append(Fault(index + 1, *seen[1:]))
                line = seen[2]
                record(kind.NOTE)
            else:
                if seen[0] == "print":
                    self.printed.append((index + 1, TERMINAL_CODE.sub("", seen[1])))
                record(kind.NOTE)
            self.lines.append(line)


def _without_locals(stream: list[Any]) -> tuple[list[Any], dict[int, str]]:
    """They are not steps. Each goes with the line that follows it."""
    steps, variables = list[Any](), {}
    for seen in stream:
        if type(seen) is list and seen[0] == "locals":
            variables[len(steps) + 1] = seen[1]
        else:
            steps.append(seen)
    return steps, variables
