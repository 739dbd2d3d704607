"""This module has the flags that overrule how a maze is read."""

import argparse
import re
import shlex
from collections.abc import Sequence
from typing import Any

from mazetrace.mazes.errors import MazeError, Option
from mazetrace.mazes.maze import Maze, Position
from mazetrace.mazes.reading import read
from mazetrace.mazes.reading.choices import EDGES, FORMS, ROLES, Choices

from .files import warn

KEYWORDS = [name for name in Choices._fields if name != "roles"]


def add_reading_flags(parser: argparse.ArgumentParser) -> None:
    """Adds the flags that say how to read a maze, such as --wall and --start, to the parser."""
    flags = parser.add_argument_group("how to read the maze")
    flags.add_argument("--wall", metavar="CHARS", help="the wall symbols; all others are floor")
    flags.add_argument("--start", metavar="R,C", type=_two_numbers, help="row and column, from 0")
    flags.add_argument("--finish", metavar="R,C", type=_two_numbers, help="row and column, from 0")
    flags.add_argument("--maze", metavar="N", type=int, help="which maze, if there are several")
    flags.add_argument("--weights", action="store_true", help="digits are the cost of a cell")
    flags.add_argument("--plain", action="store_true", help="every character is one cell")
    flags.add_argument("--form", choices=FORMS, help="how wide a cell of a picture is")
    flags.add_argument("--edges", choices=EDGES, help="what blanks at the edges are")
    flags.add_argument("--lines", metavar="FIRST,LAST", type=_two_numbers, help="read only these")
    flags.add_argument("--indent", metavar="N", type=int, help="blanks that the first row lost")
    flags.add_argument(
        "--role",
        metavar="SYMBOL=ROLE",
        type=_symbol_and_role,
        action="append",
        default=[],
        help=f"one of {', '.join(ROLES)}; may be repeated",
    )


def read_as_told(text: str, arguments: argparse.Namespace) -> Maze:
    """Reads a maze as flags such as --wall say, and warns of anything that had to be guessed."""
    keywords = {keyword: getattr(arguments, keyword) for keyword in KEYWORDS}
    maze = read(text, roles=dict(arguments.role), **keywords)
    notices = maze.reading.notices
    if notices:
        for line in _with_flags(
            " ".join(["This reading is a guess.", *notices]), maze.reading.others
        ).splitlines():
            warn(line)
    return maze


def explain(error: MazeError) -> str:
    """Returns an error's message, and under it the command-line flags for each way to settle it."""
    return _with_flags(str(error), error.options)


def _with_flags(message: str, options: Sequence[Option]) -> str:
    """Returns the message, and under it a line for each option, with its flags and its label."""
    lines = [message]
    for label, choices in options:
        lines.append(f"  {' '.join(_flag(*choice) for choice in choices.items())}   {label}")
    return "\n".join(lines)


def _flag(name: str, value: Any) -> str:
    """Returns the command-line flag, such as "--start 1,2", that sets one keyword of `read`."""
    if value is True:
        return f"--{name}"
    text = "{},{}".format(*value) if isinstance(value, tuple) else str(value)
    return f"--{name}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def _two_numbers(text: str) -> Position:
    """Reads a flag's value such as "1,2" or "(1, 2)". It raises ArgumentTypeError for another."""
    match = re.fullmatch(r"\s*\(?(\d{1,9})[,\s]+(\d{1,9})\)?\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"“{text}” is not two numbers, such as 1,1")
    return int(match[1]), int(match[2])


def _symbol_and_role(text: str) -> tuple[str, str]:
    """Reads a flag's value such as "A=start". It raises ArgumentTypeError for another."""
    if text[1:2] != "=" or text[2:] not in ROLES:
        raise argparse.ArgumentTypeError(f"“{text}” is not a symbol and a role, such as A=start")
    return text[0], text[2:]
