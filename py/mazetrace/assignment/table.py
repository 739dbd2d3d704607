"""The [assignment] of course.toml. Its defaults are the handout's."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mazetrace.mazes.maze import Maze, Reading

from . import ANSWER_FILE, MAZE_FILE


class Symbols(NamedTuple):
    wall: str = "#"
    floor: str = " "
    start: str = "S"  # an end that is "" shows as floor
    finish: str = "F"


class Assignment(NamedTuple):
    """docs/assignments.md says what each key means."""

    largest: tuple[int, ...] = 49, 49
    size: tuple[int, ...] = ()
    square: bool = False
    border: bool = True
    ends: str = "anywhere"
    unsolvable: bool = False
    symbols: Symbols = Symbols()
    separator: str = ""
    text: str = "{maze}"
    count_from: int = 0
    file: str = MAZE_FILE
    arguments: tuple[str, ...] = ()
    typed: str = ""
    supplied: tuple[str, ...] = ()
    answer: str = "grid"
    answer_file: str = ANSWER_FILE
    mark: str = "X"
    moves: tuple[str, ...] = "U", "D", "L", "R"
    no_path: tuple[str, ...] = ()

    @property
    def is_declared(self) -> bool:
        """The handout leaves much unsaid, so its programs are judged by more lenient rules."""
        return self != HANDOUT

    @property
    def asks_for_a_path(self) -> bool:
        return self.answer in ("grid", "cells", "moves")

    def gives(self, field: str) -> bool:
        """Whether a field, such as "rows", reaches the program."""
        given = "".join([*self.arguments, self.typed])
        if self.file or "{text}" in given:
            given += self.text
        return f"{{{field}}}" in given

    def tells(self, end: str) -> bool:
        """Whether the program is told where the "start" or the "finish" is."""
        is_drawn = getattr(self.symbols, end) and self.gives("maze")
        return bool(is_drawn) or self.gives(f"{end}_row") or self.gives(f"{end}_col")

    @property
    def is_walled(self) -> bool:
        """An end that the program must find for itself is a gap in the wall."""
        is_told = self.tells("start") and self.tells("finish")
        return self.border or (self.ends in ("edge", "edges") and not is_told)

    @property
    def reading(self) -> Reading:
        roles = tuple((symbol, role) for role, symbol in self.symbols._asdict().items() if symbol)
        layout: dict[str, Any] = {
            "separator": self.separator,
            "has_size_line": self.text != "{maze}",
        }
        return Reading("Read as the assignment writes a maze", roles, **layout)

    def as_table(self) -> dict[str, Any]:
        """As course.toml has it."""
        table = {key: [*it] if type(it) is tuple else it for key, it in self._asdict().items()}
        del table["largest" if self.size else "size"]
        return table | {"symbols": self.symbols._asdict()}


HANDOUT = Assignment()


@dataclass(frozen=True)
class AssignedMaze(Maze):
    """A maze that is given to programs, and whose answers are judged, as a table declares."""

    assignment: Assignment = HANDOUT


def assigned(maze: Maze, assignment: Assignment) -> Maze:
    """The handout's mazes stay as they are."""
    return declared(maze, assignment) if assignment.is_declared else maze


def declared(maze: Maze, assignment: Assignment) -> AssignedMaze:
    grid, ends = bytes(map(bool, maze.grid)), (maze.start_cell, maze.finish_cells)  # no terrain
    return AssignedMaze(maze.rows, maze.cols, grid, *ends, False, assignment.reading, assignment)


def assignment_of(maze: Maze | None) -> Assignment:
    return maze.assignment if isinstance(maze, AssignedMaze) else HANDOUT
