"""This module holds one reading in the making. Each stage fills in a part of it."""

from collections.abc import Callable
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError, Option
from mazetrace.mazes.maze import Position

from .blocks import Block
from .choices import Choices
from .grid import SymbolGrid

Place = tuple[int | None, int | None]  # a line and a column


class Misfit(MazeError):
    """This error rules out one way to parse the text. It is reported only if all are ruled out."""


class End(NamedTuple):
    """This is a start or a finish, and how it was found. A finish may have several cells."""

    cells: list[Position]
    how: str  # words for the summary, such as "S" or "the gap at (0, 1)"
    symbols: frozenset[str] = frozenset()  # the symbols that mark it
    guessed: str = ""  # what it was taken to be, if the text does not say


class OpenChoice(NamedTuple):
    """This is a guess that the reader made, with the question to ask the user about it."""

    question: str
    answer: Option
    place: Place = (None, None)


class Draft(NamedTuple):
    """This is one way to read a maze's text, as far as the stages have worked it out."""

    block: Block
    choices: Choices
    remarks: tuple[str, ...]  # phrases for the summary, such as "line 1 is the size"
    first_of: int = 0  # how many mazes the text holds, if this is the first of several
    form: str = "single"  # how wide a cell is, as a key of FORMS
    has_size_line: bool = False
    grid: SymbolGrid = SymbolGrid([], [])
    walls: frozenset[str] = frozenset()
    reason: str = ""  # why these are the walls
    other_walls: str = ""  # what they might well be instead
    start: End | None = None
    finish: End | None = None
    guesses: tuple[OpenChoice, ...] = ()
    last_resort: bool = False  # worth a question only if it has a route and the others have none

    def guessing(self, question: str, answer: Option, place: Place = (None, None)) -> "Draft":
        """Returns a copy of this parse that records one more guess.

        `question` is what to ask the user about it, `answer` is what was assumed, and `place` is
        the line and the column that it concerns.
        """
        return self._replace(guesses=(*self.guesses, OpenChoice(question, answer, place)))

    def noting(self, remark: str) -> "Draft":
        """Returns a copy of this parse with one more phrase for the summary that the user sees."""
        return self._replace(remarks=(*self.remarks, remark))


Stage = Callable[[Draft], list[Draft]]
