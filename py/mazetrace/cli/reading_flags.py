"""The flags that overrule how a maze is read, and how to tell the user about them."""

import argparse
import re
import shlex
from typing import Any

from ..errors import MazeError
from ..maze import Maze, Position
from ..reading import read

KEYWORDS = "wall", "start", "finish", "maze", "weights", "plain"


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    flags = parser.add_argument_group("how to read the maze")
    flags.add_argument("--wall", metavar="CHARS", help="the wall symbols; all others are floor")
    flags.add_argument("--start", metavar="R,C", type=_position, help="row and column, from 0")
    flags.add_argument("--finish", metavar="R,C", type=_position, help="row and column, from 0")
    flags.add_argument("--maze", metavar="N", type=int, help="which maze, if there are several")
    flags.add_argument("--weights", action="store_true", help="digits are the cost of a cell")
    flags.add_argument("--plain", action="store_true", help="every character is one cell")


def read_as_told(text: str, arguments: argparse.Namespace) -> Maze:
    return read(text, **{keyword: getattr(arguments, keyword) for keyword in KEYWORDS})


def explain(error: MazeError) -> str:
    """The message, then the flags for each way to settle it."""
    ways = (
        f"  {' '.join(_flag(*choice) for choice in option.choices.items() if choice[1])}"
        f"   {option.label}"
        for option in error.options
    )
    return "\n".join([str(error), *ways])


def _flag(name: str, value: Any) -> str:
    if value is True:
        return f"--{name}"
    text = "{},{}".format(*value) if isinstance(value, tuple) else str(value)
    return f"--{name}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def _position(text: str) -> Position:
    if not (match := re.fullmatch(r"\s*\(?(\d{1,9})[,\s]+(\d{1,9})\)?\s*", text)):
        raise argparse.ArgumentTypeError(f"“{text}” is not a row and a column, such as 1,1")
    return int(match[1]), int(match[2])
