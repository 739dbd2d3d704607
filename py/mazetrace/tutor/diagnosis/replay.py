"""This module turns the steps of a student's run into a trace that the page can play."""

from array import array

from mazetrace.mazes import trace as kind
from mazetrace.mazes.maze import Maze, Position
from mazetrace.mazes.reading import read
from mazetrace.mazes.trace import Trace
from mazetrace.runners import contract
from mazetrace.runners.contract import LINES_PER_FILE, Called, Printed, Returned, Visit
from mazetrace.views.wording import TERMINAL_CODE

from .calls import SAMPLE, Call, Mark, Step, find_calls, place_calls

CALLS_AND_LINES = {int, Called, Returned}


class Replay:
    """This is a run's trace, with its calls, and the line, label and output of each step."""

    def __init__(
        self, maze: Maze | None, steps: list[Step], calls: list[Call] | None, files: list[str]
    ) -> None:
        """Builds the trace of a run from its steps. `files` has the program's file names.

        With `calls` as None, it finds the calls and works out their cells. With `maze` as None they
        get no cells, and a stand-in maze is used.
        """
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
        """Returns a position's index in `maze.grid`, which has a ring of wall round the maze.

        It is 0 if the position is None, or lies beyond that ring.
        """
        if at and -1 <= at[0] <= self.maze.rows and -1 <= at[1] <= self.maze.cols:
            return self.maze.cell(at[0], at[1])
        return 0

    def running_at(self, step: int) -> Call | None:
        """Returns the innermost call of the search at that step, if there is one."""
        return next((call for call in reversed(self.search) if call.is_running(step)), None)

    def marked_at(self, at: Position) -> int:
        """Returns the step at which the program last wrote to a cell, or else its last step."""
        return self.marks[at][0] if at in self.marks else len(self.steps)

    def line_at(self, step: int) -> int:
        """Returns the number of the source line running at a step, from 1. Step 0 gives 0."""
        return self.lines[step - 1] if step else 0

    def sentence(self, step: int) -> str:
        """Returns a sentence on what the program does at that step, for the page to show."""
        if not step:
            return "Nothing has run yet."
        seen, line = self.steps[step - 1], self.line_at(step)
        where = "L" + line_in_words(line, self.files)[1:] if line else "A line"
        match seen:
            case Called():
                return f"{self.labels[step - 1]} is called."
            case Returned():
                return f"{where}: {self._return_in_words(step)}."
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

    def _return_in_words(self, step: int) -> str:
        """Returns a phrase that says which call returns at that step, and with what."""
        call = next((call for call in self.calls if call.return_step == step), None)
        if not call:
            return "a call returns"
        if call.result.startswith("raised"):
            return f"{call.title}({call.text}) {call.result}"
        if call.title == "main" and step == len(self.steps):
            return f"main returns {call.result}, and the program ends"
        return f"{call.title}({call.text}) returns {call.result}"

    def _place(self, visit: Visit) -> Position:
        """Returns as (row, col) a pair of numbers that the program stored, swapped if need be."""
        return (visit.second, visit.first) if self._is_turned else (visit.first, visit.second)

    def _record_calls(self) -> None:
        """Fills in the trace's event, and `labels`, for each call and each return."""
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
        """Fills in the trace's event for each step that writes to a cell or remembers one.

        It also fills `marks`, `glyphs`, `remembered`, `printed` and `faults`.
        """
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
                at = self._place(seen)
                self.remembered.add(at)
                shown = kind.REMEMBER if seen.is_added else kind.UNREMEMBER
                # In a recursion the calls already colour the cells.
                events[index] = (kind.NOTE if len(self.search) > 1 else shown) | self.cell(at)
            elif type(seen) is Printed:
                self.printed.append((index + 1, TERMINAL_CODE.sub("", seen.text)))
            elif isinstance(seen, contract.BadIndex | contract.NoReturn):
                self.faults[index + 1], self.lines[index] = seen, seen.line

    def _fits_turned(self, visits: list[Visit]) -> bool:
        """Guesses whether the cells that the program remembers are stored as (column, row)."""
        pairs = [(seen.first, seen.second) for seen in visits[:SAMPLE]]
        as_given = sum(self.maze.grid[self.cell((a, b))] > 0 for a, b in pairs)
        turned = sum(self.maze.grid[self.cell((b, a))] > 0 for a, b in pairs)
        return (turned, self.column_first) > (as_given, False)


def _lines_of(steps: list[Step]) -> "array[int]":
    """Lists the number of the source line that is running at each step of a run.

    A return belongs to the call that it ends.
    """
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


def line_in_words(line: int, files: list[str]) -> str:
    """Returns a phrase such as "line 7", with the file's name if the program has several.

    `line` is numbered through all of `files`, with LINES_PER_FILE numbers for each.
    """
    file, within = divmod(line, LINES_PER_FILE)
    return f"line {within} of {files[file]}" if len(files) > 1 else f"line {line}"


def _without_locals(observed: list[Step]) -> tuple[list[Step], dict[int, str]]:
    """Takes the snapshots of variables, the `Locals`, out of a run's steps.

    It returns the other steps, and each snapshot's text by the number, from 1, of the step after
    it.
    """
    steps, variables = list[Step](), {}
    for seen in observed:
        if type(seen) is contract.Locals:
            variables[len(steps) + 1] = seen.text
        else:
            steps.append(seen)
    return steps, variables
