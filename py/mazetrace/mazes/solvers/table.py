"""This module lists every search and what it promises, for the page, reports and tests."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import Trace

from .backtrack import backtrack
from .backtrack_forget import backtrack_forget
from .best_first import astar, dijkstra, greedy
from .bfs import bfs
from .bidirectional import bidirectional
from .dead_end_fill import dead_end_fill
from .dfs import dfs
from .ida_star import ida_star
from .moves import Moves
from .previous_only import previous_only
from .wall_follower import wall_follower


class Algorithm(NamedTuple):
    """This is one search, with what the page and the reports need to know about it."""

    search: Callable[[Maze, Moves, Trace], list[int]]
    title: str
    memory: Literal["Call stack", "Trail", "Stack", "Queue", "Priority queue"]
    optimal: Literal["never", "equal costs", "always"] = "never"  # when its path is the cheapest
    diagonal: bool = True  # it can move diagonally
    guided: bool = False  # by a heuristic
    languages: tuple[str, ...] = ()  # of its listings, beside Python and pseudocode
    repeats: bool = False  # it explores cells again and again, so even a small maze can be slow

    @property
    def name(self) -> str:
        """Returns the name that users type, such as "ida-star"."""
        return self.search.__name__.replace("_", "-")

    @property
    def recursive(self) -> bool:
        """Says whether the search calls itself, and so keeps its place on the call stack."""
        return self.memory == "Call stack"

    @property
    def weighted(self) -> bool:
        """Says whether the search takes a weight for its estimate, as only A* and IDA* do."""
        return self.guided and self.optimal == "always"

    @property
    def listing(self) -> str:
        """Returns the file name, without a suffix, of its textbook code in static/listings."""
        return "best-first" if self.memory == "Priority queue" else self.name

    @property
    def promise(self) -> str:
        """Returns a sentence on whether this search is sure to find the shortest path."""
        return {
            "never": "Finds a path, not always the shortest.",
            "equal costs": "Shortest when every move costs the same.",
            "always": "Always finds a shortest path, whatever moves cost.",
        }[self.optimal]

    def is_optimal(self, equal_costs: bool) -> bool:
        """Says whether it is sure to find a cheapest path, given whether moves cost the same."""
        return self.optimal == "always" or (self.optimal == "equal costs" and equal_costs)


DEFAULT_ALGORITHM = "backtrack"
BRACES = "cpp", "java"
ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm(backtrack, "Backtracking", "Call stack", languages=(*BRACES, "ada")),
        Algorithm(
            backtrack_forget,
            "Backtracking that forgets",
            "Call stack",
            languages=(*BRACES, "ada"),
            repeats=True,
        ),
        Algorithm(dfs, "Depth-first search", "Stack", languages=BRACES),
        Algorithm(bfs, "Breadth-first search", "Queue", "equal costs", languages=BRACES),
        Algorithm(dijkstra, "Dijkstra", "Priority queue", "always", languages=BRACES),
        Algorithm(astar, "A*", "Priority queue", "always", guided=True, languages=BRACES),
        Algorithm(greedy, "Greedy best-first", "Priority queue", guided=True, languages=BRACES),
        Algorithm(bidirectional, "Bidirectional search", "Queue", "equal costs"),
        Algorithm(ida_star, "IDA*", "Call stack", "always", guided=True, repeats=True),
        Algorithm(wall_follower, "Wall follower", "Trail", diagonal=False),
        Algorithm(dead_end_fill, "Dead-end filling", "Queue", "equal costs", diagonal=False),
    )
}
# Lessons show these going wrong. They are not offered with the rest.
MISTAKES = {
    "previous-only": Algorithm(
        previous_only, "Avoid the previous cell", "Call stack", languages=("cpp",)
    )
}


def algorithm_named(name: str) -> Algorithm:
    """Returns the algorithm of that name, even one of MISTAKES, or raises MazeError."""
    if name in MISTAKES:
        return MISTAKES[name]
    if name not in ALGORITHMS:
        raise MazeError(f"There is no algorithm “{name}”. Choose from {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]
