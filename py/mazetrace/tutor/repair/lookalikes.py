"""This module makes mazes like the user's own, for a program that can solve only that kind."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import FLOOR, WALL, Maze
from mazetrace.mazes.reading import read
from mazetrace.mazes.solvers import search

WANTED, MOST_TRIES = 12, 200
ROLES = {ord("#"): "wall", ord(" "): "floor", ord("S"): "start"}


def lookalikes(maze: Maze, text: str, source: str) -> dict[Maze, str]:
    """Makes up to `WANTED` solvable mazes like this one but with other walls, each with its text.

    They have the same size and finish, and their texts are laid out as `text` is. A marked start
    moves too, unless it is on the edge or `source`, the program's code, names its position.
    """
    chance, found = Random(0), dict[Maze, str]()
    row, col = maze.start
    is_named = re.search(rf"\w\([^;\n]*\b({row}, *{col}|{col}, *{row})\b", source)
    is_inside = 0 < row < maze.rows - 1 and 0 < col < maze.cols - 1
    # Otherwise an edit could pass by fixing where the start is.
    may_move = any(role == "start" for _, role in maze.reading.roles) and is_inside and not is_named
    for _ in range(MOST_TRIES):
        other = _with_other_walls(maze, chance)
        if may_move:
            floor = [
                cell for cell, tile in enumerate(other.grid) if tile and cell not in other.end_cells
            ]
            other = replace(other, start_cell=chance.choice(floor or [other.start_cell]))
        written = _written_like(other, maze, text)
        with suppress(MazeError):
            if other != maze and search(other, "bfs").solved and (again := read(written)) == other:
                found[again] = written
        if len(found) == WANTED:
            break
    return found


def _with_other_walls(maze: Maze, chance: Random) -> Maze:
    """Returns a copy of the maze with new random corridors, carved from the start.

    The corridors seldom meet, and may not reach the finish. A wall round the outside stays.
    """
    cells = {maze.cell(row, col) for row in range(maze.rows) for col in range(maze.cols)}
    edge = {cell for cell in cells if any(cell + side not in cells for side in maze.sides)}
    is_walled = sum(bool(maze.grid[cell]) for cell in edge) <= len(maze.end_cells)
    free = cells - edge if is_walled else cells
    opened = {*maze.end_cells, *(cell for cell in edge - free if maze.grid[cell])}
    waiting = [maze.start_cell + side for side in maze.sides]
    while waiting:
        cell = waiting.pop(chance.randrange(len(waiting)))
        around = [cell + side for side in maze.sides]
        ways_in = len(opened.intersection(around) - maze.finish_cells)
        if cell in free - opened and (ways_in == 1 or chance.random() < 1 / len(free)):
            opened.add(cell)
            waiting += around
    grid = bytes(FLOOR if cell in opened else WALL for cell in range(len(maze.grid)))
    return replace(maze, grid=grid)


def _written_like(other: Maze, maze: Maze, text: str) -> str:
    """Returns the maze `other` as text, in the symbols and layout that `text` has for `maze`."""
    symbols = {role: symbol for symbol, role in reversed(maze.reading.roles)}
    lines, (first, _) = text.splitlines(), maze.reading.lines
    drawn, was = other.symbols(), maze.symbols()
    cell_pattern = re.compile(r"[^\s,;]+" if maze.reading.separator else ".")
    for row, line in enumerate(lines[first - 1 : first - 1 + maze.rows]):
        places = [found.span() for found in cell_pattern.finditer(line)][-maze.cols :]
        for col, (start, end) in reversed([*enumerate(places)]):
            now = drawn[maze.cell(row, col)]
            if now != was[maze.cell(row, col)]:
                line = line[:start] + symbols.get(ROLES.get(now, ""), "") + line[end:]
        lines[first - 1 + row] = line
    return "\n".join(lines) + "\n"
