"""Builds the Maze that a draft describes, and says how the text was read."""

from mazetrace.mazes.errors import MazeError, Option
from mazetrace.mazes.maze import FLOOR, WALL, Maze, Reading, padded

from .draft import Draft, End, Misfit
from .symbols import TERRAIN, spell


class Correctable(MazeError):
    """This error has a `preview` of the walls, on which the user can place the ends."""

    preview: Maze


class MisplacedEnds(Misfit, Correctable):
    """This error says that the start or the finish cannot be where it is said to be."""

    def __init__(self, message: str, draft: Draft, line: int | None = None) -> None:
        super().__init__(message, line)
        self.preview = assemble(draft)


class MissingEnd(Correctable):
    """This says that nothing shows where the start is, or where the finish is."""

    def __init__(self, preview: Maze) -> None:
        has = {"start": preview.start_cell, "finish": preview.finish_cells}
        missing = [name for name, cells in has.items() if not cells]
        marks = " and ".join(name[0].upper() for name in missing)
        message = f"This maze has no {' and no '.join(missing)}. Add {marks} to the text."
        cells = {"start": preview.grid.find(FLOOR), "finish": preview.grid.rfind(FLOOR)}
        corners = {name: preview.position(cells[name]) for name in missing}
        label = " and ".join(f"{name} at {at}" for name, at in corners.items()).capitalize()
        usable = len({*cells.values(), preview.start_cell} - {-1, 0}) > 1
        usable = usable and preview.start_cell != cells["finish"]
        super().__init__(message, options=[Option(label, corners)] if usable else [])
        self.preview = preview


def assemble(draft: Draft) -> Maze:
    """Builds the Maze from `draft`, which is one candidate way to parse the text.

    If no start has been found, the start is cell 0. If no finish has, the set of finishes is empty.
    """
    grid, walls, (rows, cols) = draft.grid, draft.walls, draft.grid.size
    tile = {symbol: WALL if symbol in walls else FLOOR for symbol in grid.counts}
    if draft.choices.weights:
        tile |= {digit: int(digit) for digit in TERRAIN if digit not in walls}
    tiles = grid.flat.translate({ord(symbol): value for symbol, value in tile.items()}).encode()
    flat = padded([tiles[at : at + cols] for at in range(0, len(tiles), cols)])
    start, *_ = _cells(draft.start, cols) or [0]
    finishes = frozenset(_cells(draft.finish, cols)) - {start}
    return Maze(rows, cols, flat, start, finishes, grid.thin, _reading(draft))


def _cells(end: End | None, cols: int) -> list[int]:
    """Returns the cells of a start or a finish as indexes into the padded grid, or [] for None.

    `cols` is the maze's width without the padding.
    """
    return [(row + 1) * (cols + 2) + col + 1 for row, col in end.cells] if end else []


def _reading(draft: Draft) -> Reading:
    """Returns a Reading, which tells the user how their text was understood as a maze.

    It has a summary, each symbol's role, and the layout.
    """
    grid, walls, weights = draft.grid, draft.walls, draft.choices.weights
    roles = {s: "wall" if s in walls else "floor" for s, _ in grid.counts.most_common()}
    floors = roles.keys() - walls - {" ", *(TERRAIN if weights else "")}
    parts = ["Thin walls" if grid.thin else f"Walls {spell(walls & roles.keys())}"]
    for name, end in ("start", draft.start), ("finish", draft.finish):
        parts.append(f"{name} {end.how if end else 'not marked'}")
        floors -= end.symbols if end else set()
        if end and end.how == spell(end.symbols):
            roles |= dict.fromkeys(end.symbols, name)
    parts += [f"floor {spell(floors)}"] if floors else []
    summary = ", ".join([*parts, *draft.remarks, *(["digits are costs"] if weights else [])])
    lines = grid.lines[0].number, grid.lines[-1].number
    separator = " " if draft.form == "spaced" else draft.block.separator
    layout = separator, draft.form == "double", draft.has_size_line
    return Reading(summary, tuple(roles.items()), (), 1, draft.reason, lines, *layout)
