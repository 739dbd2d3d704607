"""One reading in the making. Each stage fills in a part of it, in one or more ways."""

from collections.abc import Callable
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError, Option
from mazetrace.mazes.maze import Position

from .blocks import Block
from .choices import Choices
from .grid import Grid

Place = tuple[int | None, int | None]  # a line and a column


class Misfit(MazeError):
    """The text rules this reading out. It is reported only if no other reading stands."""


class End(NamedTuple):
    cells: list[Position]
    how: str
    symbols: frozenset[str] = frozenset()
    guessed: str = ""  # what it was taken to be, if the text does not say


class Guess(NamedTuple):
    """A choice that could have gone another way, and how to ask about it."""

    question: str
    answer: Option
    place: Place = (None, None)


class Draft(NamedTuple):
    block: Block
    choices: Choices
    remarks: tuple[str, ...]
    first_of: int = 0  # how many mazes the text holds, if this is the first of several
    form: str = "single"
    has_size_line: bool = False
    grid: Grid = Grid([], [])
    walls: frozenset[str] = frozenset()
    reason: str = ""  # why these are the walls
    other_walls: str = ""  # what they might well be instead
    start: End | None = None
    finish: End | None = None
    guesses: tuple[Guess, ...] = ()
    last_resort: bool = False  # worth a question only if it has a route and the others have none

    def guessing(self, question: str, answer: Option, place: Place = (None, None)) -> "Draft":
        return self._replace(guesses=(*self.guesses, Guess(question, answer, place)))

    def noting(self, remark: str) -> "Draft":
        return self._replace(remarks=(*self.remarks, remark))


Stage = Callable[[Draft], list[Draft]]
