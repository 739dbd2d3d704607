"""This package has the searches. Each records its steps in a trace, and returns a path.

Begin with `backtrack.py`. `table.py` lists them all. The page shows their functions as listings, so
their docstrings are short, and each search is explained at the top of its file.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import Trace

from .moves import DEFAULT_ORDER, Moves, parse_order
from .solution import Solution
from .table import DEFAULT_ALGORITHM, algorithm_named

CALLS_PER_CELL = 12  # for a search that goes round a loop before it is stopped


def search(
    maze: Maze,
    algorithm: str = DEFAULT_ALGORITHM,
    order: str = DEFAULT_ORDER,
    diagonal: bool = False,
    trace: Trace | None = None,
    heuristic: str | None = None,
    weight: float = 1,
) -> Solution:
    """Runs one of the searches on a maze. `mazetrace.solve` says what the options mean.

    Pass a `trace` to watch it grow during the search. It raises MazeError if an option does not
    suit the algorithm.
    """
    method, order = algorithm_named(algorithm), parse_order(order)
    if diagonal and not method.diagonal:
        raise MazeError(f"{algorithm} cannot move diagonally. Choose another, such as astar.")
    if (heuristic and not method.guided) or (weight != 1 and not method.weighted):
        unused = "weight" if method.guided or not heuristic else "heuristic"
        raise MazeError(f"{algorithm} has no {unused}. Choose another, such as astar.")
    trace = Trace(maze) if trace is None else trace
    with deep_recursion(maze):
        cells = method.search(maze, Moves(maze, order, diagonal, heuristic, weight), trace)
    if not cells and trace.spent():
        # What follows the budget is only the search returning, not real dead ends.
        del trace.events[trace.budget :]
        trace.gave_up = trace.gave_up or (
            f"Stopped after its budget of {trace.budget:,} steps, because {algorithm} explores "
            "the same cells again and again. There may still be a path; bfs can tell."
        )
    return Solution(maze, algorithm, order, diagonal, cells, trace, heuristic, weight)


@contextmanager
def deep_recursion(maze: Maze) -> Iterator[None]:
    """Raises Python's limit on recursion far enough for this maze, for a `with` block."""
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(usual_limit + CALLS_PER_CELL * len(maze.grid))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual_limit)
