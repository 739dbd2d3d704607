"""Builds the Maze for one choice of walls, and says how the text was read."""

from ..errors import MazeError, Option
from ..maze import FLOOR, WALL, Maze, Reading, padded
from .cells import Grid
from .choices import Choices
from .ends import End, Ends
from .roles import TERRAIN, spell


class MissingEnd(MazeError):
    """The walls are known, so the page can show `preview` for the user to place the ends on."""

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


def assemble(
    grid: Grid,
    walls: set[str],
    ends: Ends,
    choices: Choices,
    remarks: list[str],
) -> Maze:
    tile = {symbol: WALL if symbol in walls else FLOOR for symbol in grid.counts}
    if choices.weights:
        tile |= {digit: int(digit) for digit in TERRAIN if digit not in walls}
    tiles = grid.flat.translate({ord(symbol): value for symbol, value in tile.items()}).encode()
    (rows, cols), (start, finish) = grid.size, ends
    start_cell, *_ = _cells(start, cols) or [0]
    finish_cells = frozenset(_cells(finish, cols))
    if finish_cells == {start_cell}:
        raise MazeError("The start and the finish are the same cell. Move one of them.")
    return Maze(
        rows,
        cols,
        padded([tiles[at : at + cols] for at in range(0, len(tiles), cols)]),
        start_cell,
        finish_cells - {start_cell},
        grid.thin,
        _reading(grid, walls, ends, remarks, choices.weights),
    )


def _cells(end: End | None, cols: int) -> list[int]:
    return [(row + 1) * (cols + 2) + col + 1 for row, col in end.cells] if end else []


def _reading(grid: Grid, walls: set[str], ends: Ends, remarks: list[str], weights: bool) -> Reading:
    roles = {s: "wall" if s in walls else "floor" for s, _ in grid.counts.most_common()}
    parts = ["Thin walls" if grid.thin else f"Walls {spell(walls & roles.keys())}"]
    for name, end in zip(("start", "finish"), ends, strict=True):
        parts.append(f"{name} {end.how if end else 'not marked'}")
        if end and end.how == spell(set(end.symbols)):
            roles |= dict.fromkeys(end.symbols, name)
    other_floors = {symbol for symbol, role in roles.items() if role == "floor"} - {" "}
    other_floors = other_floors.difference(*(end.symbols for end in ends if end))
    other_floors -= set(TERRAIN) if weights else set()
    parts += [f"floor {spell(other_floors)}"] if other_floors else []
    parts += [grid.layout] if grid.layout and not grid.thin else []
    summary = ", ".join(parts + remarks)
    usual = {f"Walls #, start {start}, finish {finish}" for start in "S+" for finish in "FE"}
    return Reading(summary, tuple(roles.items()), () if summary in usual else (summary,))
