"""The result of a search."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt

from mazetrace.mazes.maze import Maze, Position
from mazetrace.mazes.trace import Trace

from .moves import Moves
from .table import Algorithm, algorithm_named


@dataclass(frozen=True)
class Solution:
    """`length`, `moves` and `cost` are None unless `solved`."""

    maze: Maze = field(repr=False)
    algorithm: str
    order: str
    diagonal: bool
    cells: list[int] = field(repr=False)
    trace: Trace = field(repr=False, compare=False)
    heuristic: str | None = None
    weight: float = 1

    @property
    def method(self) -> Algorithm:
        return algorithm_named(self.algorithm)

    @property
    def directions(self) -> Moves:
        return Moves(self.maze, self.order, self.diagonal, self.heuristic, self.weight)

    @property
    def solved(self) -> bool:
        return bool(self.cells)

    @property
    def gave_up(self) -> str:
        """Why the search stopped without an answer either way, or "" if it has one."""
        return self.trace.gave_up

    @property
    def path(self) -> list[Position]:
        return [self.maze.position(cell) for cell in self.cells]

    @property
    def length(self) -> int | None:
        """The cells between the start and the finish."""
        return len(self.cells) - 2 if self.solved else None

    @property
    def moves(self) -> int | None:
        return len(self.cells) - 1 if self.solved else None

    @property
    def cell_moves(self) -> int | None:
        """For thin walls, moves between rooms: the tiles on odd rows and columns."""
        if not (self.solved and self.maze.thin):
            return None
        return max(0, sum(row % 2 and col % 2 for row, col in self.path) - 1)

    @property
    def equal_costs(self) -> bool:
        return not (self.diagonal or self.maze.weighted)

    @property
    def cost(self) -> float | None:
        if not self.solved or self.equal_costs:
            return self.moves
        grid, sides = self.maze.grid, self.maze.sides
        return sum(grid[b] * (1 if b - a in sides else sqrt(2)) for a, b in pairwise(self.cells))

    @property
    def optimal(self) -> bool:
        """Whether the algorithm guarantees that no path costs less."""
        return self.method.is_optimal(self.equal_costs) and not self.may_overestimate

    @property
    def may_overestimate(self) -> bool:
        """Whether the heuristic or the weight has cost the algorithm its guarantee."""
        return self.method.weighted and self.directions.may_overestimate

    @property
    def calls(self) -> int | None:
        return self.trace.count("push") if self.method.recursive else None

    @property
    def max_depth(self) -> int | None:
        return max(self.trace.depths()) if self.method.recursive else None

    @property
    def notices(self) -> list[str]:
        return [*self.maze.reading.notices, *filter(None, [self.gave_up])]
