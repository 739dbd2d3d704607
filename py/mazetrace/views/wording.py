"""Phrases that every view shares."""

import re

from mazetrace.mazes.solvers import search
from mazetrace.mazes.solvers.solution import Solution

SUCCESS = "Success"
NO_SOLUTION = "There is no solution to this maze"
CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Spells out what would command a terminal, or turn the text round."""
    return CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def both_counts(length: int) -> str:
    return f"{counted(length, 'cell')} between start and finish ({counted(length + 1, 'move')})"


def answer(solution: Solution) -> str:
    if solution.length is None:
        return solution.gave_up or NO_SOLUTION
    parts = [both_counts(solution.length)]
    if solution.cell_moves is not None:
        parts.append(f"{counted(solution.cell_moves, 'move')} from room to room")
    if not solution.equal_costs:
        parts.append(f"cost {number(solution.cost or 0)}")
    if solution.may_overestimate:
        parts.append("not guaranteed shortest")
    return ", ".join(parts)


def shortest_beside(solution: Solution) -> str:
    """What to add to the answer of a search whose estimate can be too high."""
    if not (solution.solved and solution.may_overestimate):
        return ""
    best = search(solution.maze, "dijkstra", solution.order, solution.diagonal)
    if solution.equal_costs:
        return f": the shortest has {counted(best.length or 0, 'cell')}"
    return f": the cheapest costs {number(best.cost or 0)}"
