"""Every table by which one sample maze could be written. Running a solution then settles it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from mazetrace.assignment.inputs import LARGEST
from mazetrace.assignment.limits import misfit
from mazetrace.assignment.parsing import read_as
from mazetrace.assignment.table import Assignment, Symbols, declared
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search

MOST_ABOVE, MOST_BELOW, LONGEST = 6, 4, 50_000
SEPARATORS = "", " ", ",", ", ", "\t", ";"
NUMBER = re.compile(r"\d+")
WALLS, STARTS = "#█X*x+W@|=1B0", "SsAaPpMmRrOo+@2"  # the likeliest first
SIZES = ("rows", "cols"), ("cols", "rows"), ("rows",), ("cols",), ()
PAIRS = [(f"{end}_row", f"{end}_col") for end in ("start", "finish")]
ENDS = PAIRS[0] + PAIRS[1], PAIRS[0][::-1] + PAIRS[1][::-1], PAIRS[0], PAIRS[0][::-1], PAIRS[1], ()
UNREAD = (
    "The sample could not be read as one maze. It needs a grid of up to four symbols, or a list of "
    "walls, and any numbers must be its size or its ends. Fill in the form by hand instead."
)


def readings_of(sample: str) -> list[Maze]:
    """The likeliest first. Each maze carries its table, which has the sample's size."""
    if len(sample) > LONGEST:
        raise MazeError(f"The sample is too large. A maze has up to {LARGEST} rows and columns.")
    lines = [line for line in sample.lstrip("\ufeff").splitlines() if line.strip()]
    found = [maze for table in _tables(lines) for maze in _with_ends(table, sample)]
    if not found:
        raise MazeError(UNREAD)
    return sorted(found, key=lambda maze: not search(maze, "bfs").solved)


def _tables(lines: list[str]) -> Iterator[Assignment]:
    for above, below in product(range(MOST_ABOVE + 1), range(MOST_BELOW + 1)):
        head, body, foot = (
            lines[:above],
            lines[above : len(lines) - below],
            lines[len(lines) - below :],
        )
        around = (
            "".join(f"{line.strip()}\n" for line in head) + "\0" + "\n".join(map(str.strip, foot))
        )
        if len(body) < 3 or not all(map(NUMBER.search, head + foot)):
            continue
        for (block, layout), names in product(_bodies(body), _fields(len(NUMBER.findall(around)))):
            fields = iter(names)
            text = NUMBER.sub(lambda _: f"{{{next(fields)}}}", around)  # noqa: B023
            for first in (0, 1) if block == "{walls}" or "_" in text else (0,):
                yield Assignment(text=text.replace("\0", block), count_from=first, **layout)


def _fields(count: int) -> list[tuple[str, ...]]:
    orders = (each for size, ends in product(SIZES, ENDS) for each in (size + ends, ends + size))
    return [names for names in dict.fromkeys(orders) if len(names) == count]


def _bodies(lines: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    if all(re.fullmatch(r"\s*\d+\s+\d+\s*", line) for line in lines):
        yield "{walls}", {}
    for separator in SEPARATORS:
        rows = [line.strip().split(separator) if separator else [*line] for line in lines]
        if separator == " " and all(not line[1::2].strip() for line in lines):
            rows = [[*line.rstrip()[::2]] for line in lines]  # its floor may be blank too
        counts = Counter(cell for row in rows for cell in row)
        common, rare = [*dict(counts.most_common())][:2], [*dict(counts.most_common())][2:]
        if len(common) < 2 or len(rare) > 2 or any(counts[each] > 1 for each in rare):
            continue
        ends = dict.fromkeys(permutations([*sorted(rare, key=_rank_in(STARTS)), "", ""][:2]))
        for (wall, floor), end in product(permutations(sorted(common, key=_rank_in(WALLS))), ends):
            if wall.strip() and floor:
                yield "{maze}", {"separator": separator, "symbols": Symbols(wall, floor, *end)}


def _rank_in(likely: str) -> Any:
    return lambda symbol: (likely + symbol).index(symbol)


def _with_ends(table: Assignment, sample: str) -> Iterator[Maze]:
    """With the narrowest promises that the sample keeps."""
    table = table._replace(no_path=("",))  # the sample may have no path
    for border, ends in product((True, False), ("corners", "edges", "edge", "anywhere")):
        guess = table._replace(border=border, ends=ends)
        maze = read_as(guess, sample)
        if (
            maze
            and min(maze.rows, maze.cols) >= 3 + 2 * guess.is_walled
            and maze.rows <= LARGEST >= maze.cols
        ):
            guess = guess._replace(size=(maze.rows, maze.cols))
            if not misfit(declared(maze, guess)):
                yield declared(maze, guess._replace(no_path=()))
                return
        elif table.tells("start") and table.tells("finish"):
            return  # no other choice here would change how it reads
