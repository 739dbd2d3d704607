"""This module deals with symbols that have no role yet: a drawn path, more walls, or a slip."""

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
    """Returns the finished parses of a maze, after giving a role to any symbols that lack one.

    They are floor if the user has named the walls, or if they look like a drawn route. Otherwise
    there are two parses, with them as floor and as wall. It raises MazeError for a symbol that can
    be neither, and MissingEnd if the start or the finish is missing.
    """
    grid, floors = draft.grid, floor_symbols(draft)
    ends = [end for end in (draft.start, draft.finish) if end]
    left = (grid.counts.keys() - draft.walls - floors - {"E"}).difference(
        *(end.symbols for end in ends)
    )
    if not left or draft.choices.names_walls or (len(ends) < 2 and len(left) <= 2):
        return [require_ends(draft)]
    strays = left - set(EITHER)
    if strays:
        raise _stray_error(draft, strays)
    if _is_trail(require_ends(draft), left, floors):
        return [draft]
    question, place = f"Is {spell(left)} floor or wall?", grid.place(grid.find(left)[0])
    draft = draft._replace(
        guesses=tuple(g for g in draft.guesses if "wall" not in g.answer.choices)
    )
    return [with_walls(draft, draft.walls | more, question, place) for more in (set(), left)]


def _is_trail(draft: Draft, symbols: set[str], floors: set[str]) -> bool:
    """Says whether the symbols look like a drawn path: all joined to the start and a finish.

    A trail of + alone need not reach a finish. `floors` are the floor's symbols, of which a space,
    a dot or an underscore breaks a trail.
    """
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


def _stray_error(draft: Draft, strays: set[str]) -> MazeError:
    """Returns an error that points at the first of these unexplained symbols in the grid.

    Its options offer ways to read the symbol. For a character in the wrong encoding, it says that
    instead.
    """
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
