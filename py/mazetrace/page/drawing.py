"""The Draw tab's operations. Each gives new text, and the choices that read it back."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ..errors import MazeError
from ..maze import FLOOR, WALL, Maze, check_size, padded
from ..reading import read
from ..reading.assemble import MissingEnd
from .shown import Data, maze_from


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
    """Moves an end to the last point that is free floor, and says which cell it is now on."""
    maze = _drawable(text, choices)
    others = maze.end_cells - {source}
    cells = (maze.cell(*at) for at in reversed(points) if maze.contains(*at))
    if to := next((cell for cell in cells if maze.grid[cell] and cell not in others), 0):
        finishes = maze.finish_cells - {source} | {to}
        moved = (
            replace(maze, start_cell=to) if end == "start" else replace(maze, finish_cells=finishes)
        )
        maze = replace(moved, grid=maze.grid[:to] + bytes([FLOOR]) + maze.grid[to + 1 :])
    return {**_written(maze), "cell": to or source}


def resize(text: str, choices: Data, rows: int, cols: int, clear: bool = False) -> Data:
    """Keeps the top left, and moves the far borders. An end that is cut off comes back inside."""
    check_size(rows, cols)
    if min(rows, cols) < 3 or max(rows, cols) < 4:
        raise MazeError("The smallest maze that can be drawn is 3×4, border included.")
    old = read("####\n#SF#\n####") if clear else _drawable(text, choices)
    edge = bytes([WALL])

    def inside(row: int) -> bytes:
        kept = (
            old.grid[old.cell(row, 1) : old.cell(row, old.cols - 1)] if row < old.rows - 1 else b""
        )
        return kept[: cols - 2].ljust(cols - 2, bytes([FLOOR]))

    lines = [edge * cols, *(edge + inside(row) + edge for row in range(1, rows - 1)), edge * cols]
    maze = Maze(rows, cols, padded(lines), 0, frozenset())
    ends = [(1, 1), (rows, cols)] if clear else [old.start, *old.finishes]
    start, *finishes = (
        maze.cell(min(max(row, 1), rows - 2), min(max(col, 1), cols - 2)) for row, col in ends
    )
    corners = {maze.cell(1, 1), maze.cell(rows - 2, cols - 2)}
    finish_cells = frozenset(finishes) - {start} or frozenset({max(corners - {start})})
    grid = bytearray(maze.grid)
    for cell in start, *finish_cells:
        grid[cell] = FLOOR
    return _written(replace(maze, grid=bytes(grid), start_cell=start, finish_cells=finish_cells))


def _drawable(text: str, choices: Data) -> Maze:
    try:
        return maze_from(text, choices)
    except MissingEnd as missing:
        return missing.preview


def _written(maze: Maze) -> Data:
    """Without a border, spaces can pass for an indent; then the floor is written as dots."""
    maze, text = replace(maze, thin=False), maze.text()
    choices: Data = {"weights": True} if maze.weighted else {}
    exact = choices | {"plain": True, "wall": "#", "edges": "floor"}
    for attempt in (text, choices), (text, exact), (text.replace(" ", "."), choices):
        with suppress(MazeError):
            if _drawable(*attempt) == maze:
                return {"text": attempt[0], "choices": attempt[1]}
    return {"text": text.replace(" ", "."), "choices": exact}
