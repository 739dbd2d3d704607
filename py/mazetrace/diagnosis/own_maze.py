"""Rebuilds the maze that a program holds itself. The evidence is where its search went."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from ..errors import MazeError
from ..maze import Maze, Position
from ..reading import read
from .calls import Call

Table = list[list[Any]]
FINISHES = "FEGfeg$9D"


class Found(NamedTuple):
    maze: Maze
    table: Table
    is_sure: bool


def own_maze(tables: list[Table], search: list[Call]) -> Found | None:
    """The newest table that the search's moves agree with."""
    for table in reversed(tables):
        rows = [row[:-1] if row[-1:] == ["\n"] else row for row in table if row]
        cells = {(r, c): _symbol(v) for r, row in enumerate(rows) for c, v in enumerate(row)}
        if len(set(cells.values())) < 2:
            continue
        found = (
            [_from_search(cells, search, turn) for turn in (1, -1)] if search else [_read(cells)]
        )
        if best := max(filter(None, found), key=lambda each: each[1], default=None):
            return Found(best[0], table, best[1] > 0)
    return None


def wall_set_table(stream: list[Any], search: list[Call]) -> Table:
    """A set of pairs that the search never goes through, as a table."""
    went = [call.at for call in search if call.at and (call.children or call.truth)]
    sets = [seen[1] for seen in stream if type(seen) is list and seen[0] == "set"]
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
    cells: dict[Position, str], search: list[Call], turn: int
) -> tuple[Maze, int] | None:
    """With a score: 0 if the finish is only a guess, and more the fewer symbols were walked on."""
    places = {id(call): (call.at[::turn][0], call.at[::turn][1]) for call in search if call.at}
    start = places[id(search[0])]
    passed = {places[id(call)] for call in search if call.children} | {start}
    if not passed <= cells.keys():
        return None
    counts, walked = Counter(cells.values()), {cells[at] for at in passed}
    unwalked = [symbol for symbol, _ in counts.most_common() if symbol not in walked]
    walls = {symbol for symbol in unwalked if counts[symbol] > 1 and symbol not in " .F"}
    walls = walls or set(unwalked) & set("#10Xx")
    if not walls:
        return None
    floor = cells.keys() - {at for at in cells if cells[at] in walls} - {start}
    finish = next((at for at in _finishes(cells, search, places, turn) if at in floor), None)
    if not floor:
        return None
    try:
        text, wall, end = _text(cells), "".join(walls), finish or max(floor)
        maze = read(text, wall=wall, start=start, finish=end, plain=True, edges="floor")
    except MazeError:
        return None
    return maze, bool(finish) * (2 * len(walked ^ {*counts}) + 1 + (turn == 1))


def _finishes(
    cells: dict[Position, str], search: list[Call], places: dict[int, Position], turn: int
) -> Iterator[Position]:
    """The surest first: a call that succeeded by itself, a letter, a constant argument."""
    leaves = [call for call in search if not call.children]
    yield from (places[id(call)] for call in leaves if call.truth and search[0].truth)
    yield from (at for symbol in FINISHES for at in cells if cells[at] == symbol)
    numbers = search[0].numbers
    for first in range(len(numbers) - 1):
        pair = numbers[first : first + 2]
        if len(search) > 4 and all(call.numbers[first : first + 2] == pair for call in search):
            yield pair[::turn][0], pair[::turn][1]
    yield from (places[id(call)] for call in leaves if call.truth)
