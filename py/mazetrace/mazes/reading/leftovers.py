"""Symbols that have no role yet: a path already drawn, more walls, or a slip of the keyboard."""

from mazetrace.mazes.errors import MazeError

from .assemble import assemble
from .draft import Draft
from .ends import require_ends
from .roles import (
    AS_TERRAIN,
    OFTEN_FLOORS,
    OFTEN_WALLS,
    SURE_WALLS,
    floor_symbols,
    wall_option,
    with_walls,
)
from .symbols import TERRAIN, spell

EITHER = OFTEN_WALLS + SURE_WALLS + OFTEN_FLOORS + "~•^v<>←→↑↓"  # walls, or a drawn path


def propose_leftovers(draft: Draft) -> list[Draft]:
    grid, floors = draft.grid, floor_symbols(draft)
    ends = [end for end in (draft.start, draft.finish) if end]
    left = (grid.counts.keys() - draft.walls - floors - {"E"}).difference(
        *(end.symbols for end in ends)
    )
    if not left or draft.choices.names_walls or (len(ends) < 2 and len(left) <= 2):
        return [require_ends(draft)]
    if strays := left - set(EITHER):
        raise _stray(draft, strays)
    if _is_trail(require_ends(draft), left, floors):
        return [draft]
    question, place = f"Is {spell(left)} floor or wall?", grid.place(grid.find(left)[0])
    draft = draft._replace(
        guesses=tuple(g for g in draft.guesses if "wall" not in g.answer.choices)
    )
    return [with_walls(draft, draft.walls | more, question, place) for more in (set(), left)]


def _is_trail(draft: Draft, symbols: set[str], floors: set[str]) -> bool:
    """Whether the symbols are all joined to the start, and to a finish."""
    marks = assemble(draft._replace(walls=draft.walls | (floors & set(" ._"))))
    reached, todo = {marks.start_cell}, [marks.start_cell]
    while todo:
        cell = todo.pop()
        for neighbour in (cell + side for side in marks.sides):
            is_mark = marks.grid[neighbour] or neighbour in marks.finish_cells
            if is_mark and neighbour not in reached:
                reached.add(neighbour)
                todo.append(neighbour)
    arrives = symbols == {"+"} or not reached.isdisjoint(marks.finish_cells)
    return arrives and all(marks.cell(*at) in reached for at in draft.grid.find(symbols))


def _stray(draft: Draft, strays: set[str]) -> MazeError:
    grid = draft.grid
    first = min(map(grid.flat.index, strays))
    symbol, place = grid.flat[first], grid.place(divmod(first, grid.size[1]))
    if symbol == "\ufffd":
        message = "This character was saved in an encoding other than UTF-8. Save as UTF-8."
        return MazeError(message, *place)
    options = [AS_TERRAIN] if symbol in TERRAIN else []
    options += [wall_option(draft.walls), wall_option(draft.walls | strays)]
    shown = symbol if symbol.isprintable() else f"U+{ord(symbol):04X}"
    return MazeError(f"“{shown}” is not a wall, floor, start or finish here.", *place, options)
