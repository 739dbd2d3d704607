"""Makes random mazes of any size, with their ends where an assignment has them."""

from collections.abc import Sequence
from random import Random

from mazetrace.mazes.maze import FLOOR, WALL, Maze
from mazetrace.mazes.solvers import search

from .table import Assignment

WINDING = 0.85  # how often a corridor goes on, and does not branch
CALLS_A_CELL, SPARE_CALLS = 10, 3000
ROOM = 3, 4


class MazeBuilder:
    """This builds one random maze. It begins with no loops, and its methods change `grid`."""

    def __init__(self, assignment: Assignment, rows: int, cols: int, seed: str) -> None:
        """Carves random corridors with no loops. The start and the finish are not yet placed."""
        self.assignment, self.chance = assignment, Random(seed).random  # the same on any Python
        self.grid = bytearray((rows + 2) * (cols + 2))
        # An empty maze, only for working out cells.
        self.shape = shape = Maze(rows, cols, b"", 0, frozenset())
        inset = int(assignment.is_walled)
        self.inside = [
            shape.cell(row, col)
            for row in range(inset, rows - inset)
            for col in range(inset, cols - inset)
        ]
        self._grow(self.inside[0] if assignment.ends == "corners" else self.pick(self.inside))
        self.start = self.finish = 0

    def maze(self) -> Maze:
        """Returns the maze built so far, with its start and finish, as a Maze."""
        rows, cols = self.shape.rows, self.shape.cols
        return Maze(rows, cols, bytes(self.grid), self.start, frozenset({self.finish}))

    def pick(self, cells: Sequence[int]) -> int:
        """Returns one of the cells at random, or 0 if there are none."""
        return cells[int(self.chance() * len(cells))] if cells else 0

    def _grow(self, first: int) -> None:
        """Carves corridors outwards from one cell, without ever making a loop."""
        inside, waiting = set(self.inside), [first]
        while waiting:
            cell = waiting.pop(-1 if self.chance() < WINDING else self.pick(range(len(waiting))))
            if not self.grid[cell] and len(self._open_sides(cell)) <= 1:
                self.grid[cell] = FLOOR
                sides = sorted(self.shape.sides, key=lambda _: self.chance())
                waiting += [cell + side for side in sides if cell + side in inside]

    def _open_sides(self, cell: int) -> list[int]:
        """Lists the steps from a cell that lead to floor, as offsets from its index in `grid`."""
        return [side for side in self.shape.sides if self.grid[cell + side]]

    def add_loops(self, count: int) -> None:
        """Opens up to that many walls, each of which has floor on just two opposite sides."""
        for _ in range(count):
            walls = ((cell, self._open_sides(cell)) for cell in self.inside if not self.grid[cell])
            cell = self.pick([at for at, sides in walls if len(sides) == 2 and not sum(sides)])
            if cell:
                self.grid[cell] = FLOOR

    def add_room(self) -> None:
        """Clears the walls from a small rectangle that begins at random in the upper half."""
        corner, inside = self.pick(self.inside[: len(self.inside) // 2]), set(self.inside)
        for row in range(ROOM[0]):
            for cell in inside.intersection(range(corner, corner + ROOM[1])):
                below = cell + row * self.shape.width
                if below in inside:
                    self.grid[below] = FLOOR

    def place_ends(self) -> bool:
        """Places the start and the finish as the assignment asks, and says whether that worked.

        It may open gaps in the outer wall for them.
        """
        ends, (_, _, up, down) = self.assignment.ends, self.shape.sides
        if ends == "corners":
            self.start, self.finish = self.inside[0], self.inside[-1]
        elif ends == "edges":
            self.start, self.finish = self._way_out([up]), self._way_out([down])
        elif ends == "edge":
            self.start, self.finish = (self._way_out(self.shape.sides) for _ in "sf")
            if not (self.assignment.tells("start") or self.assignment.tells("finish")):
                self.start, self.finish = sorted([self.start, self.finish])  # the first gap
        else:
            floor = [cell for cell in self.inside if self.grid[cell]]
            self.start, self.finish = self.pick(floor), self.pick(floor)
        return bool(self.grid[self.start] and self.grid[self.finish]) and self.start != self.finish

    def _way_out(self, sides: Sequence[int]) -> int:
        """Picks a random open cell on an edge for a start or finish, and returns its index, or 0.

        `sides` has the edges to choose one from, each as the offset of a step towards it. In a
        walled maze the cell is in the outer wall, which this opens.
        """
        side, inside = self.pick(sides), set(self.inside)
        cell = self.pick([at for at in self.inside if self.grid[at] and at + side not in inside])
        if cell and self.assignment.is_walled:
            cell += side
            self.grid[cell] = FLOOR
        return cell

    def cut(self, where: float) -> None:
        """Adds walls until no path leads from the start to the finish, unless the two touch.

        Each wall goes on the shortest path that is left, at the fraction `where`, from 0 to 1,
        along it.
        """
        while len(path := search(self.maze(), "bfs").cells) > 2:
            self.grid[path[1 + int(where * (len(path) - 3))]] = WALL


def is_quick_to_exhaust(maze: Maze) -> bool:
    """Says whether even a search that tries every path would end in good time.

    The limit is CALLS_A_CELL calls for each open cell, and SPARE_CALLS more.
    """
    calls_left = CALLS_A_CELL * maze.open_count + SPARE_CALLS
    free, waiting, sides = bytearray(maze.grid), [maze.start_cell], maze.sides
    while waiting and calls_left:
        cell = waiting.pop()
        if cell < 0:
            free[-cell] = FLOOR
        else:
            free[cell], calls_left = WALL, calls_left - 1
            waiting += [-cell, *(cell + side for side in sides if free[cell + side])]
    return not waiting
