"""These are Dijkstra, A* and greedy search: one function with three priorities."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import DISCOVER, EXPAND, Trace

from .bfs import walk_back
from .moves import Moves

SORT_KEYS = "f", "h"  # as in the heap's entries below, after which the older goes first

Estimate = Callable[[int], float]
Priority = Callable[[float, float], float]


def dijkstra(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a cheapest path, or []."""
    return best_first(maze, moves, trace, lambda cell: 0, lambda g, h: g)


def astar(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path, or [], by cost + weight × estimate."""
    weight = moves.weight
    return best_first(maze, moves, trace, moves.estimator(), lambda g, h: g + weight * h)


def greedy(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path, or [], by the estimate alone."""
    return best_first(maze, moves, trace, moves.estimator(), lambda g, h: h)


def best_first(
    maze: Maze, moves: Moves, trace: Trace, estimate: Estimate, priority: Priority
) -> list[int]:
    """Returns a path, or [], by lowest priority(g, h)."""
    record, score = trace.record, trace.scores.fromlist
    exits, length, cost = moves.exits(), moves.lengths, maze.grid
    came_from = [0] * len(cost)
    cost_so_far = [inf] * len(cost)
    done = bytearray(len(cost))
    frontier: list[tuple[float, float, int, int]] = []

    def reach(cell: int, source: int, g: float) -> None:
        came_from[cell], cost_so_far[cell] = source, g
        h = estimate(cell)
        f = priority(g, h)
        score([g, h, f])
        record(DISCOVER | cell)
        heappush(frontier, (f, h, len(trace.events), cell))

    reach(maze.start_cell, maze.start_cell, 0)
    while frontier:
        cell = heappop(frontier)[-1]
        if done[cell]:
            continue
        record(EXPAND | cell)
        done[cell] = True
        if cell in maze.finish_cells:
            return walk_back(cell, came_from, trace)[::-1]
        for step in exits[cell]:
            neighbour = cell + step
            if not done[neighbour]:
                g = cost_so_far[cell] + cost[neighbour] * length[step]
                if g < cost_so_far[neighbour]:
                    reach(neighbour, cell, g)
    return []
