"""This module holds the result of a search."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt

from mazetrace.mazes.maze import Maze, Position
from mazetrace.mazes.trace import Trace

from .moves import Moves
from .table import Algorithm, algorithm_named


@dataclass(frozen=True)
class Solution:
    """This is a search's path and trace. `length`, `moves` and `cost` are None with no path."""

    maze: Maze = field(repr=False)
    algorithm: str
    order: str  # of the directions to try, such as "RLUD"
    diagonal: bool
    cells: list[int] = field(repr=False)  # the path from start to finish, or empty
    trace: Trace = field(repr=False, compare=False)
    heuristic: str | None = None
    weight: float = 1  # what the heuristic is multiplied by

    @property
    def method(self) -> Algorithm:
        """Returns the Algorithm that `algorithm` names."""
        return algorithm_named(self.algorithm)

    @property
    def directions(self) -> Moves:
        """Returns a Moves of the directions that the search could take, and its heuristic."""
        return Moves(self.maze, self.order, self.diagonal, self.heuristic, self.weight)

    @property
    def solved(self) -> bool:
        """Says whether a path was found."""
        return bool(self.cells)

    @property
    def gave_up(self) -> str:
        """Returns a sentence on why the search stopped with no answer, or "" if it did not."""
        return self.trace.gave_up

    @property
    def path(self) -> list[Position]:
        """Lists the (row, column) of each cell from start to finish, or [] with no path."""
        return [self.maze.position(cell) for cell in self.cells]

    @property
    def length(self) -> int | None:
        """Counts the path's cells, not counting start and finish. It is None with no path."""
        return len(self.cells) - 2 if self.solved else None

    @property
    def moves(self) -> int | None:
        """Counts the moves from the start to the finish, or returns None with no path."""
        return len(self.cells) - 1 if self.solved else None

    @property
    def cell_moves(self) -> int | None:
        """Counts the moves from room to room. It is None without thin walls, or without a path."""
        if not (self.solved and self.maze.thin):
            return None
        return max(0, sum(row % 2 and col % 2 for row, col in self.path) - 1)

    @property
    def equal_costs(self) -> bool:
        """Says whether every move costs 1, as it does with no diagonals and no terrain."""
        return not (self.diagonal or self.maze.weighted)

    @property
    def cost(self) -> float | None:
        """Adds up the entered cells' costs, times √2 for a diagonal. It is None with no path."""
        if not self.solved or self.equal_costs:
            return self.moves
        grid, sides = self.maze.grid, self.maze.sides
        return sum(grid[b] * (1 if b - a in sides else sqrt(2)) for a, b in pairwise(self.cells))

    @property
    def optimal(self) -> bool:
        """Says whether the algorithm guarantees that no path costs less."""
        return self.method.is_optimal(self.equal_costs) and not self.may_overestimate

    @property
    def may_overestimate(self) -> bool:
        """Says whether this is A* or IDA* with an estimate that can be more than the true cost."""
        return self.method.weighted and self.directions.may_overestimate

    @property
    def calls(self) -> int | None:
        """Counts the calls that a recursive search made, or returns None for any other search."""
        return self.trace.count("push") if self.method.recursive else None

    @property
    def max_depth(self) -> int | None:
        """Returns the most calls that were on the stack at once, or None if it is not recursive."""
        return max(self.trace.depths()) if self.method.recursive else None

    @property
    def notices(self) -> list[str]:
        """Lists what was guessed in reading the maze, and why the search gave up, if it did."""
        return [*self.maze.reading.notices, *filter(None, [self.gave_up])]
