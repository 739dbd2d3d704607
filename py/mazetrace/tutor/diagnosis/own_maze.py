"""Rebuilds the maze that a program holds itself. The evidence is where its search went."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze, Position
from mazetrace.mazes.reading import read
from mazetrace.runners.contract import Pairs, Table

from .calls import Call, Step

FINISHES = "FEGfeg$9D"


class OwnMaze(NamedTuple):
    """This is a maze that a program holds itself, with the 2D array that it was made from.

    `is_sure` is False if its finish is only a guess, or if no search was seen.
    """

    maze: Maze
    table: Table
    is_sure: bool


def own_maze(tables: list[Table], search: list[Call], stated: str) -> OwnMaze | None:
    """Rebuilds the maze that a program holds itself, from its 2D arrays, or returns None.

    It takes the newest of `tables` in which the calls of `search` walk on some symbols and leave
    others as walls. With no search, it takes the newest that reads as a maze. `stated` is the
    program's code and input, in which the finish may be named.
    """
    for table in reversed(tables):
        rows = [row[:-1] if row[-1:] == ["\n"] else row for row in table if row]
        cells = {(r, c): _symbol(v) for r, row in enumerate(rows) for c, v in enumerate(row)}
        if len(set(cells.values())) < 2:
            continue
        turned = (_from_search(cells, search, turn, stated) for turn in (1, -1))
        found = turned if search else [_read(cells)]
        best = max(filter(None, found), key=lambda each: each[1], default=None)
        if best:
            return OwnMaze(best[0], table, best[1] > 0)
    return None


def wall_set_table(steps: list[Step], search: list[Call]) -> Table:
    """Returns a grid of "#" and " " for a program that holds its walls as a set of pairs.

    The walls are the newest such set that the search never goes through. It must have more than
    four pairs, and lie within 10,000 cells. With none, it returns [].
    """
    went = [call.at for call in search if call.at and (call.children or call.truth)]
    sets = [step.cells for step in steps if type(step) is Pairs]
    for cells, passed in product(reversed(sets), (set(went), {(b, a) for a, b in went})):
        walls = {(a, b) for a, b in cells}
        if len(walls) > 4 and passed and walls.isdisjoint(passed) and min(map(min, walls)) >= 0:
            rows, cols = (max(part) + 1 for part in zip(*walls, *passed, strict=True))
            if rows * cols <= 100 * 100:
                return [["#" if (r, c) in walls else " " for c in range(cols)] for r in range(rows)]
    return []


def _symbol(value: Any) -> str:
    """Returns the first character of a cell's value: "1" for True, and a space for a blank."""
    return (str(int(value)) if isinstance(value, int) else str(value or " ")).strip()[:1] or " "


def _text(cells: dict[Position, str]) -> str:
    """Returns a grid's symbols, which are given by position, as one text with a line per row."""
    rows, cols = (max(part) + 1 for part in zip(*cells, strict=True))
    return "\n".join("".join(cells.get((r, c), " ") for c in range(cols)) for r in range(rows))


def _read(cells: dict[Position, str]) -> tuple[Maze, int] | None:
    """Parses a grid's symbols as a maze, for a program in which no search was seen.

    It returns the maze with a score of 0, or None if the cells are no maze.
    """
    try:
        return read(_text(cells), form="single", edges="floor"), 0
    except MazeError:
        return None


def _from_search(
    cells: dict[Position, str], search: list[Call], turn: int, stated: str
) -> tuple[Maze, int] | None:
    """Returns a maze whose floor is what the search walked on, and its score, or else None.

    `turn` is 1 to take the search's positions as they are, or -1 to swap row and column. The score
    is 0 if the finish is only a guess, and higher the fewer symbols were walked on. `cells` has the
    symbols of the program's array, and `stated` is its code and input, which may name the finish.
    """
    places = [(call, (call.at[::turn][0], call.at[::turn][1])) for call in search if call.at]
    start = places[0][1]
    passed = {at for call, at in places if call.children} | {start}
    if not passed <= cells.keys():
        return None
    walked = {cells[at] for at in passed}
    walls = _walls(cells, walked)
    floor = {at for at in cells if cells[at] not in walls}
    if not walls or len(floor) < 2:
        return None
    leaves = (at for call, at in places if call.truth and not call.children)
    stops = [at for at in leaves if _is_meant_as_the_finish(at, start, cells, floor, stated)]
    finishes = _finishes(cells, search, stops, turn)
    finish = next((at for at in finishes if at in floor - {start}), None)
    try:
        text, end = _text(cells), finish or max(floor - {start})
        maze = read(text, wall="".join(walls), start=start, finish=end, plain=True, edges="floor")
    except MazeError:
        return None
    return maze, bool(finish) * (2 * len({*cells.values()} - walked) + 1 + (turn == 1))


def _walls(cells: dict[Position, str], walked: set[str]) -> set[str]:
    """Returns the symbols taken for walls: those that occur twice or more and are not `walked`.

    A space, a dot and F never count. With none, it takes any of #, 1, 0, X and x that occurs.
    `walked` has the symbols that the search stood on, which are never walls.
    """
    counts = Counter(symbol for symbol in cells.values() if symbol not in walked)
    common = {symbol for symbol in counts if counts[symbol] > 1 and symbol not in " .F"}
    return common or counts.keys() & set("#10Xx")


def _is_meant_as_the_finish(
    at: Position, start: Position, cells: dict[Position, str], floor: set[Position], stated: str
) -> bool:
    """Says whether the cell `at`, where a search stopped with success, looks meant as the finish.

    A bug may stop a search too. So the cell must be in `floor`, and be a gap in the border, or be a
    corner, or have a symbol that occurs at most twice, or be named by its numbers in `stated`, the
    program's code and input.
    """
    (row, col), (bottom, right) = at, max(cells)
    border = {(r, c) for r, c in cells if r in (0, bottom) or c in (0, right)}
    is_a_gap = at in border and len(border & floor) < len(border) / 3
    is_far_corner = at in (min(floor), max(floor), (bottom - start[0], right - start[1]))
    is_marked = list(cells.values()).count(cells.get(at, "")) <= 2
    is_named = re.search(rf"\b({row}\D{{1,40}}{col}|{col}\D{{1,40}}{row})\b", stated)
    return at in floor and bool(is_a_gap or is_far_corner or is_marked or is_named)


def _finishes(
    cells: dict[Position, str], search: list[Call], stops: list[Position], turn: int
) -> Iterator[Position]:
    """Yields cells that may be the finish, the likeliest first.

    They are `stops` if the search succeeded, cells with a letter such as F, a pair of arguments
    that never changes, and lastly `stops` anyway. A `turn` of -1 swaps that pair of arguments.
    `stops` has the cells at which a call succeeded without recursing.
    """
    yield from stops if search[0].truth else ()
    yield from (at for symbol in FINISHES for at in cells if cells[at] == symbol)
    numbers = search[0].numbers
    for first in range(len(numbers) - 1):
        pair = numbers[first : first + 2]
        if len(search) > 4 and all(call.numbers[first : first + 2] == pair for call in search):
            yield pair[::turn][0], pair[::turn][1]
    yield from stops
