"""This is iterative-deepening A*, which is recursive and always finds a cheapest path."""

from math import inf

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import CALL, DEEPEN, FORGET, FOUND, Trace

from .moves import Moves


def ida_star(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path, or [], by DFS to a rising cost limit."""
    record, exits = trace.record, moves.exits()
    estimate, cost = moves.estimator(), maze.grid
    best = [inf] * len(cost)  # cheapest g so far
    tried_under = [-1.0] * len(cost)
    path: list[int] = []

    def explore(cell: int, g: float, limit: float) -> float:
        """Returns the lowest f that was over the limit."""
        record(CALL | cell)
        best[cell], tried_under[cell] = g, limit
        if cell in maze.finish_cells:
            return on_path(cell)
        over = inf
        for step in exits[cell]:
            to = cell + step
            g_to = g + cost[to] * moves.lengths[step]
            repeat = g_to == best[to] and tried_under[to] == limit
            if g_to > best[to] or repeat or trace.spent():
                continue
            f = g_to + moves.weight * estimate(to)
            over = min(over, f if f > limit else explore(to, g_to, limit))
            if path:
                return on_path(cell)
        record(FORGET | cell)
        return over

    def on_path(cell: int) -> float:
        record(FOUND | cell)
        path.append(cell)  # mark it X
        return inf

    limit = moves.weight * estimate(maze.start_cell)
    while limit < inf and not trace.spent():
        trace.limits[len(trace)] = limit
        record(DEEPEN | maze.start_cell)
        limit = explore(maze.start_cell, 0, limit)
    return path[::-1]
