"""Writes a maze, and a right answer to it, as its assignment declares."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search

from .table import Assignment, assignment_of

FIELD = re.compile(r"\{(\w+)\}")
NUMBERS = "rows", "cols", "start_row", "start_col", "finish_row", "finish_col"
IN_TEXT = "maze", "walls", *NUMBERS
IN_INPUT = *IN_TEXT, "file", "text"
STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)  # in the order of a table's `moves`


def text_of(maze: Maze) -> str:
    return filled(assignment_of(maze).text, maze)


def filled(template: str, maze: Maze) -> str:
    return FIELD.sub(lambda field: _value(field[1], maze), template)


def _value(field: str, maze: Maze) -> str:
    if field == "text":
        return text_of(maze)
    if field == "file":
        return assignment_of(maze).file
    if field == "maze":
        return _grid(maze)
    if field == "walls":
        return _listed(maze, [cell for row in _rows(maze) for cell in row if not maze.grid[cell]])
    ends = *_counted(maze, maze.start_cell), *_counted(maze, min(maze.finish_cells))
    return str((maze.rows, maze.cols, *ends)[NUMBERS.index(field)])


def right_answer(maze: Maze, path: Sequence[int] | None = None) -> str:
    """`path` has the cells from start to finish. Without it, a shortest one is taken."""
    assignment = assignment_of(maze)
    path = search(maze, "bfs").cells if path is None else path
    if not path:
        return (*assignment.no_path, "There is no path.")[0] + "\n"
    if assignment.answer == "grid":
        return _grid(maze, set(path))
    if assignment.answer == "cells":
        return _listed(maze, path)
    if assignment.answer == "moves":
        words = {
            down * maze.width + right: word
            for (down, right), word in zip(STEPS, assignment.moves, strict=True)
        }
        return " ".join(words[to - at] for at, to in pairwise(path)) + "\n"
    return f"{len(path) - 1}\n" if assignment.answer == "length" else "Yes\n"


def usual_mark(assignment: Assignment) -> str:
    return assignment.mark or next(mark for mark in "X*+o@" if mark not in assignment.symbols)


def _grid(maze: Maze, path: Collection[int] = ()) -> str:
    assignment = assignment_of(maze)
    (wall, floor, start, finish), mark = assignment.symbols, usual_mark(assignment)
    if path and mark in (wall, floor):  # then the answer is a table of path and not path
        wall = floor = floor if mark == wall else wall
    shown = dict.fromkeys(path, mark)
    shown |= {maze.start_cell: start} if start else {}
    shown |= dict.fromkeys(maze.finish_cells, finish) if finish else {}
    rows = ([shown.get(at, floor if maze.grid[at] else wall) for at in row] for row in _rows(maze))
    return "".join(assignment.separator.join(row) + "\n" for row in rows)


def _listed(maze: Maze, cells: Sequence[int]) -> str:
    return "".join("{} {}\n".format(*_counted(maze, cell)) for cell in cells)


def _counted(maze: Maze, cell: int) -> tuple[int, int]:
    (row, col), first = maze.position(cell), assignment_of(maze).count_from
    return row + first, col + first


def _rows(maze: Maze) -> list[range]:
    return [range(maze.cell(row, 0), maze.cell(row, maze.cols)) for row in range(maze.rows)]
