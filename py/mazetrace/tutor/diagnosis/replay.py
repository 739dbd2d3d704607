"""The steps of a run as a trace, with the columns that only a student's run has."""

from array import array

from mazetrace.assignment.judge.declared import TERMINAL_CODE
from mazetrace.mazes import trace as kind
from mazetrace.mazes.maze import Maze, Position
from mazetrace.mazes.reading import read
from mazetrace.mazes.trace import Trace
from mazetrace.runners import contract
from mazetrace.runners.contract import LINES_PER_FILE, Called, Printed, Returned, Visit

from .calls import SAMPLE, Call, Mark, Step, find_calls, place_calls

CALLS_AND_LINES = {int, Called, Returned}


class Replay:
    def __init__(
        self, maze: Maze | None, steps: list[Step], calls: list[Call] | None, files: list[str]
    ) -> None:
        """Pass `calls` if their cells are already known. With no maze, they are given none."""
        self.maze, self.files = maze or read("SF"), files
        steps, self.variables = _without_locals(steps)
        self.calls = find_calls(steps) if calls is None else calls
        self.column_first = place_calls(maze, self.calls) if maze and calls is None else False
        self.search = [call for call in self.calls if call.at]
        self.search_begins = self.search[0].step if self.search else len(steps)
        self.steps = steps
        self.trace = Trace(self.maze)
        self.trace.events += array("I", [kind.NOTE]) * len(steps)
        self.lines = _lines_of(steps)
        self.glyphs = array("H", bytes(2 * len(steps)))
        self.labels: dict[int, str] = {}  # by index of event, for calls and returns
        self.printed: list[tuple[int, str]] = []
        self.marks: dict[Position, tuple[int, str]] = {}  # the last write to each cell, and when
        self.remembered: set[Position] = set()
        self.faults: dict[int, contract.BadIndex | contract.NoReturn] = {}  # by step
        self._record_calls()
        self._record_effects()

    def cell(self, at: Position | None) -> int:
        """Cells just off the grid land on its padding; 0 stands for no cell."""
        if at and -1 <= at[0] <= self.maze.rows and -1 <= at[1] <= self.maze.cols:
            return self.maze.cell(at[0], at[1])
        return 0

    def running_at(self, step: int) -> Call | None:
        """The innermost call of the search."""
        return next((call for call in reversed(self.search) if call.is_running(step)), None)

    def marked_at(self, at: Position) -> int:
        """The step of the last mark on a cell, or else the end."""
        return self.marks[at][0] if at in self.marks else len(self.steps)

    def line_at(self, step: int) -> int:
        return self.lines[step - 1] if step else 0

    def sentence(self, step: int) -> str:
        if not step:
            return "Nothing has run yet."
        seen, line = self.steps[step - 1], self.line_at(step)
        where = "L" + described(line, self.files)[1:] if line else "A line"
        match seen:
            case Called():
                return f"{self.labels[step - 1]} is called."
            case Returned():
                return f"{where}: {self.labels.get(step - 1, '')}.".replace("→ raised", "raised")
            case Printed(text):
                return f"{where} prints “{TERMINAL_CODE.sub('', text).strip()[:80]}”."
            case contract.BadIndex():
                return f"{where} uses an index that is out of bounds."
            case contract.NoReturn():
                return f"{where} is reached with no return."
            case Mark(row, col, symbol):
                return f"{where} writes {'a space' if symbol == ' ' else symbol} at {(row, col)}."
            case Visit():
                return f"{where} {'remembers' if seen.is_added else 'forgets'} {self._place(seen)}."
        return f"{where} is about to run."

    def _place(self, visit: Visit) -> Position:
        return (visit.second, visit.first) if self._is_turned else (visit.first, visit.second)

    def _record_calls(self) -> None:
        events, labels = self.trace.events, self.labels
        for call in self.calls:
            cell, label = self.cell(call.at), f"{call.title}({call.text})"
            events[call.step - 1] = (kind.CALL if call.entered else kind.PROBE) | cell
            labels[call.step - 1] = label
            if call.return_step:
                ended = kind.FOUND if call.truth else kind.DEAD_END
                events[call.return_step - 1] = (ended if call.entered else kind.RETURN) | cell
                labels[call.return_step - 1] = f"{label} → {call.result}"

    def _record_effects(self) -> None:
        numbered = enumerate(self.steps)
        effects = [(index, seen) for index, seen in numbered if type(seen) not in CALLS_AND_LINES]
        self._is_turned = self._fits_turned([seen for _, seen in effects if type(seen) is Visit])
        events, blank = self.trace.events, self.maze.symbols()
        for index, seen in effects:
            if type(seen) is Mark:
                at, symbol = (seen.row, seen.col), ord(seen.symbol)
                cell = self.cell(at)
                self.marks[at] = index + 1, seen.symbol
                self.glyphs[index] = 0 if symbol == blank[cell] else min(symbol, 0xFFFD)
                events[index] = kind.WRITE | cell
            elif type(seen) is Visit:
                self.remembered.add(at := self._place(seen))
                shown = kind.REMEMBER if seen.is_added else kind.UNREMEMBER
                # In a recursion the calls already colour the cells.
                events[index] = (kind.NOTE if len(self.search) > 1 else shown) | self.cell(at)
            elif type(seen) is Printed:
                self.printed.append((index + 1, TERMINAL_CODE.sub("", seen.text)))
            elif isinstance(seen, contract.BadIndex | contract.NoReturn):
                self.faults[index + 1], self.lines[index] = seen, seen.line

    def _fits_turned(self, visits: list[Visit]) -> bool:
        """Whether its pairs have the column first."""
        pairs = [(seen.first, seen.second) for seen in visits[:SAMPLE]]
        as_given = sum(self.maze.grid[self.cell((a, b))] > 0 for a, b in pairs)
        turned = sum(self.maze.grid[self.cell((b, a))] > 0 for a, b in pairs)
        return (turned, self.column_first) > (as_given, False)


def _lines_of(steps: list[Step]) -> "array[int]":
    """The line that is running at each step. A return still belongs to the call that it ends."""
    lines, callers, line = [], [], 0
    for seen in steps:
        if type(seen) is int:
            line = seen
        elif type(seen) is Called:
            callers.append(line)
            line = seen.line
        elif type(seen) is Returned and callers:
            lines.append(line)
            line = callers.pop()
            continue
        lines.append(line)
    return array("I", lines)


def described(line: int, files: list[str]) -> str:
    file, within = divmod(line, LINES_PER_FILE)
    return f"line {within} of {files[file]}" if len(files) > 1 else f"line {line}"


def _without_locals(observed: list[Step]) -> tuple[list[Step], dict[int, str]]:
    """They are not steps. Each goes with the line that follows it."""
    steps, variables = list[Step](), {}
    for seen in observed:
        if type(seen) is contract.Locals:
            variables[len(steps) + 1] = seen.text
        else:
            steps.append(seen)
    return steps, variables
