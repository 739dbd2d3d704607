"""This module holds what the user has said about how to read a text."""

from collections.abc import Mapping, Sized
from numbers import Integral
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import MAX_SIDE, Position

ROLES = "wall", "floor", "start", "finish"
FORMS = {
    "single": "Each character is a cell",
    "spaced": "Spaces separate the cells",
    "double": "Cells are two characters wide",
}
EDGES = {
    "floor": "Blank edges are floor",
    "indent": "Blanks on the left are an indent",
    "padding": "Blanks on the right are padding",
    "trim": "Blank edges are not in the maze",
}


class Choices(NamedTuple):
    """These are the user's settings for the maze reader: the keyword arguments of `read`."""

    wall: str | None
    start: Position | None
    finish: Position | None
    maze: int | None
    weights: bool
    plain: bool
    roles: Mapping[str, str]
    form: str | None
    edges: str | None
    lines: tuple[int, int] | None
    indent: int | None  # blanks that the first row lost

    @property
    def names_walls(self) -> bool:
        """Says whether the user has named the walls, or has given any symbol any role."""
        return self.wall is not None or bool(self.roles)

    def symbols(self, role: str) -> set[str]:
        """Returns the symbols to which the user gave this role, such as "wall" or "start"."""
        return {symbol for symbol, given in self.roles.items() if given == role}

    def validate(self) -> None:
        """Raises MazeError for a malformed setting, as anyone may have typed one in a link.

        `start`, `finish` and `lines` must be pairs of whole numbers, `indent` must be from 0 to
        MAX_SIDE, and `form` and `edges` must be among the names in FORMS and EDGES.
        """
        for name, pair in ("start", self.start), ("finish", self.finish), ("lines", self.lines):
            is_pair = isinstance(pair, Sized) and len(pair) == 2
            if pair is not None and not (is_pair and all(isinstance(n, Integral) for n in pair)):
                raise MazeError(f"{name} must be two whole numbers, such as [1, 1].")
        if not 0 <= (self.indent or 0) <= MAX_SIDE:
            raise MazeError(f"The indent must be from 0 to {MAX_SIDE:,} blanks.")
        for name, value, allowed in ("form", self.form, FORMS), ("edges", self.edges, EDGES):
            if value and value not in allowed:
                raise MazeError(f"“{value}” is not a choice of {name}: {', '.join(allowed)}.")
