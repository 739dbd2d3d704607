"""This module serves the Draw tab. Each edit gives new text, and the choices that read it back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import Any

from mazetrace.assignment.table import Assignment
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import FLOOR, WALL, Maze, check_size, padded
from mazetrace.mazes.reading import read
from mazetrace.mazes.reading.assemble import MissingEnd
from mazetrace.mazes.solvers.table import algorithm_named

from .shown import SMALL_TEXT, Data, maze_from
from .solving import solve


def paint(
    assignment: Assignment, text: str, choices: Data, tile: int, points: list[list[int]]
) -> Data:
    """Paints wall or floor along the lines between the points, and returns the maze's new "text".

    `tile` is 0 for wall, or a cost from 1 to 9, and each point is a row and a column. The start and
    the finishes are never painted over. `choices` are the settings for the maze reader, and the
    result has new "choices" too.
    """
    maze = _drawable(assignment, text, choices)
    grid = bytearray(maze.grid)
    for (row, col), (to_row, to_col) in pairwise([points[0], *points]):
        count = max(abs(to_row - row), abs(to_col - col), 1)
        for n in range(count + 1):
            at = round(row + (to_row - row) * n / count), round(col + (to_col - col) * n / count)
            if maze.contains(*at) and maze.cell(*at) not in maze.end_cells:
                grid[maze.cell(*at)] = tile
    return _written(assignment, replace(maze, grid=bytes(grid)))


def move_end(
    assignment: Assignment, text: str, choices: Data, end: str, source: int, points: list[list[int]]
) -> Data:
    """Moves the start or a finish to the last free cell of a drag, and returns the new "text".

    `end` says which, `source` is the grid index that it leaves, and `points` are the drag's rows
    and columns. With no free cell it stays. The result also has the settings for the maze reader,
    "choices", that read the text back.
    """
    maze = _drawable(assignment, text, choices)
    others = maze.end_cells - {source}
    cells = (maze.cell(*at) for at in reversed(points) if maze.contains(*at))
    free = [cell for cell in cells if maze.grid[cell] and cell not in others]
    if end == "finish" and len(maze.finish_cells) > 1:  # only a lone finish can go without its F
        free = [cell for cell in free if maze.grid[cell] == FLOOR]
    if free:
        to = free[0]
        if end == "start":
            return _written(assignment, replace(maze, start_cell=to))
        maze = replace(maze, finish_cells=maze.finish_cells - {source} | {to})
    return _written(assignment, maze)


def resize(
    assignment: Assignment, text: str, choices: Data, rows: int, cols: int, clear: bool = False
) -> Data:
    """Crops or extends the maze at its bottom and right, and returns its new "text".

    A border on those sides moves, as does a start or a finish that is cut off. With `clear`, the
    maze becomes an empty room. The result also has the reader's settings, "choices", that read it
    back. It raises MazeError for a size below 3×4, or too large.
    """
    check_size(rows, cols)
    if min(rows, cols) < 3 or max(rows, cols) < 4:
        raise MazeError("The smallest maze that can be drawn is 3×4, border included.")
    old = read("####\n#SF#\n####") if clear else _drawable(assignment, text, choices)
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
    return _written(
        assignment, replace(maze, grid=bytes(grid), start_cell=start, finish_cells=finish_cells)
    )


def edit(assignment: Assignment, name: str, how: Data, **arguments: Any) -> Data:
    """Changes a maze by "paint", "move_end" or "resize", and returns its new "text" and "choices".

    `name` says which, and `how` has a search's options. If the maze is small and that search never
    repeats cells, it also solves the new maze, and adds the run as "solved".
    """
    edits: dict[str, Callable[..., Data]] = {"paint": paint, "move_end": move_end, "resize": resize}
    made = edits[name](assignment, **arguments)
    if len(made["text"]) < SMALL_TEXT and not algorithm_named(how["algorithm"]).repeats:
        with suppress(MazeError):  # the page will ask, and then be told what is wrong
            made["solved"] = solve(assignment, made["text"], made["choices"], **how)
    return made


def _refitted(lines: list[bytes], rows: int, cols: int, border: int) -> list[bytes]:
    """Returns a maze's rows of cells, cropped or extended with floor at the bottom and right.

    `border` is 1 if those two sides are wall, which then moves to the new edge, and otherwise 0.
    """
    floor, edge = bytes([FLOOR]), bytes([WALL]) * border
    height = min(len(lines), rows) - border
    kept = [line[: min(len(line), cols) - border] for line in lines[:height]]
    kept += [edge] * (rows - border - len(kept))
    kept[0] = kept[0].ljust(cols - border, edge or floor)
    return [line.ljust(cols - border, floor) + edge for line in kept] + [edge * cols] * border


def _drawable(assignment: Assignment, text: str, choices: Data) -> Maze:
    """Reads the maze with the user's settings, `choices`, even if it lacks a start or a finish."""
    try:
        return maze_from(assignment, text, choices)
    except MissingEnd as missing:
        return missing.preview


def _written(assignment: Assignment, maze: Maze) -> Data:
    """Returns a maze as "text", with the reader's settings, "choices", that should read it back.

    Thin walls become solid cells. It tries the fewest settings, then exact ones, and then dots for
    floor, as spaces can pass for an indent. If none reads back the same, it returns dots with the
    exact settings, unchecked.
    """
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
            if _drawable(assignment, *attempt) == maze:
                return {"text": attempt[0], "choices": attempt[1]}
    return {"text": text.replace(" ", "."), "choices": exact}
