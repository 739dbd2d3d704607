"""This module works out the numbers and arrows that can be written on the cells."""

from array import array
from collections.abc import Iterator
from math import isnan, nan

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Position
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.trace import CELL_MASK, Trace, effect_of

OVERLAYS = {
    "order": "Visit order",
    "depth": "Depth or distance",
    "g": "g, the cost so far",
    "h": "h, the estimate",
    "f": "f, the priority",
    "parents": "Arrows to parents",
}


def overlay(solution: Solution, name: str) -> dict[Position, float | Position]:
    """Returns a value, such as its depth, for each cell that a search reached, by its position.

    Parameters:
        name: "order", "depth", "g", "h", "f" or "parents". Any other raises MazeError.

    A cell that was reached more than once has its last value.
    """
    position, trace = solution.maze.position, solution.trace
    values = {
        event & CELL_MASK: value
        for event, value in zip(trace.events, overlay_values(trace, name), strict=True)
        if not isnan(value)
    }
    if name == "parents":
        return {position(cell): position(cell + int(to)) for cell, to in values.items() if to}
    return {position(cell): round(value, 4) for cell, value in values.items()}


def overlay_values(trace: Trace, name: str) -> "array[float]":
    """Returns, for each event, the number that the named overlay writes on its cell, or NaN.

    `name` is a key of OVERLAYS, such as "depth", and any other raises MazeError. For "parents", the
    number is what to add to the cell's index to reach its parent, or 0 if it has none.
    """
    if name not in OVERLAYS:
        raise MazeError(f"There is no overlay “{name}”. Choose from {', '.join(OVERLAYS)}.")
    values = array("f", [nan]) * len(trace)
    scores = iter(trace.scores["ghf".find(name) :: 3])
    depths, visits = {0: -1}, 0
    for index, verb, cell, parent in _arrivals(trace):
        if verb != "dequeue":
            depths[cell] = depths[parent] + 1
        if name == "order" and verb != "enqueue":
            values[index] = visits = visits + 1
        elif name == "depth" and verb != "dequeue":
            values[index] = depths[cell]
        elif name == "parents" and verb != "dequeue":
            values[index] = parent - cell if parent else 0
        elif name in "ghf" and verb == "enqueue":
            values[index] = next(scores, nan)
    return values


def _arrivals(trace: Trace) -> Iterator[tuple[int, str, int, int]]:
    """Yields each push, enqueue and dequeue as (index in the trace, verb, cell, parent).

    The parent is the cell that the search was at just before, or 0 if there was none.
    """
    sources = [0]
    for index, event in enumerate(trace.events):
        cell, verb = event & CELL_MASK, effect_of(event).verb
        if verb in ("push", "enqueue", "dequeue"):
            yield index, verb, cell, sources[-1]
        if verb == "push":
            sources.append(cell)
        elif verb == "pop":
            sources.pop()
        elif verb == "dequeue":
            sources = [cell]
