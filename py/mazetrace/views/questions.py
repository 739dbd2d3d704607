"""This module finds Predict's questions, which are the steps where a search has a real choice."""

from collections.abc import Iterator
from typing import NamedTuple

from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.solvers.wall_follower import right_turns
from mazetrace.mazes.trace import CELL_MASK, effect_of

from .narration import Narrator
from .wording import number

MOST_QUESTIONS = 200
QUEUE_RULES = {
    "Stack": "A stack gives up the cell that was added last.",
    "Queue": "A queue gives up the cell that has waited longest.",
    "Priority queue": "The lowest f goes first; a tie goes to the lower h, then the older entry.",
}


class Question(NamedTuple):
    """This asks which cell the search goes to next."""

    step: int  # the search pauses here
    answer: int  # the cell that it goes to
    options: list[int]  # the cells that it could choose from
    rule: str  # the sentences that explain the answer


def questions(solution: Solution) -> Iterator[Question]:
    """Yields a quiz question, on where the search goes next, for each step with a real choice."""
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
            options = [to for to in ways if to not in tried or to == cell]
            if len(options) > 1:
                rule = f"The order is {', '.join(moves.names.values())}. {narrator.sentence(step)}"
                if not solution.method.recursive:
                    rule = _wall_rule(solution, step)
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


def _wall_rule(solution: Solution, step: int) -> str:
    """Returns the sentences that explain the wall follower's next move at that step.

    Until it first touches a wall, they say that it goes straight on, or turns at the wall ahead.
    After that, they give the right-hand rule.
    """
    maze, heading, events = solution.maze, solution.trace.first_heading, solution.trace.events
    to_the_right = right_turns(maze)[heading]
    straight = range(maze.start_cell, maze.start_cell + step * heading, heading)
    if not all(
        events[at] & CELL_MASK == cell and maze.grid[cell + to_the_right]
        for at, cell in enumerate(straight)
    ):
        facing = f"It starts facing {solution.directions.names[heading]}. " * (step == 1)
        return f"{facing}Keep the right hand on the wall: right if open, else ahead, else left."
    if maze.grid[straight[-1] + heading]:
        way = solution.directions.names[heading]
        return f"No wall is at its right hand yet, so it goes straight on: {way}."
    return "The wall ahead is the first that it meets. It turns left, to put its right hand on it."


def comparison(solution: Solution, step: int, cells: list[int]) -> str:
    """Returns a sentence with the cost g, estimate h and priority f of each cell at a step.

    `cells` are indexes into the grid. One that is not then in the queue is said not to be. It
    returns "" if the search has no priority queue.
    """
    trace, scores = solution.trace, {}
    if not trace.scores:
        return ""
    entries = (event for event in trace.events[:step] if effect_of(event).verb == "enqueue")
    for count, event in enumerate(entries):
        scores[event & CELL_MASK] = trace.scores[3 * count : 3 * count + 3]
    for event in trace.events[:step]:
        if effect_of(event).verb == "dequeue":
            del scores[event & CELL_MASK]

    def figures(cell: int) -> str:
        """Returns words for a cell's g, h and f, or that it is not in the queue."""
        if cell not in scores:
            return "is not in the queue"
        return "has g = {}, h = {}, f = {}".format(*map(number, scores[cell]))

    return "; ".join(f"{solution.maze.label(cell)} {figures(cell)}" for cell in cells) + "."
