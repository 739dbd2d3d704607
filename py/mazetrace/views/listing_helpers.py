"""What the Python listings take for granted: the maze, `neighbours` and the rest."""

from collections import deque
from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf
from typing import Any

from mazetrace.mazes.maze import Position
from mazetrace.mazes.solvers.moves import DIRECTIONS
from mazetrace.mazes.solvers.solution import Solution

FOUND = -1

Parents = dict[Position, Position | None]


class PriorityQueue:
    """The lowest f comes out first, then the lowest h, then the oldest. Each cell comes once."""

    def __init__(self, first: Position) -> None:
        self.heap: list[tuple[float, float, int, Position]] = [(0, 0, 0, first)]
        self.taken: set[Position] = set()
        self.age = 0

    def __bool__(self) -> bool:
        while self.heap and self.heap[0][-1] in self.taken:
            heappop(self.heap)
        return bool(self.heap)

    def put(self, cell: Position, f: float, h: float = 0) -> None:
        self.age += 1
        heappush(self.heap, (f, h, self.age, cell))

    def take_lowest(self) -> Position:
        self.taken.add(cell := heappop(self.heap)[-1])
        return cell


class Search:
    def __init__(self, first: list[Position]) -> None:
        self.queue = deque(first)
        self.came_from: Parents = dict.fromkeys(first)

    def is_new(self, cell: Position) -> bool:
        return cell not in self.came_from


class Helpers:
    def __init__(self, solution: Solution) -> None:
        self.solution, self.moves = solution, solution.directions
        rows = enumerate(solution.maze.text().splitlines())
        self.maze = {
            (row, col): " " if symbol.isdigit() else symbol
            for row, line in rows
            for col, symbol in enumerate(line)
        }
        self.path: set[Position] = set()
        self.stopped = False  # a deep recursion must be ended by returning, not by raising

    def namespace(self) -> dict[str, Any]:
        maze, estimate = self.solution.maze, self.moves.estimator()
        facing = self.moves.names.get(self.solution.trace.first_heading, "right")
        own = "maze neighbours cost mark_path walk_back mark_trail join breadth_first is_wall"
        return {name: getattr(self, name) for name in own.split()} | {
            **{"deque": deque, "inf": inf, "PriorityQueue": PriorityQueue, "Search": Search},
            **{"tried": set(), "trail": set(), "done": set(), "cheapest": {}, "FOUND": FOUND},
            **{"finishes": maze.finishes, "weight": self.moves.weight},
            "estimate": lambda cell: estimate(maze.cell(*cell)),
            "first_facing": DIRECTIONS[facing],
            "right_of": lambda facing: (facing[1], -facing[0]),
            "left_of": lambda facing: (-facing[1], facing[0]),
            "ahead_of": _ahead_of,
        }

    def neighbours(self, row: int, col: int) -> list[Position]:
        """Walls are among them. What is outside the maze, or round a corner, is not."""
        maze, cell = self.solution.maze, self.solution.maze.cell(row, col)
        return [
            to
            for step in self.moves.names
            if (to := maze.position(cell + step)) in self.maze and not self.stopped
            if self.maze[to] == "#" or step in maze.sides or self.moves.allows(cell, step)
        ]

    def cost(self, source: Position, to: Position) -> float:
        cell = self.solution.maze.cell
        return self.solution.maze.grid[cell(*to)] * self.moves.lengths[cell(*to) - cell(*source)]

    def is_wall(self, cell: Position, facing: Position) -> bool:
        return self.maze.get(_ahead_of(cell, facing), "#") == "#"

    def mark_path(self, row: int, col: int) -> None:
        self.path.add((row, col))

    def mark_trail(self, trail: Iterable[Position]) -> bool:
        self.path.update(trail)
        return True

    def walk_back(self, row: int, col: int, came_from: Parents) -> bool:
        cell: Position | None = row, col
        while cell:
            self.path.add(cell)
            cell = came_from[cell]
        return True

    def join(self, this: Search, cell: Position, other: Search, to: Position) -> bool:
        return self.walk_back(*cell, this.came_from) and self.walk_back(*to, other.came_from)

    def breadth_first(self, row: int, col: int) -> bool:
        search = Search([(row, col)])
        while search.queue:
            if self.maze[cell := search.queue.popleft()] == "F":
                return self.walk_back(*cell, search.came_from)
            for to in self.neighbours(*cell):
                if self.maze[to] != "#" and search.is_new(to):
                    search.came_from[to] = cell
                    search.queue.append(to)
        return False


def _ahead_of(cell: Position, facing: Position) -> Position:
    return cell[0] + facing[0], cell[1] + facing[1]
