"""Stage 5: finds the start and the finishes."""

from itertools import groupby
from typing import NamedTuple

from ..errors import MazeError
from ..maze import Position
from .cells import Grid
from .choices import Choices
from .header import Header, header_ends
from .roles import spell

LIKELY_STARTS = "+oO^@I2☻☺🐭🐁🙂🟢🟩"
LIKELY_FINISHES = "xX*$.!⚑🏁🧀🎯🚪🔴🟥"
BORDERED = 0.6  # with this share of wall on the border, the rest are gaps in it


class End(NamedTuple):
    cells: list[Position]
    how: str
    symbols: frozenset[str] = frozenset()
    shaky: bool = False  # a corner that the maze gives no reason to choose


Ends = tuple[End | None, End | None]


def find_ends(
    grid: Grid, walls: set[str], floors: set[str], header: Header, choices: Choices, guess: bool
) -> Ends:
    """Tries each source in turn for whichever end is still missing."""
    start, finish = _marked(grid, walls, floors, choices)
    used = {symbol for end in (start, finish) if end for symbol in end.symbols}
    if start and len(start.cells) > 1 and not choices.start:
        message = f"This is a second start ({start.how}). A maze has only one."
        raise MazeError(message, *grid.place(start.cells[1]))
    if header.points and not ((start or choices.start) and (finish or choices.finish)):
        cells, order = header_ends(header, grid, walls)
        start = start or End(cells[:1], f"{cells[0]} given as {order}")
        finish = finish or (End(cells[1:], str(cells[1])) if cells[1:] else None)
    spare = [s for s in grid.counts if s not in walls | floors | used | choices.roles.keys()]
    start, finish = _lone(grid, spare, walls, start, finish)
    start = _placed(grid, walls, choices.start, "start", start)
    finish = _placed(grid, walls, choices.finish, "finish", finish)
    if guess and not (start and finish):
        start, finish = _gaps(grid, walls, start, finish)
    if guess and not (start and finish) and not grid.thin:
        start, finish = _corners(grid, walls, start, finish)
    return start, finish


def _end(grid: Grid, symbols: set[str]) -> End | None:
    present = symbols & grid.counts.keys()
    return End(grid.find(present), spell(present), frozenset(present)) if present else None


def _marked(grid: Grid, walls: set[str], floors: set[str], choices: Choices) -> Ends:
    free = grid.counts.keys() - walls - choices.roles.keys()

    def first(letters: str) -> set[str]:
        cases = ({letter, letter.lower()} & free - floors for letter in letters)
        return next(filter(None, cases), set())

    starts, finishes = first("S"), first("FEG")
    if not starts and first("P"):
        starts = first("P")
        if " " in floors:
            finishes = finishes or {"."} & free
    elif not (starts or finishes):
        pairs = [pair for pair in ("AB", "23") if first(pair[0]) and first(pair[1])]
        starts, finishes = (first(pairs[0][0]), first(pairs[0][1])) if pairs else (starts, finishes)
    elif not starts and finishes == first("E") and len(grid.find(first("X"))) == 1:
        starts, finishes = finishes, first("X")  # entrance and exit
    starts, finishes = choices.symbols("start") or starts, choices.symbols("finish") or finishes
    return _end(grid, starts), _end(grid, finishes)


def _lone(
    grid: Grid, spare: list[str], walls: set[str], start: End | None, finish: End | None
) -> Ends:
    """A symbol that occurs once, or on both openings."""
    lone = [symbol for symbol in spare if grid.counts[symbol] == 1]
    lone.sort(key=lambda s: ((s in LIKELY_FINISHES) - (s in LIKELY_STARTS), grid.flat.index(s)))
    missing = (not start) + (not finish)
    if len(lone) == 2 == missing:
        return _end(grid, {lone[0]}), _end(grid, {lone[1]})
    if len(lone) == 1 and missing:
        end = _end(grid, {lone[0]})
        comes_first = lone[0] == grid.flat.lstrip("".join(walls))[0]
        is_start = finish or (
            not start and (comes_first or lone[0] in LIKELY_STARTS.replace("2", ""))
        )
        return (end, finish) if is_start else (start, end)
    if not start and "+" in lone:
        return _end(grid, {"+"}), finish
    for symbol in spare if missing == 2 else ():
        if grid.counts[symbol] == grid.border[symbol] == 2:
            first, second = (
                End([at], f"{symbol} at {at}", frozenset(symbol)) for at in grid.find({symbol})
            )
            return first, second
    return start, finish


def _placed(
    grid: Grid, walls: set[str], at: Position | None, name: str, found: End | None
) -> End | None:
    if at is None:
        return found
    (row, col), (rows, cols) = at, grid.size
    if not (0 <= row < rows and 0 <= col < cols):
        last = rows - 1, cols - 1
        raise MazeError(f"The {name} {(row, col)} is outside the maze, whose last cell is {last}.")
    if grid.rows[row][col] in walls:
        raise MazeError(f"The {name} {(row, col)} is on a wall. Rows and columns count from 0.")
    return End([(row, col)], str((row, col)), found.symbols if found else frozenset())


def _gaps(grid: Grid, walls: set[str], start: End | None, finish: End | None) -> Ends:
    def is_open(at: Position) -> bool:
        return grid.rows[at[0]][at[1]] not in walls

    gaps = [list(run) for is_gap, run in groupby(grid.ring, is_open) if is_gap]
    if len(gaps) > 1 and is_open(grid.ring[0]) and is_open(grid.ring[-1]):
        gaps[0] += gaps.pop()
    taken = {cell for end in (start, finish) if end for cell in end.cells}
    gaps = sorted((gap for gap in gaps if taken.isdisjoint(gap)), key=min)
    if grid.border_share(walls) < BORDERED or not gaps:
        return start, finish
    if start:
        cells = sorted(cell for gap in gaps for cell in gap)
        return start, End(cells, f"the gap at {cells[0]}" if len(cells) == 1 else "any border gap")
    if len(gaps) == (1 if finish else 2):
        first, last = min(gaps[0]), max(gaps[-1])
        return End([first], f"the gap at {first}"), finish or End([last], f"the gap at {last}")
    return start, finish


def _corners(grid: Grid, walls: set[str], start: End | None, finish: End | None) -> Ends:
    flat, wall_symbols, width = grid.flat, "".join(walls), grid.size[1]
    first = len(flat) - len(flat.lstrip(wall_symbols))
    last = len(flat.rstrip(wall_symbols)) - 1
    if first >= last:
        return start, finish
    closed = grid.border_share(walls) >= BORDERED
    top_left, bottom_right = divmod(first, width), divmod(last, width)
    if not finish and not (start and closed):
        shaky = not closed and last < len(flat) - 1
        finish = End([bottom_right], f"bottom right {bottom_right}", shaky=shaky)
    return start or End([top_left], f"top left {top_left}", shaky=not closed and first > 0), finish
