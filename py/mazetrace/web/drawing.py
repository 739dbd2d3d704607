"""The Draw tab's operations. Each gives new text, and the choices that read it back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import FLOOR, WALL, Maze, check_size, padded
from mazetrace.mazes.reading import read
from mazetrace.mazes.reading.assemble import MissingEnd
from mazetrace.mazes.solvers.table import algorithm_named

from .shown import SMALL_TEXT, Data, maze_from
from .solving import solve


def paint(text: str, choices: Data, tile: int, points: list[list[int]]) -> Data:
    """Paints along the lines between the points. The ends are never painted over."""
    maze = _drawable(text, choices)
    grid = bytearray(maze.grid)
    for (row, col), (to_row, to_col) in pairwise([points[0], *points]):
        count = max(abs(to_row - row), abs(to_col - col), 1)
        for n in range(count + 1):
            at = round(row + (to_row - row) * n / count), round(col + (to_col - col) * n / count)
            if maze.contains(*at) and maze.cell(*at) not in maze.end_cells:
                grid[maze.cell(*at)] = tile
    return _written(replace(maze, grid=bytes(grid)))


def move_end(text: str, choices: Data, end: str, source: int, points: list[list[int]]) -> Data:
    """Moves an end to the last point that is free. Any terrain stays under it."""
    maze = _drawable(text, choices)
    others = maze.end_cells - {source}
    cells = (maze.cell(*at) for at in reversed(points) if maze.contains(*at))
    free = [cell for cell in cells if maze.grid[cell] and cell not in others]
    if end == "finish" and len(maze.finish_cells) > 1:  # only a lone finish can go without its F
        free = [cell for cell in free if maze.grid[cell] == FLOOR]
    if free:
        to = free[0]
        if end == "start":
            return _written(replace(maze, start_cell=to))
        maze = replace(maze, finish_cells=maze.finish_cells - {source} | {to})
    return _written(maze)


def resize(text: str, choices: Data, rows: int, cols: int, clear: bool = False) -> Data:
    """Keeps what still fits. A border on the far sides moves, and a cut-off end comes back in."""
    check_size(rows, cols)
    if min(rows, cols) < 3 or max(rows, cols) < 4:
        raise MazeError("The smallest maze that can be drawn is 3×4, border included.")
    old = read("####\n#SF#\n####") if clear else _drawable(text, choices)
    lines = [old.grid[old.cell(row, 0) : old.cell(row, old.cols)] for row in range(old.rows)]
    border = 0 if any(lines[-1]) or any(line[-1] for line in lines) else 1
    maze = Maze(rows, cols, padded(_refitted(lines, rows, cols, border)), 0, frozenset())
    bottom, right = rows - 1 - border, cols - 1 - border
    ends = [(1, 1), (rows, cols)] if clear else [old.start, *old.finishes]
    start, *finishes = (
        maze.cell(min(row, bottom), min(col, right)) if row >= 0 else maze.cell(1, 1)
        for row, col in ends
    )
    corners = {maze.cell(1, 1), maze.cell(bottom, right)}
    finish_cells = frozenset(finishes) - {start} or frozenset({max(corners - {start})})
    grid = bytearray(maze.grid)
    for cell in start, *finish_cells:
        grid[cell] = grid[cell] or FLOOR
    return _written(replace(maze, grid=bytes(grid), start_cell=start, finish_cells=finish_cells))


def edit(name: str, how: Data, **arguments: Any) -> Data:
    """One of the above. A quick search comes back with it, so that one frame can show both."""
    edits: dict[str, Callable[..., Data]] = {"paint": paint, "move_end": move_end, "resize": resize}
    made = edits[name](**arguments)
    if len(made["text"]) < SMALL_TEXT and not algorithm_named(how["algorithm"]).repeats:
        with suppress(MazeError):  # the page will ask, and then be told what is wrong
            made["solved"] = solve(made["text"], made["choices"], **how)
    return made


def _refitted(lines: list[bytes], rows: int, cols: int, border: int) -> list[bytes]:
    """`border` is how thick the wall on the far sides is."""
    floor, edge = bytes([FLOOR]), bytes([WALL]) * border
    height = min(len(lines), rows) - border
    kept = [line[: min(len(line), cols) - border] for line in lines[:height]]
    kept += [edge] * (rows - border - len(kept))
    kept[0] = kept[0].ljust(cols - border, edge or floor)
    return [line.ljust(cols - border, floor) + edge for line in kept] + [edge * cols] * border


def _drawable(text: str, choices: Data) -> Maze:
    try:
        return maze_from(text, choices)
    except MissingEnd as missing:
        return missing.preview


def _written(maze: Maze) -> Data:
    """Without a border, spaces can pass for an indent; then the floor is written as dots."""
    maze, symbols = replace(maze, thin=False), maze.symbols()
    choices: Data = {"weights": True} if maze.weighted else {}
    # A letter would take the place of terrain, so an end that stands on any is placed by a choice.
    for end, cells in ("start", [maze.start_cell]), ("finish", list(maze.finish_cells)):
        if len(cells) == 1 and maze.grid[cells[0]] > FLOOR:
            symbols[cells[0]] = ord(str(maze.grid[cells[0]]))
            choices[end] = maze.position(cells[0])
    text = maze.text(symbols)
    exact = choices | {"plain": True, "wall": "#", "edges": "floor"}
    for attempt in (text, choices), (text, exact), (text.replace(" ", "."), choices):
        with suppress(MazeError):
            if _drawable(*attempt) == maze:
                return {"text": attempt[0], "choices": attempt[1]}
    return {"text": text.replace(" ", "."), "choices": exact}
