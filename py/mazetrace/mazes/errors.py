"""This module has the one type of error that bad input raises."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Option(NamedTuple):
    """This is one way to settle a question: a button on the page, or flags on the command line."""

    label: str
    choices: dict[str, Any]  # the keyword arguments that settle it, such as {"wall": "#"}


class MazeError(ValueError):
    """This says that input cannot be used. `line` and `column` count from 1, as editors do."""

    def __init__(
        self,
        message: str,
        line: int | None = None,
        column: int | None = None,
        options: Sequence[Option] = (),
    ) -> None:
        place = f"Line {line}, column {column}: " if column else f"Line {line}: " if line else ""
        super().__init__(place + message)
        self.line = line
        self.column = column
        self.options = tuple(options)
