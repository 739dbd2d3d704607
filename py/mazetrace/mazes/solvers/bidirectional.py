"""This runs two breadth-first searches, from the start and from the finish, until they meet."""

from collections import deque

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import DISCOVER, DISCOVER_BACK, EXPAND, EXPAND_BACK, Trace

from .bfs import walk_back
from .moves import Moves


def bidirectional(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path, or [], by BFS from start and finish."""
    record, exits = trace.record, moves.exits()
    came_from = [0] * len(maze.grid), [0] * len(maze.grid)
    frontier: tuple[deque[int], deque[int]] = deque(), deque()

    def reach(side: int, cell: int, source: int) -> None:
        came_from[side][cell] = source
        record((DISCOVER_BACK if side else DISCOVER) | cell)
        frontier[side].append(cell)

    reach(0, maze.start_cell, maze.start_cell)
    for finish in sorted(maze.finish_cells):
        reach(1, finish, finish)
    side = 0
    while frontier[0] and frontier[1]:
        # A whole layer at a time keeps the path shortest.
        for _ in range(len(frontier[side])):
            cell = frontier[side].popleft()
            record((EXPAND_BACK if side else EXPAND) | cell)
            for step in exits[cell]:
                neighbour = cell + step
                if came_from[1 - side][neighbour]:
                    near = walk_back(cell, came_from[side], trace)
                    far = walk_back(neighbour, came_from[1 - side], trace)
                    return far[::-1] + near if side else near[::-1] + far
                if not came_from[side][neighbour]:
                    reach(side, neighbour, cell)
        side = 1 - side
    return []
