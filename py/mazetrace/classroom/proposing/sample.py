"""This module lists every assignment under which one sample maze could be written."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import permutations, product
from typing import Any, NamedTuple

from mazetrace.assignment.generated_suite import reachable
from mazetrace.assignment.inputs import LARGEST
from mazetrace.assignment.limits import broken_promise
from mazetrace.assignment.parsing import read_as, read_drawing
from mazetrace.assignment.table import Assignment, Symbols, as_assigned
from mazetrace.classroom.course.assignment_table import SMALLEST_INSIDE
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze, from_drawing
from mazetrace.mazes.solvers import search

MOST_ABOVE, MOST_BELOW, LONGEST = 6, 4, 50_000
ROOMY = 15  # rows and columns, proposed if a solution copes with them
START_AS_ARGUMENTS = "{start_row}", "{start_col}"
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


class Guess(NamedTuple):
    """This is an assignment under which the sample may be written, and the maze that it then is."""

    table: Assignment
    maze: Maze


def guesses_for(sample: str) -> list[Guess]:
    """Lists the ways to read a sample maze, each as an assignment and a maze, likeliest first.

    It raises MazeError if there are none, or if the sample is too long.
    """
    if len(sample) > LONGEST:
        raise MazeError(f"The sample is too large. A maze has up to {LARGEST} rows and columns.")
    lines = [line for line in sample.lstrip("\ufeff").splitlines() if line.strip()]
    tables = list(_possible_assignments(lines))
    guesses = [_strictest_guess(table, sample) for table in tables]
    guesses += [_with_start_as_arguments(table, sample) for table in tables]
    found = [guess for guess in guesses if guess]
    if not found:
        raise MazeError(UNREAD)
    return sorted(found, key=lambda guess: not search(guess.maze, "bfs").solved)


def _possible_assignments(lines: list[str]) -> Iterator[Assignment]:
    """Yields an assignment for each way to read the lines as a maze with numbers around it."""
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
    """Lists the ways to name `count` numbers beside a maze as its size, start and finish.

    An example is ("rows", "cols").
    """
    orders = (each for size, ends in product(SIZES, ENDS) for each in (size + ends, ends + size))
    return [names for names in dict.fromkeys(orders) if len(names) == count]


def _bodies(lines: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields each way to read the lines: "{walls}" or "{maze}", with keywords for an Assignment.

    "{walls}" is a list of coordinates. "{maze}" is a grid, and comes with its separator and
    symbols.
    """
    if all(re.fullmatch(r"\s*\d+\s+\d+\s*", line) for line in lines):
        yield "{walls}", {}
    for separator in SEPARATORS:
        rows = [line.strip().split(separator) if separator else [*line] for line in lines]
        if separator == " " and all(not line[1::2].strip() for line in lines):
            rows = [[*line.rstrip()[::2]] for line in lines]  # its floor may be blank too
        for symbols in _possible_symbols(Counter(cell for row in rows for cell in row)):
            yield "{maze}", {"separator": separator, "symbols": symbols}


def _possible_symbols(counts: Counter[str]) -> Iterator[Symbols]:
    """Yields each way to take a grid's two common symbols as wall and floor, and others as ends.

    It yields nothing unless there are at most two others, which each occur once.
    """
    commonest_first = [symbol for symbol, _ in counts.most_common()]
    common, rare = commonest_first[:2], commonest_first[2:]
    if len(common) < 2 or counts[common[1]] == 1:
        return
    if len(rare) > 2 or any(counts[each] > 1 for each in rare):
        return
    ends = dict.fromkeys(permutations([*sorted(rare, key=_rank_in(STARTS)), "", ""][:2]))
    for (wall, floor), end in product(permutations(sorted(common, key=_rank_in(WALLS))), ends):
        if wall.strip() and floor:
            yield Symbols(wall, floor, *end)


def _rank_in(likely: str) -> Callable[[str], int]:
    """Returns a sort key that puts symbols in the order of `likely`, and any others last."""
    return lambda symbol: (likely + symbol).index(symbol)


def _strictest_guess(table: Assignment, sample: str) -> Guess | None:
    """Reads the sample in an assignment's format, and adds the tightest rules that it obeys.

    Those are on its size, its outer wall and where its ends are. It returns that assignment with
    the maze, or None if the sample cannot be read so.
    """
    marks_its_ends = table.tells("start") and table.tells("finish")
    for border, ends in product((True, False), ("corners", "edges", "edge", "anywhere")):
        guess = table._replace(border=border, ends=ends)
        maze = read_as(guess, sample)
        if not maze and marks_its_ends:
            return None  # no other choice here would change how it reads
        if maze and (marks_its_ends or _has_room(maze, guess)) and _fits_assignment(maze, guess):
            return Guess(_with_size_of(maze, guess), maze)
    return None


def _with_start_as_arguments(table: Assignment, sample: str) -> Guess | None:
    """Returns a guess that the start is passed as arguments, if the sample marks only its finish.

    The start is put as far from the finish as it can be. For any other sample it returns None.
    """
    if table.tells("start") or not table.symbols.finish:
        return None
    drawn = read_drawing(table, sample)
    text = "\n".join(map("".join, drawn))
    if " " not in text or text.count("F") != 1:
        return None
    maze = from_drawing(text.replace(" ", "S", 1))
    nearest_first = reachable(maze, min(maze.finish_cells), maze.sides)
    maze = replace(maze, start_cell=nearest_first[-1])
    for border in True, False:
        guess = table._replace(border=border, arguments=START_AS_ARGUMENTS)
        if maze.start_cell not in maze.finish_cells and _fits_assignment(maze, guess):
            return Guess(_with_size_of(maze, guess), as_assigned(maze, guess))
    return None


def _fits_assignment(maze: Maze, table: Assignment) -> bool:
    """Says whether the maze has the assignment's border and ends, and is not too large."""
    # A phrase for no path lets the sample have none.
    return max(maze.rows, maze.cols) <= LARGEST and not broken_promise(
        maze, table._replace(size=(maze.rows, maze.cols), no_path=("none",))
    )


def _has_room(maze: Maze, table: Assignment) -> bool:
    """Says whether the maze is large enough for test mazes to be made in its size.

    It needs SMALLEST_INSIDE rows and columns, besides any outer wall.
    """
    return min(maze.rows, maze.cols) >= SMALLEST_INSIDE + 2 * table.is_walled


def _with_size_of(maze: Maze, table: Assignment) -> Assignment:
    """Returns the assignment with its mazes fixed at this maze's size.

    If this maze is too small for test mazes, it sets `largest` to at least ROOMY a side instead.
    """
    if _has_room(maze, table):
        return table._replace(size=(maze.rows, maze.cols))
    return table._replace(largest=(max(maze.rows, ROOMY), max(maze.cols, ROOMY)))
