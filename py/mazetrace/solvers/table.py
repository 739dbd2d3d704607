"""Every search, and what it promises. The page, the report and the tests all read this."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ..errors import MazeError
from ..maze import Maze
from ..trace import Trace
from .backtrack import backtrack
from .backtrack_forget import backtrack_forget
from .best_first import astar, dijkstra, greedy
from .bfs import bfs
from .bidirectional import bidirectional
from .dead_end_fill import dead_end_fill
from .ida_star import ida_star
from .moves import Moves
from .wall_follower import wall_follower


class Algorithm(NamedTuple):
    search: Callable[[Maze, Moves, Trace], list[int]]
    title: str
    memory: Literal["Call stack", "Trail", "Queue", "Priority queue"]
    optimal: Literal["never", "equal costs", "always"] = "never"
    diagonal: bool = True

    @property
    def name(self) -> str:
        return self.search.__name__.replace("_", "-")

    @property
    def recursive(self) -> bool:
        return self.memory == "Call stack"

    @property
    def promise(self) -> str:
        return {
            "never": "Finds a path, not always the shortest.",
            "equal costs": "Shortest when every move costs the same.",
            "always": "Always finds a shortest path, whatever moves cost.",
        }[self.optimal]

    def is_optimal(self, equal_costs: bool) -> bool:
        return self.optimal == "always" or (self.optimal == "equal costs" and equal_costs)


DEFAULT_ALGORITHM = "backtrack"
ALGORITHMS = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm(backtrack, "Backtracking", "Call stack"),
        Algorithm(backtrack_forget, "Backtracking that forgets", "Call stack"),
        Algorithm(bfs, "Breadth-first search", "Queue", "equal costs"),
        Algorithm(dijkstra, "Dijkstra", "Priority queue", "always"),
        Algorithm(astar, "A*", "Priority queue", "always"),
        Algorithm(greedy, "Greedy best-first", "Priority queue"),
        Algorithm(bidirectional, "Bidirectional search", "Queue", "equal costs"),
        Algorithm(ida_star, "IDA*", "Call stack", "always"),
        Algorithm(wall_follower, "Wall follower", "Trail", diagonal=False),
        Algorithm(dead_end_fill, "Dead-end filling", "Queue", "equal costs", diagonal=False),
    )
}


def algorithm_named(name: str) -> Algorithm:
    if name not in ALGORITHMS:
        raise MazeError(f"There is no algorithm “{name}”. Choose from {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[name]
