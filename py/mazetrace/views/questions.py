"""Predict: the steps where a search has a real choice."""

from collections.abc import Iterator
from typing import NamedTuple

from ..solvers.solution import Solution
from ..trace import CELL_MASK, effect_of
from .narration import Narrator

QUEUE_RULES = {
    "Queue": "A queue gives up the cell that has waited longest.",
    "Priority queue": "The lowest f goes first; a tie goes to the lower h, then the older entry.",
}


class Question(NamedTuple):
    step: int  # the search pauses here
    answer: int
    options: list[int]
    rule: str


def questions(solution: Solution) -> Iterator[Question]:
    narrator, moves = Narrator(solution), solution.directions
    stack: list[int] = []
    tried: set[int] = set()
    waiting: dict[int, None] = {}
    for step, event in enumerate(solution.trace.events):
        cell, (verb, paint) = event & CELL_MASK, effect_of(event)
        if verb == "push":
            ways = [
                stack[-1] + way for way in moves.names if stack and moves.allows(stack[-1], way)
            ]
            if len(options := [to for to in ways if to not in tried or to == cell]) > 1:
                rule = f"The order is {', '.join(moves.names.values())}. {narrator.sentence(step)}"
                if not solution.method.recursive:
                    rule = "Keep the right hand on the wall: right if open, else ahead, else left."
                yield Question(step, cell, options, rule)
            stack.append(cell)
            tried.add(cell)
        elif verb == "pop":
            stack.pop()
            tried -= {cell} if paint == "clear" else set()
        elif verb == "enqueue":
            waiting[cell] = None
        elif verb == "dequeue":
            if len(waiting) > 1:
                rule = QUEUE_RULES[solution.method.memory]
                if solution.algorithm == "bidirectional":
                    rule += " The two searches take turns, a whole layer each."
                yield Question(step, cell, list(waiting), rule)
            waiting.pop(cell)
