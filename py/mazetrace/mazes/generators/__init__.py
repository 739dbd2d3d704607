"""Makes mazes. One seed gives one maze, everywhere."""

from collections.abc import Callable
from dataclasses import replace
from random import getrandbits
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import FLOOR, WALL, Maze, check_size
from mazetrace.mazes.trace import CARVE, CELL_MASK, Trace

from .carvers import Record, backtracker, kruskal, prim, wilson
from .division import division
from .plan import Plan

GENERATORS: dict[str, Callable[[Plan, Record], None]] = {
    each.__name__: each for each in (backtracker, prim, kruskal, wilson, division)
}
DEFAULT_GENERATOR = "backtracker"
OTHER_NAMES = {"recursive-division": "division", "recursive-backtracker": "backtracker"}


class Carving(NamedTuple):
    """This is a generated maze, with the steps that made it."""

    before: Maze  # solid wall, or one open room for a generator that builds walls
    trace: Trace
    after: Maze


def generate(
    rows: int,
    cols: int,
    algorithm: str = DEFAULT_GENERATOR,
    loops: int = 0,
    seed: int | str | None = None,
) -> Maze:
    """Makes a random maze.

    Parameters:
        rows, cols: its size in characters, with the border.
        algorithm: one of GENERATORS.
        loops: how many more walls to open. With none, it has exactly one path.
        seed: the same seed gives the same maze.

    It raises MazeError for an unknown algorithm, or a size or a number of loops that cannot be.

    >>> generate(5, 7, seed=1).cols
    7
    """
    return carve(rows, cols, algorithm, loops, seed).after


def carve(rows: int, cols: int, algorithm: str, loops: int, seed: int | str | None) -> Carving:
    """Makes a random maze, and returns its blank grid, the steps that made it, and the maze."""
    generator = GENERATORS.get(OTHER_NAMES.get(algorithm, algorithm))
    if not generator:
        raise MazeError(
            f"There is no generator “{algorithm}”. Choose from {', '.join(GENERATORS)}."
        )
    check_size(rows, cols)
    if min(rows, cols) < 3 or max(rows, cols) < 5:
        raise MazeError("The smallest maze that can be generated is 3×5, border included.")
    plan = Plan(rows, cols, getrandbits(64) if seed is None else seed)
    most_loops = (plan.down - 1) * (plan.across - 1)
    if not 0 <= loops <= most_loops:
        raise MazeError(f"A maze of {rows}×{cols} can have from 0 to {most_loops} loops.")
    grid = bytearray(plan.size)
    if generator is division:
        for row in range(2 * plan.down - 1):
            first, count = plan.rooms[0] + row * plan.width, 2 * plan.across - 1
            grid[first : first + count] = bytes([FLOOR]) * count
    before = Maze(rows, cols, bytes(grid), plan.rooms[0], frozenset(plan.rooms[-1:]))
    trace = Trace(before)
    generator(plan, trace.record)
    for event in trace.events:
        grid[event & CELL_MASK] = WALL if generator is division else FLOOR
    standing = [wall for wall in plan.walls() if not grid[wall]] if loops else []
    for _ in range(loops):
        wall = plan.take(standing)
        trace.record(CARVE | wall)
        grid[wall] = FLOOR
    return Carving(before, trace, replace(before, grid=bytes(grid)))
