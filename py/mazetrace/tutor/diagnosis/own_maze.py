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


class Found(NamedTuple):
    maze: Maze
    table: Table
    is_sure: bool


def own_maze(tables: list[Table], search: list[Call], stated: str) -> Found | None:
    """The newest table that the search's moves agree with. `stated` is its source and input."""
    for table in reversed(tables):
        rows = [row[:-1] if row[-1:] == ["\n"] else row for row in table if row]
        cells = {(r, c): _symbol(v) for r, row in enumerate(rows) for c, v in enumerate(row)}
        if len(set(cells.values())) < 2:
            continue
        turned = (_from_search(cells, search, turn, stated) for turn in (1, -1))
        found = turned if search else [_read(cells)]
        if best := max(filter(None, found), key=lambda each: each[1], default=None):
            return Found(best[0], table, best[1] > 0)
    return None


def wall_set_table(steps: list[Step], search: list[Call]) -> Table:
    """A set of pairs that the search never goes through, as a table."""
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
    return (str(int(value)) if isinstance(value, int) else str(value or " ")).strip()[:1] or " "


def _text(cells: dict[Position, str]) -> str:
    rows, cols = (max(part) + 1 for part in zip(*cells, strict=True))
    return "\n".join("".join(cells.get((r, c), " ") for c in range(cols)) for r in range(rows))


def _read(cells: dict[Position, str]) -> tuple[Maze, int] | None:
    try:
        return read(_text(cells), form="single", edges="floor"), 0
    except MazeError:
        return None


def _from_search(
    cells: dict[Position, str], search: list[Call], turn: int, stated: str
) -> tuple[Maze, int] | None:
    """With a score: 0 if the finish is only a guess, and more the fewer symbols were walked on."""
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
    stops = [at for at in leaves if _is_meant(at, start, cells, floor, stated)]
    finishes = _finishes(cells, search, stops, turn)
    finish = next((at for at in finishes if at in floor - {start}), None)
    try:
        text, end = _text(cells), finish or max(floor - {start})
        maze = read(text, wall="".join(walls), start=start, finish=end, plain=True, edges="floor")
    except MazeError:
        return None
    return maze, bool(finish) * (2 * len({*cells.values()} - walked) + 1 + (turn == 1))


def _walls(cells: dict[Position, str], walked: set[str]) -> set[str]:
    counts = Counter(symbol for symbol in cells.values() if symbol not in walked)
    common = {symbol for symbol in counts if counts[symbol] > 1 and symbol not in " .F"}
    return common or counts.keys() & set("#10Xx")


def _is_meant(
    at: Position, start: Position, cells: dict[Position, str], floor: set[Position], stated: str
) -> bool:
    """Whether more shows this to be the finish than that the search stopped, as a bug also does."""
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
    """The surest first: a call that succeeded by itself, a letter, a constant argument."""
    yield from stops if search[0].truth else ()
    yield from (at for symbol in FINISHES for at in cells if cells[at] == symbol)
    numbers = search[0].numbers
    for first in range(len(numbers) - 1):
        pair = numbers[first : first + 2]
        if len(search) > 4 and all(call.numbers[first : first + 2] == pair for call in search):
            yield pair[::turn][0], pair[::turn][1]
    yield from stops
