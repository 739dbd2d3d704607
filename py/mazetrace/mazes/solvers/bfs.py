"""This is breadth-first search."""

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import DISCOVER, EXPAND, MARK, Trace

from .moves import Exits, Moves


def bfs(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path of the fewest moves, or []."""
    return breadth_first(maze, moves.exits(), trace)


def breadth_first(maze: Maze, exits: Exits, trace: Trace) -> list[int]:
    """Returns a path of fewest moves by `exits`, or []."""
    record = trace.record
    start, finishes = maze.start_cell, maze.finish_cells
    came_from = [0] * len(maze.grid)
    came_from[start] = start
    record(DISCOVER | start)
    frontier = [start]
    for cell in frontier:  # first in, first out
        record(EXPAND | cell)
        if cell in finishes:
            return walk_back(cell, came_from, trace)[::-1]
        for step in exits[cell]:
            neighbour = cell + step
            if not came_from[neighbour]:
                came_from[neighbour] = cell
                record(DISCOVER | neighbour)
                frontier.append(neighbour)
    return []


def walk_back(cell: int, came_from: list[int], trace: Trace) -> list[int]:
    """Traces and lists the path from `cell` back to its root."""
    path = []
    while True:
        trace.record(MARK | cell)
        path.append(cell)  # mark it X
        if came_from[cell] == cell:
            return path
        cell = came_from[cell]
