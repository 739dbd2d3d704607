"""Runs a search on a maze and records its trace."""

import sys

from ..errors import MazeError
from ..maze import Maze
from ..trace import Trace
from .moves import DEFAULT_ORDER, Moves, parse_order
from .solution import Solution
from .table import DEFAULT_ALGORITHM, algorithm_named


def search(
    maze: Maze,
    algorithm: str = DEFAULT_ALGORITHM,
    order: str = DEFAULT_ORDER,
    diagonal: bool = False,
    trace: Trace | None = None,
) -> Solution:
    """Pass a `trace` to watch it grow during the search."""
    method, order = algorithm_named(algorithm), parse_order(order)
    if diagonal and not method.diagonal:
        raise MazeError(f"{algorithm} cannot move diagonally. Choose another, such as astar.")
    trace = Trace(maze) if trace is None else trace
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(usual_limit + len(maze.grid))
    try:
        cells = method.search(maze, Moves(maze, order, diagonal), trace)
    finally:
        sys.setrecursionlimit(usual_limit)
    if not cells and trace.spent():
        # What follows the budget is only the search returning, not real dead ends.
        del trace.events[trace.budget :]
        trace.gave_up = (
            f"Stopped after its budget of {trace.budget:,} steps, because {algorithm} explores "
            "the same cells again and again. There may still be a path; bfs can tell."
        )
    return Solution(maze, algorithm, order, diagonal, cells, trace)
