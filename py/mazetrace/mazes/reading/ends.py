"""Finds the start and the finishes. Each source is tried in turn for whichever is missing."""

from collections.abc import Set
from itertools import groupby

from mazetrace.mazes.errors import MazeError, Option
from mazetrace.mazes.maze import Position

from .assemble import MisplacedEnds, MissingEnd, assemble
from .draft import Draft, End, Misfit
from .grid import SymbolGrid
from .header import given_ends, point_readings
from .roles import floor_symbols, stated_ends
from .symbols import spell

LIKELY_STARTS = "+oO^@I2☻☺🐭🐁🙂🟢🟩"
LIKELY_FINISHES = "xX*$.!⚑🏁🧀🎯🚪🔴🟥"
HOW_COUNTED = "How are the coordinates of the ends counted?"
BORDERED = 0.6  # with this share of wall on the border, the rest are gaps in it


def propose_ends(draft: Draft) -> list[Draft]:
    """Returns a copy of `draft`, a partial parse, for each way to read the start and the finish.

    It tries the user's own placing, then letters such as S and F, written coordinates, lone
    symbols, gaps in the border and the corners. One that cannot be found is left as None. It raises
    MazeError if they cannot be right, as with two starts.
    """
    drafts = []
    for each in _from_coordinates(_with_placed_ends(_with_marked_ends(draft))):
        for source in _lone_symbols, _border_gaps, _corners:
            if not (each.start and each.finish):
                each = source(each)
        if each.start and each.finish and each.start.cells == each.finish.cells:
            message = "The start and the finish are the same cell. Move one of them."
            raise MisplacedEnds(message, each._replace(finish=None))
        drafts.append(each)
    return drafts


def require_ends(draft: Draft) -> Draft:
    """Returns the parse unchanged if it has a start and a finish, or else raises MissingEnd."""
    if not (draft.start and draft.finish):
        raise MissingEnd(assemble(draft))
    return draft


def _with_missing_ends(draft: Draft, start: End | None, finish: End | None) -> Draft:
    """Returns a copy of the parse that takes this start and finish only where it has none yet."""
    return draft._replace(start=draft.start or start, finish=draft.finish or finish)


def _end_marked_by(grid: SymbolGrid, symbols: Set[str]) -> End | None:
    """Returns a start or a finish made of the cells that hold those symbols, or None if none do."""
    present = symbols & grid.counts.keys()
    return End(grid.find(present), spell(present), frozenset(present)) if present else None


def _usual_marks(draft: Draft, free: Set[str]) -> tuple[set[str], set[str]]:
    """Returns the grid's symbols that seem to stand for the start, and those for the finish.

    They are such as S and F, or 2 and 3, and are taken from `free`, the grid's symbols that have no
    role yet. Either set may be empty.
    """
    grid, letters = draft.grid, free - floor_symbols(draft)

    def first(wanted: str) -> set[str]:
        """Returns the first wanted symbol that the grid has spare, in either case, as a set."""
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


def _with_marked_ends(draft: Draft) -> Draft:
    """Returns a copy of the parse with the start and the finish that symbols in the grid mark.

    Symbols that the user named come first, then those of the text's legend, and then usual ones
    such as S and F. It raises MazeError for a second start, unless the user has placed the start.
    """
    grid, choices, stated = draft.grid, draft.choices, stated_ends(draft)
    free = grid.counts.keys() - draft.walls - choices.roles.keys() - {*stated.values()}
    starts, finishes = _usual_marks(draft, free)
    # What the text says of its symbols outranks what is usual.
    starts = {stated["start"]} if "start" in stated else starts
    finishes = {stated["finish"]} if "finish" in stated else finishes
    found = _end_marked_by(grid, choices.symbols("start") or starts)
    if found and len(found.cells) > 1 and not choices.start:
        message = f"This is a second start ({found.how}). A maze has only one."
        raise MazeError(message, *grid.place(found.cells[1]))
    return _with_missing_ends(
        draft, found, _end_marked_by(grid, choices.symbols("finish") or finishes)
    )


def _with_placed_ends(draft: Draft) -> Draft:
    """Returns a copy of the parse with its start and finish moved to where the user placed them.

    It raises Misfit if such a place is on a wall, or outside the maze.
    """

    def place(name: str, at: Position | None, found: End | None) -> End | None:
        """Returns the start or finish at `at`, or `found` if that is None. It may raise Misfit."""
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
    """Returns a copy of the parse for each way to read the start's and finish's coordinates.

    Those are written in the text, and fill in whichever is missing. If neither is, or no
    coordinates can be used, the list holds only `draft`. It raises MisplacedEnds if they are surely
    stated, yet cannot be on open cells.
    """
    if (draft.start and draft.finish) or not (given := given_ends(draft)).points:
        return [draft]
    drafts, guessed = [], given.source and f"is from {given.source}"
    for reading in point_readings(draft):
        start, finish = reading.choices.get("start"), reading.choices.get("finish")
        how = f"{start} given as {reading.label.lower()}"
        start = start and End([start], how, guessed=guessed)
        each = _with_missing_ends(
            draft, start, finish and End([finish], str(finish), guessed=guessed)
        )
        drafts.append(each.guessing(HOW_COUNTED, reading))
    return drafts or [draft]


def coordinates_of(draft: Draft) -> Option | None:
    """Returns how a parse read the start's and finish's coordinates, or None if it used none.

    The option has a label such as "Row and column from 0", and the positions that result.
    """
    return next((guess.answer for guess in draft.guesses if guess.question == HOW_COUNTED), None)


def _spare_symbols(draft: Draft) -> list[str]:
    """Lists the grid's symbols that are not yet taken as wall, floor, start or finish."""
    grid = draft.grid
    used = {symbol for end in (draft.start, draft.finish) if end for symbol in end.symbols}
    floors = floor_symbols(draft) - ({"."} if grid.counts[" "] > grid.counts["."] == 1 else set())
    taken = draft.walls | floors | used | draft.choices.roles.keys()
    return [symbol for symbol in grid.counts if symbol not in taken]


def _end_at_lone_symbol(grid: SymbolGrid, symbol: str, usual: str) -> End:
    """Returns a start or a finish at the cell that holds `symbol`.

    It is noted as a guess unless the symbol is among `usual`, those that often mark that end.
    """
    guessed = "" if symbol in usual else f"is the lone {symbol}"
    return End(grid.find({symbol}), symbol, frozenset(symbol), guessed)


def _lone_symbols(draft: Draft) -> Draft:
    """Returns the parse with a missing start or finish put on a symbol that has no role yet.

    Such a symbol must occur only once, or only twice and on the border. If none suits, the parse is
    unchanged.
    """
    grid, start, finish, spare = draft.grid, draft.start, draft.finish, _spare_symbols(draft)
    lone = [symbol for symbol in spare if grid.counts[symbol] == 1]
    lone.sort(key=lambda s: ((s in LIKELY_FINISHES) - (s in LIKELY_STARTS), grid.flat.index(s)))
    if len(lone) == 2 and not (start or finish):
        return _with_missing_ends(
            draft,
            _end_at_lone_symbol(grid, lone[0], LIKELY_STARTS),
            _end_at_lone_symbol(grid, lone[1], LIKELY_FINISHES),
        )
    if len(lone) == 1:
        comes_first = lone[0] == grid.flat.lstrip("".join(draft.walls))[0]
        if finish or (not start and (comes_first or lone[0] in LIKELY_STARTS.replace("2", ""))):
            return _with_missing_ends(
                draft, _end_at_lone_symbol(grid, lone[0], LIKELY_STARTS), None
            )
        return _with_missing_ends(draft, None, _end_at_lone_symbol(grid, lone[0], LIKELY_FINISHES))
    if not start and "+" in lone:
        return _with_missing_ends(draft, _end_marked_by(grid, {"+"}), None)
    for symbol in spare:
        if grid.counts[symbol] == grid.border[symbol] == 2 and not (start or finish):
            ends = (End([at], f"{symbol} at {at}", frozenset(symbol)) for at in grid.find({symbol}))
            return _with_missing_ends(draft, *ends)
    return draft


def _unused_gaps(draft: Draft) -> list[list[Position]]:
    """Lists the openings in the maze's border that hold no start or finish, each as its cells."""
    grid = draft.grid

    def is_open(at: Position) -> bool:
        return grid.rows[at[0]][at[1]] not in draft.walls

    gaps = [list(run) for is_gap, run in groupby(grid.ring, is_open) if is_gap]
    if len(gaps) > 1 and is_open(grid.ring[0]) and is_open(grid.ring[-1]):
        gaps[0] += gaps.pop()
    taken = {cell for end in (draft.start, draft.finish) if end for cell in end.cells}
    return sorted((gap for gap in gaps if taken.isdisjoint(gap)), key=min)


def _border_gaps(draft: Draft) -> Draft:
    """Returns the parse with a missing start or finish put in the border's gaps, if it can be.

    At least 60% of the border must be wall, and Moving AI maps are left alone. If the start is
    known, every unused gap is a finish. Otherwise there must be exactly one gap for each that is
    missing.
    """
    grid, start, finish, gaps = draft.grid, draft.start, draft.finish, _unused_gaps(draft)
    if draft.block.is_moving_ai or grid.border_share(draft.walls) < BORDERED or not gaps:
        return draft
    if start:
        cells = sorted(cell for gap in gaps for cell in gap)
        how = f"the gap at {cells[0]}" if len(cells) == 1 else "any border gap"
        guessed = "is any gap in the border" if len(gaps) > 1 else ""
        return _with_missing_ends(draft, None, End(cells, how, guessed=guessed))
    has_open_corners = draft.walls.isdisjoint(grid.flat[0] + grid.flat[-1]) and not grid.thin
    if len(gaps) != (1 if finish else 2) or (has_open_corners and not finish):
        return draft
    is_in_code = draft.block.stated is not None  # which may well begin its search elsewhere
    guessed = "is a gap in the border" if is_in_code or max(map(len, gaps)) > 1 else ""
    ends = (End([at], f"the gap at {at}", guessed=guessed) for at in (min(gaps[0]), max(gaps[-1])))
    return _with_missing_ends(draft, *ends)


def _corners(draft: Draft) -> Draft:
    """Returns the parse with a missing start and finish put on the first and last open cells.

    A walled maze whose start is known gets no finish. Thin walls and Moving AI maps get neither.
    """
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
    return _with_missing_ends(draft, start, finish)
