"""Finds the start and the finishes. Each source is tried in turn for whichever is missing."""

from collections.abc import Set
from itertools import groupby

from mazetrace.mazes.errors import MazeError, Option
from mazetrace.mazes.maze import Position

from .assemble import MisplacedEnds, MissingEnd, assemble
from .draft import Draft, End, Misfit
from .grid import Grid
from .header import given_ends, point_readings
from .roles import floor_symbols, stated_ends
from .symbols import spell

LIKELY_STARTS = "+oO^@I2☻☺🐭🐁🙂🟢🟩"
LIKELY_FINISHES = "xX*$.!⚑🏁🧀🎯🚪🔴🟥"
HOW_COUNTED = "How are the coordinates of the ends counted?"
BORDERED = 0.6  # with this share of wall on the border, the rest are gaps in it


def propose_ends(draft: Draft) -> list[Draft]:
    drafts = []
    for each in _from_coordinates(_placed(_lettered(draft))):
        for source in _lone_symbols, _border_gaps, _corners:
            if not (each.start and each.finish):
                each = source(each)
        if each.start and each.finish and each.start.cells == each.finish.cells:
            message = "The start and the finish are the same cell. Move one of them."
            raise MisplacedEnds(message, each._replace(finish=None))
        drafts.append(each)
    return drafts


def require_ends(draft: Draft) -> Draft:
    if not (draft.start and draft.finish):
        raise MissingEnd(assemble(draft))
    return draft


def _fill(draft: Draft, start: End | None, finish: End | None) -> Draft:
    return draft._replace(start=draft.start or start, finish=draft.finish or finish)


def _end(grid: Grid, symbols: Set[str]) -> End | None:
    present = symbols & grid.counts.keys()
    return End(grid.find(present), spell(present), frozenset(present)) if present else None


def _usual_marks(draft: Draft, free: Set[str]) -> tuple[set[str], set[str]]:
    """Returns those of the free symbols that are usual for the start, and for the finish."""
    grid, letters = draft.grid, free - floor_symbols(draft)

    def first(wanted: str) -> set[str]:
        return next(filter(None, ({each, each.lower()} & letters for each in wanted)), set())

    starts, finishes = first("S"), first("FEG")
    if not starts and first("P"):
        starts = first("P")
        if grid.has_blank_floor or grid.counts["."] == 1:  # Pacman's food
            finishes = finishes or {"."} & free
    elif not (starts or finishes):
        for start, finish in "23", "AB":
            if first(start) and first(finish):
                starts, finishes = first(start), first(finish)
    elif not starts and finishes == first("E") and len(grid.find(first("X"))) == 1:
        starts, finishes = finishes, first("X")  # entrance and exit
    return starts, finishes


def _lettered(draft: Draft) -> Draft:
    grid, choices, stated = draft.grid, draft.choices, stated_ends(draft)
    free = grid.counts.keys() - draft.walls - choices.roles.keys() - {*stated.values()}
    starts, finishes = _usual_marks(draft, free)
    # What the text says of its symbols outranks what is usual.
    starts = {stated["start"]} if "start" in stated else starts
    finishes = {stated["finish"]} if "finish" in stated else finishes
    found = _end(grid, choices.symbols("start") or starts)
    if found and len(found.cells) > 1 and not choices.start:
        message = f"This is a second start ({found.how}). A maze has only one."
        raise MazeError(message, *grid.place(found.cells[1]))
    return _fill(draft, found, _end(grid, choices.symbols("finish") or finishes))


def _placed(draft: Draft) -> Draft:
    def place(name: str, at: Position | None, found: End | None) -> End | None:
        if at is None:
            return found
        (row, col), (rows, cols) = at, draft.grid.size
        if not (0 <= row < rows and 0 <= col < cols):
            last = rows - 1, cols - 1
            raise Misfit(f"The {name} {(row, col)} is outside the maze, whose last cell is {last}.")
        if draft.grid.rows[row][col] in draft.walls:
            raise Misfit(f"The {name} {(row, col)} is on a wall. Rows and columns count from 0.")
        return End([(row, col)], str((row, col)), found.symbols if found else frozenset())

    return draft._replace(
        start=place("start", draft.choices.start, draft.start),
        finish=place("finish", draft.choices.finish, draft.finish),
    )


def _from_coordinates(draft: Draft) -> list[Draft]:
    if (draft.start and draft.finish) or not (given := given_ends(draft)).points:
        return [draft]
    drafts, guessed = [], given.source and f"is from {given.source}"
    for reading in point_readings(draft):
        start, finish = reading.choices.get("start"), reading.choices.get("finish")
        how = f"{start} given as {reading.label.lower()}"
        start = start and End([start], how, guessed=guessed)
        each = _fill(draft, start, finish and End([finish], str(finish), guessed=guessed))
        drafts.append(each.guessing(HOW_COUNTED, reading))
    return drafts or [draft]


def coordinates_of(draft: Draft) -> Option | None:
    """Returns the way in which this reading counts the coordinates of its ends, if it has any."""
    return next((guess.answer for guess in draft.guesses if guess.question == HOW_COUNTED), None)


def _spare_symbols(draft: Draft) -> list[str]:
    grid = draft.grid
    used = {symbol for end in (draft.start, draft.finish) if end for symbol in end.symbols}
    floors = floor_symbols(draft) - ({"."} if grid.counts[" "] > grid.counts["."] == 1 else set())
    taken = draft.walls | floors | used | draft.choices.roles.keys()
    return [symbol for symbol in grid.counts if symbol not in taken]


def _lone(grid: Grid, symbol: str, usual: str) -> End:
    guessed = "" if symbol in usual else f"is the lone {symbol}"
    return End(grid.find({symbol}), symbol, frozenset(symbol), guessed)


def _lone_symbols(draft: Draft) -> Draft:
    """A symbol that occurs once, or on both openings."""
    grid, start, finish, spare = draft.grid, draft.start, draft.finish, _spare_symbols(draft)
    lone = [symbol for symbol in spare if grid.counts[symbol] == 1]
    lone.sort(key=lambda s: ((s in LIKELY_FINISHES) - (s in LIKELY_STARTS), grid.flat.index(s)))
    if len(lone) == 2 and not (start or finish):
        return _fill(
            draft, _lone(grid, lone[0], LIKELY_STARTS), _lone(grid, lone[1], LIKELY_FINISHES)
        )
    if len(lone) == 1:
        comes_first = lone[0] == grid.flat.lstrip("".join(draft.walls))[0]
        if finish or (not start and (comes_first or lone[0] in LIKELY_STARTS.replace("2", ""))):
            return _fill(draft, _lone(grid, lone[0], LIKELY_STARTS), None)
        return _fill(draft, None, _lone(grid, lone[0], LIKELY_FINISHES))
    if not start and "+" in lone:
        return _fill(draft, _end(grid, {"+"}), None)
    for symbol in spare:
        if grid.counts[symbol] == grid.border[symbol] == 2 and not (start or finish):
            ends = (End([at], f"{symbol} at {at}", frozenset(symbol)) for at in grid.find({symbol}))
            return _fill(draft, *ends)
    return draft


def _unused_gaps(draft: Draft) -> list[list[Position]]:
    grid = draft.grid

    def is_open(at: Position) -> bool:
        return grid.rows[at[0]][at[1]] not in draft.walls

    gaps = [list(run) for is_gap, run in groupby(grid.ring, is_open) if is_gap]
    if len(gaps) > 1 and is_open(grid.ring[0]) and is_open(grid.ring[-1]):
        gaps[0] += gaps.pop()
    taken = {cell for end in (draft.start, draft.finish) if end for cell in end.cells}
    return sorted((gap for gap in gaps if taken.isdisjoint(gap)), key=min)


def _border_gaps(draft: Draft) -> Draft:
    grid, start, finish, gaps = draft.grid, draft.start, draft.finish, _unused_gaps(draft)
    if draft.block.is_moving_ai or grid.border_share(draft.walls) < BORDERED or not gaps:
        return draft
    if start:
        cells = sorted(cell for gap in gaps for cell in gap)
        how = f"the gap at {cells[0]}" if len(cells) == 1 else "any border gap"
        guessed = "is any gap in the border" if len(gaps) > 1 else ""
        return _fill(draft, None, End(cells, how, guessed=guessed))
    has_open_corners = draft.walls.isdisjoint(grid.flat[0] + grid.flat[-1]) and not grid.thin
    if len(gaps) != (1 if finish else 2) or (has_open_corners and not finish):
        return draft
    is_in_code = draft.block.stated is not None  # which may well begin its search elsewhere
    guessed = "is a gap in the border" if is_in_code or max(map(len, gaps)) > 1 else ""
    ends = (End([at], f"the gap at {at}", guessed=guessed) for at in (min(gaps[0]), max(gaps[-1])))
    return _fill(draft, *ends)


def _corners(draft: Draft) -> Draft:
    grid, walls = draft.grid, "".join(draft.walls)
    first = len(grid.flat) - len(grid.flat.lstrip(walls))
    last = len(grid.flat.rstrip(walls)) - 1
    if first >= last or grid.thin or draft.block.is_moving_ai:
        return draft
    top_left, bottom_right = divmod(first, grid.size[1]), divmod(last, grid.size[1])
    is_shut_in = draft.start and grid.border_share(draft.walls) >= BORDERED
    corner = End([bottom_right], f"bottom right {bottom_right}", guessed="is at the bottom right")
    finish = None if is_shut_in else corner
    start = End([top_left], f"top left {top_left}", guessed="is at the top left")
    if draft.finish and draft.walls == {"#"} and not draft.block.stated:
        start = start._replace(guessed="")  # the handouts' rule
    return _fill(draft, start, finish)
