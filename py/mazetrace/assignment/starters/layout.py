"""Where each field is in a program's input, line by line, for a starter to read it."""

import re
from typing import Literal, NamedTuple

from mazetrace.assignment.table import Assignment
from mazetrace.assignment.writing import NUMBERS

BLOCK = re.compile(r"\{(maze|walls)\}")
TOKEN = re.compile(r"\{(\w+)\}|\d+")
Line = list[str]  # the field that each of its numbers is, or "" for one that means nothing


class Source(NamedTuple):
    kind: Literal["argument", "typed", "file"]
    number: int  # of an argument
    above: list[Line]
    block: str  # "maze", "walls" or ""
    below: list[Line]


def sources(assignment: Assignment) -> list[Source]:
    """Those that hold anything of the maze."""
    found = [_source("file", 0, assignment.text)] if assignment.file else []
    for number, argument in enumerate(assignment.arguments, 1):
        found.append(_source("argument", number, argument.replace("{text}", assignment.text)))
    found.append(_source("typed", 0, assignment.typed.replace("{text}", assignment.text)))
    return [each for each in found if each.block or any(map(any, each.above))]


def _source(kind: Literal["argument", "typed", "file"], number: int, template: str) -> Source:
    above, block, below, *_ = *BLOCK.split(template, 1), "", ""
    return Source(kind, number, _lines(above), block, _lines(below))


def _lines(template: str) -> list[Line]:
    lines = [line for line in template.split("\n") if line.strip()]
    return [[it if it in NUMBERS else "" for it in TOKEN.findall(line)] for line in lines]


def how_found(assignment: Assignment, end: str) -> Literal["numbers", "symbol", "corner", "gap"]:
    if getattr(assignment.symbols, end) and assignment.gives("maze"):
        return "symbol"
    if assignment.gives(f"{end}_row") and assignment.gives(f"{end}_col"):
        return "numbers"
    return "corner" if assignment.ends == "corners" else "gap"


def blank_of(assignment: Assignment, mark: str) -> str:
    """If the mark is one of the maze's own symbols, the answer shows only path and not path."""
    wall, floor, *_ = assignment.symbols
    return {wall: floor, floor: wall}.get(mark, "")
