"""This is depth-first search with a stack of its own. It visits cells as `backtrack` does."""

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import DISCOVER, EXPAND, Trace

from .bfs import walk_back
from .moves import Moves


def dfs(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path found with a stack, or []."""
    record, exits = trace.record, moves.exits()
    came_from = [0] * len(maze.grid)
    tried = bytearray(len(maze.grid))
    came_from[maze.start_cell] = maze.start_cell
    record(DISCOVER | maze.start_cell)
    stack = [maze.start_cell]
    while stack:
        cell = stack.pop()
        if tried[cell]:
            continue
        record(EXPAND | cell)
        tried[cell] = True
        if cell in maze.finish_cells:
            return walk_back(cell, came_from, trace)[::-1]
        for step in reversed(exits[cell]):
            neighbour = cell + step
            if not tried[neighbour]:
                came_from[neighbour] = cell
                record(DISCOVER | neighbour)
                stack.append(neighbour)
    return []
