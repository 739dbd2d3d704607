"""This module decides whether blanks at a maze's edge are floor, or only an indent or padding."""

from mazetrace.mazes.maze import check_size

from .grid import SymbolGrid
from .lines import Line, filled, indent_of, span

WIDEST_MARGIN = 3  # more blank columns than this are more likely an indent or padding
WALLED = 0.75  # with this share of wall round its edge, a maze has a border
NOT_WALLS = " SFEGsfeg"


def likely_edges(rows: list[Line], step: int, exact: bool) -> list[str]:
    """Lists the ways to treat blanks at a maze's edges, such as "trim", the likeliest first.

    Each is a name in EDGES. A cell was `step` characters wide. `exact` says that the blanks were
    written on purpose, as they are inside quotes.
    """
    trimmed = cut(rows, "trim")
    if has_own_floor(trimmed) or _is_surely_walled(trimmed):
        return ["trim"]
    texts = [row.text for row in filled(rows)]
    left = min(map(indent_of, texts)) * step
    right = min(len(text) - len(text.rstrip()) for text in texts) * step
    lefts = [True] if exact or left < 2 else [left <= WIDEST_MARGIN, left > WIDEST_MARGIN]
    rights = [True] if exact or right <= WIDEST_MARGIN * step else [False, True]
    if right and not exact and len({*map(len, texts)}) > 1:
        rights = [False]
    names = {(True, True): "floor", (False, True): "indent", (True, False): "padding"}
    edges = [names.get((keep, also), "trim") for keep in lefts for also in rights]
    return list(dict.fromkeys(["trim", *edges] if is_walled(trimmed) else edges))


def cut(rows: list[Line], edges: str) -> SymbolGrid:
    """Returns a maze's rows as a grid, keeping or dropping the blank margins as `edges` says.

    "floor" keeps them all, "indent" drops the left one, "padding" drops the right one, and "trim"
    drops all four. Blank lines that seem not to be rows are dropped too. It raises MazeError if the
    grid is too large.
    """
    full = filled(rows)
    left = min(indent_of(row.text) for row in full)
    right = max(len(row.text.rstrip()) for row in full)
    check_size(len(full), right - left)
    inner = range(len(rows))[span(rows)]
    only_full = SymbolGrid([row.text[left:right] for row in full], full)
    has_gaps = len(inner) > len(full)
    if has_gaps and has_own_floor(only_full):
        return only_full
    is_closed = has_gaps and is_walled(only_full)

    def is_row(at: int) -> bool:
        """Says whether the line at that index is a row of the maze, and not only spacing."""
        is_drawn = len(rows[at].text) >= right - left or rows[at].text.strip()
        if at in inner:
            return bool(is_drawn or not is_closed)
        return bool(is_drawn and edges != "trim")

    kept = [row for at, row in enumerate(rows) if is_row(at)]
    begin = left if edges in ("indent", "trim") else 0
    end = right if edges in ("padding", "trim") else max(len(row.text) for row in full)
    check_size(len(kept), end - begin)
    return SymbolGrid([row.text[begin:end] for row in kept], kept)


def has_own_floor(grid: SymbolGrid) -> bool:
    """Says whether a maze's floor seems to be a visible symbol, such as a dot, and not a blank."""
    if grid.has_blank_floor:
        return False
    bulk = {symbol for symbol, count in grid.counts.items() if count > 1} - set(NOT_WALLS)
    return bool(bulk & set("._0-⬜")) or len(bulk - {"X"}) > 1


def is_walled(grid: SymbolGrid) -> bool:
    """Says whether the grid is at least 3×3, with one visible symbol in 75% or more of its edge."""
    wall = grid.border.most_common(1)[0][0]
    return min(grid.size) > 2 and wall != " " and grid.border_share({wall}) >= WALLED


def _is_surely_walled(grid: SymbolGrid) -> bool:
    """Says whether the grid has a border that is too long and whole to be chance.

    The grid must be at least 3×3. Its border must have more than 12 cells, with at most one blank
    for every 4 cells beyond those.
    """
    return min(grid.size) > 2 and grid.border[" "] <= (len(grid.ring) - 12) / 4 > 0
