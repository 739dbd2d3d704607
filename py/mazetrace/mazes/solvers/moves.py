"""This module has the directions, the order to try them in, and which of them a cell allows."""

from collections.abc import Callable
from math import hypot
from operator import itemgetter

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze

DEFAULT_ORDER = "RLUD"
DIRECTIONS = {
    "right": (0, 1),
    "left": (0, -1),
    "up": (-1, 0),
    "down": (1, 0),
    "up-right": (-1, 1),
    "up-left": (-1, -1),
    "down-right": (1, 1),
    "down-left": (1, -1),
}
# √2 to 32 binary places: sums stay exact, so equal routes tie instead of differing by rounding.
DIAGONAL_LENGTH = round(2**0.5 * 2**32) / 2**32
FEW_FINISHES = 8

MAX_WEIGHT = 100
# Each takes the rows and the columns that lie between a cell and the finish.
HEURISTICS: dict[str, Callable[[int, int], float]] = {
    "manhattan": lambda down, across: down + across,
    "euclidean": hypot,
    "octile": lambda down, across: down + across - (2 - DIAGONAL_LENGTH) * min(down, across),
    "chebyshev": max,
    "zero": lambda down, across: 0,
}

Exits = list[tuple[int, ...]]


def parse_order(order: str) -> str:
    """Returns an order of directions in RLUD letters ("ESWN" is "RDLU"), or raises MazeError."""
    letters = "".join(order.upper().replace(",", " ").split())
    if sorted(letters) == sorted("NSEW"):
        return letters.translate(str.maketrans("NSEW", "UDRL"))
    if sorted(letters) != sorted(DEFAULT_ORDER):
        raise MazeError(
            f"The order “{order}” must name each direction once, as letters of RLUD or NSEW."
        )
    return letters


class Moves:
    """These are the steps that a search may take. A step is added to a cell to reach another."""

    def __init__(
        self,
        maze: Maze,
        order: str = DEFAULT_ORDER,
        diagonal: bool = False,
        heuristic: str | None = None,
        weight: float = 1,
    ) -> None:
        self.maze = maze
        self.diagonal = diagonal
        self.heuristic = heuristic or ("octile" if diagonal else "manhattan")
        self.weight = weight
        if self.heuristic not in HEURISTICS:
            known = ", ".join(HEURISTICS)
            raise MazeError(f"There is no heuristic “{heuristic}”. Choose from {known}.")
        if not 0 <= weight <= MAX_WEIGHT:
            raise MazeError(f"The weight must be from 0 to {MAX_WEIGHT}.")
        every = list(DIRECTIONS)
        # Each step's direction, in the order to try them.
        names = [every[DEFAULT_ORDER.index(letter)] for letter in order]
        self.names: dict[int, str] = {}
        self.lengths: dict[int, float] = {}  # each step's length: 1, or √2 for a diagonal
        for name in names + every[4:] if diagonal else names:
            down, right = DIRECTIONS[name]
            self.names[down * maze.width + right] = name
            self.lengths[down * maze.width + right] = DIAGONAL_LENGTH if down and right else 1

    def allows(self, cell: int, step: int) -> bool:
        """Says whether the offset `step` from a grid index meets no wall, and cuts no corner."""
        return all(self.maze.grid[cell + part] for part in self._crossed(step))

    def exits(self) -> Exits:
        """Lists, for each grid index, the offsets to its open neighbours, in the order to try."""
        # The grid as one big integer, a byte a cell, so that a shift tests every cell at once.
        grid = self.maze.grid
        floor = int.from_bytes(grid.translate(b"\0" + b"\1" * 255), "little")
        masks = 0
        choices: Exits = [()]
        for bit, step in enumerate(self.names):
            allowed = floor
            for part in self._crossed(step):
                allowed &= floor >> 8 * part if part > 0 else floor << -8 * part
            masks |= allowed << bit
            choices += [(*earlier, step) for earlier in choices]
        return list(itemgetter(*masks.to_bytes(len(grid), "little"))(choices))

    @property
    def may_overestimate(self) -> bool:
        """Says whether the weighted estimate can be more than the true cost to the finish."""
        if self.heuristic == "zero" or not self.weight:
            return False
        return self.weight > 1 or (self.diagonal and self.heuristic == "manhattan")

    def estimator(self) -> Callable[[int], float]:
        """Returns a function, h, that estimates the distance from a grid index to a finish."""
        width, distance = self.maze.width, HEURISTICS[self.heuristic]
        finishes = [divmod(cell, width) for cell in self.maze.finish_cells]

        def to_box(top: int, left: int, bottom: int, right: int) -> Callable[[int], float]:
            downs = [max(top - row, 0, row - bottom) for row in range(self.maze.rows + 2)]
            acrosses = [max(left - col, 0, col - right) for col in range(width)]
            if self.heuristic == "manhattan":  # the usual one, without the cost of a call
                return lambda cell: downs[cell // width] + acrosses[cell % width]
            return lambda cell: distance(downs[cell // width], acrosses[cell % width])

        if 1 < len(finishes) <= FEW_FINISHES:
            each = [to_box(row, col, row, col) for row, col in finishes]
            return lambda cell: min([estimate(cell) for estimate in each])
        rows, cols = zip(*finishes, strict=True)
        return to_box(min(rows), min(cols), max(rows), max(cols))

    def _crossed(self, step: int) -> set[int]:
        """Returns the offsets of the cells that a step needs open: a diagonal's two sides too."""
        down, right = DIRECTIONS[self.names[step]]
        return {step, down * self.maze.width, right} - {0}
