"""mazetrace reads, solves, generates and checks mazes. Only the names in `__all__` are public.

The package `mazes` has the solver, and `views` its pictures and words. The other packages are for
students' programs and their marking. docs/architecture.md has the map.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .mazes.errors import MazeError
from .mazes.maze import Maze
from .mazes.reading import read
from .mazes.solvers import search as _search
from .mazes.solvers.moves import DEFAULT_ORDER as _DEFAULT_ORDER
from .mazes.solvers.solution import Solution
from .mazes.solvers.table import DEFAULT_ALGORITHM as _DEFAULT_ALGORITHM

if TYPE_CHECKING:
    from .assignment.judge import check
    from .assignment.judge.verdict import Fault, Verdict
    from .mazes.generators import generate
    from .views.overlays import overlay

__all__ = [
    "Fault",
    "Maze",
    "MazeError",
    "Solution",
    "Verdict",
    "check",
    "generate",
    "overlay",
    "read",
    "solve",
]

# The page starts sooner without these.
_ON_FIRST_USE = {
    "generate": ".mazes.generators",
    "check": ".assignment.judge",
    "overlay": ".views.overlays",
    "Fault": ".assignment.judge.verdict",
    "Verdict": ".assignment.judge.verdict",
}


def solve(
    maze: Maze | str,
    algorithm: str = _DEFAULT_ALGORITHM,
    order: str = _DEFAULT_ORDER,
    *,
    diagonal: bool = False,
    heuristic: str | None = None,
    weight: float = 1,
) -> Solution:
    """Searches a maze, and returns the `Solution` with its path and its trace.

    Parameters:
        maze: a Maze, or the text of one.
        algorithm: such as "backtrack", "bfs" or "astar".
        order: the directions to try, as letters of RLUD or NSEW.
        diagonal: whether a move may be diagonal.
        heuristic, weight: for the searches that use an estimate.

    It raises MazeError if the text is no maze, or an option does not suit the algorithm. A maze
    with no path is no error: the solution's `solved` is then false.

    >>> solve("#####\\n#S F#\\n#####").path
    [(1, 1), (1, 2), (1, 3)]
    """
    maze = read(maze) if isinstance(maze, str) else maze
    return _search(maze, algorithm, order, diagonal, heuristic=heuristic, weight=weight)


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name], __name__), name)


def _picture(shown: Maze | Solution) -> str:
    """Draws a maze or a solution as SVG, for a notebook to show."""
    from .views.svg import blank, solved

    return blank(shown) if isinstance(shown, Maze) else solved(shown)


# A notebook looks for this method. It is added from here, so that the data imports no view.
Maze._repr_svg_ = Solution._repr_svg_ = _picture  # type: ignore[attr-defined]
