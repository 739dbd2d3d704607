"""This module works out where each field is in a program's input, for a starter to read it."""

import re
from typing import Literal, NamedTuple

from mazetrace.assignment.table import Assignment
from mazetrace.assignment.writing import NUMBERS

BLOCK = re.compile(r"\{(maze|walls)\}")
TOKEN = re.compile(r"\{(\w+)\}|\d+")
LineOfFields = list[str]  # the field that each of its numbers is, or "" for one that means nothing


class InputPart(NamedTuple):
    """This is a file, an argument or the typed input, with the lines above and below its grid."""

    kind: Literal["argument", "typed", "file"]
    number: int  # of an argument
    above: list[LineOfFields]
    block: str  # "maze" for a drawn grid, "walls" for a list of walls, or "" for neither
    below: list[LineOfFields]


def input_parts(assignment: Assignment) -> list[InputPart]:
    """Lists the parts of a program's input that hold anything of the maze."""
    found = [_input_part("file", 0, assignment.text)] if assignment.file else []
    for number, argument in enumerate(assignment.arguments, 1):
        found.append(_input_part("argument", number, argument.replace("{text}", assignment.text)))
    found.append(_input_part("typed", 0, assignment.typed.replace("{text}", assignment.text)))
    return [each for each in found if each.block or any(map(any, each.above))]


def _input_part(
    kind: Literal["argument", "typed", "file"], number: int, template: str
) -> InputPart:
    """Describes one part of a program's input, from its template, such as "{rows} {maze}".

    The template is split into the lines above and below its {maze} or {walls}; with neither, all
    are above. `number` is an argument's place, from 1, and is 0 for the other kinds.
    """
    above, block, below, *_ = *BLOCK.split(template, 1), "", ""
    return InputPart(kind, number, _lines(above), block, _lines(below))


def _lines(template: str) -> list[LineOfFields]:
    """Lists, for each line of a template that is not blank, the names of the numbers on it.

    "{rows} {cols} 0" gives ["rows", "cols", ""]: a fixed number, or any other field, has no name.
    """
    lines = [line for line in template.split("\n") if line.strip()]
    return [[it if it in NUMBERS else "" for it in TOKEN.findall(line)] for line in lines]


def how_found(assignment: Assignment, end: str) -> Literal["numbers", "symbol", "corner", "gap"]:
    """Says how the starter code for students can find the maze's "start" or "finish".

    That is by its "symbol" in the grid, by "numbers" given for its row and column, in a "corner",
    or as a "gap" in the outer wall. The first that applies is returned.
    """
    if getattr(assignment.symbols, end) and assignment.gives("maze"):
        return "symbol"
    if assignment.gives(f"{end}_row") and assignment.gives(f"{end}_col"):
        return "numbers"
    return "corner" if assignment.ends == "corners" else "gap"


def blank_of(assignment: Assignment, mark: str) -> str:
    """Returns the symbol for cells off the path, if the answer shows only path and not path.

    It does if `mark`, the path's symbol, is the wall's or the floor's, and the result is then the
    other of those two. Otherwise it is "".
    """
    wall, floor, *_ = assignment.symbols
    return {wall: floor, floor: wall}.get(mark, "")
