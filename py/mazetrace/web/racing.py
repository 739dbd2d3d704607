"""This module serves the Compare tab."""

from mazetrace.assignment.table import Assignment
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.solvers.table import algorithm_named
from mazetrace.mazes.trace import CELL_MASK, Trace, effect_of
from mazetrace.views.wording import counted, number

from .shown import Data, board, maze_from, overlaid, run, searched


def race(
    assignment: Assignment,
    text: str,
    choices: Data,
    diagonal: bool,
    entrants: list[list[str]],
    overlay: str,
) -> Data:
    """Runs two to four searches on one maze, and returns their "runs" and a sentence on who won.

    Each entrant is a list of an algorithm, an order and perhaps a heuristic and a weight. With
    `diagonal`, one that cannot move diagonally gets an empty run. `choices` are the user's settings
    for the maze reader. Any other number of entrants raises MazeError.
    """
    if not 2 <= len(entrants) <= 4:
        raise MazeError("Compare two to four searches.")
    maze = maze_from(assignment, text, choices)
    searches = [_search_of(entrant, diagonal) for entrant in entrants]
    has_orders = len({how["order"] for how in searches}) > 1
    lanes, raced = [], []
    for how in searches:
        name = _title_of(how, has_orders)
        if diagonal and not algorithm_named(how["algorithm"]).diagonal:
            caption = f"{name}: cannot move diagonally"
            lanes.append({**run(maze, Trace(maze)), "row": {}, "caption": caption})
            continue
        raced.append((name, solution := searched(maze, how)))
        caption = name + ": not guaranteed shortest" * solution.may_overestimate
        lane = run(maze, solution.trace, solution.cells) | overlaid(solution.trace, overlay)
        lanes.append({**lane, "row": _row(solution), "caption": caption})
    return {"board": board(maze), "runs": lanes, "result": _result(raced)}


def _search_of(entrant: list[str], diagonal: bool) -> Data:
    """Turns a list of algorithm, order, heuristic and weight into a dict of a search's options."""
    how: Data = dict(zip(("algorithm", "order", "heuristic", "weight"), entrant, strict=False))
    return how | {"diagonal": diagonal, "weight": float(how.get("weight", 1))}


def _title_of(how: Data, has_order: bool) -> str:
    """Returns a search's title with its options, such as "A* (RLUD, weight 2)".

    The order of directions is included only if `has_order`.
    """
    method = algorithm_named(how["algorithm"])
    options = [how["order"]] if has_order else []
    if method.guided and how.get("heuristic"):
        options.append(how["heuristic"])
    if method.weighted and how["weight"] != 1:
        options.append(f"weight {number(how['weight'])}")
    return f"{method.title} ({', '.join(options)})" if options else method.title


def _result(raced: list[tuple[str, Solution]]) -> str:
    """Returns sentences on which search finished in the fewest steps, and which route is cheapest.

    `raced` pairs each search's name with its solution. If none found a route, it says so.
    """
    solved = [(name, solution) for name, solution in raced if solution.solved]
    if not solved:
        return "None of them finds a path."
    fewest = min(len(solution.trace) for _, solution in solved)
    best = min((solution for _, solution in solved), key=lambda each: each.cost or 0)
    first = " and ".join(name for name, each in solved if len(each.trace) == fewest)
    cost = number(best.cost or 0)
    shortest = " and ".join(name for name, each in solved if number(each.cost or 0) == cost)
    path = f"Shortest path, of {counted(best.length or 0, 'cell')}"
    if not best.equal_costs:
        path = f"Cheapest path, at a cost of {cost}"
    return f"First, in {counted(fewest, 'step')}: {first}. {path}: {shortest}."


def _row(solution: Solution) -> Data:
    """Returns a search's figures: cells visited, peak stack or queue, length, cost and steps."""
    visited, held, peak = set(), set(), 0
    for event in solution.trace.events:
        cell, (verb, paint) = event & CELL_MASK, effect_of(event)
        if verb in ("push", "dequeue") or paint == "dead":
            visited.add(cell)
        if verb in ("push", "enqueue"):
            held.add(cell)
            peak = max(peak, len(held))
        elif verb in ("pop", "dequeue"):
            held.discard(cell)
    no_answer = "gave up" if solution.gave_up else "no path"
    return {
        "visited": len(visited),
        "peak": _peak_of_stack(solution.trace) if solution.method.memory == "Stack" else peak,
        "length": solution.length if solution.solved else no_answer,
        "cost": number(solution.cost) if solution.cost else "–",
        "steps": len(solution.trace),
    }


def _peak_of_stack(trace: Trace) -> int:
    """Returns the greatest height that a search's own stack reached. A cell may be on it twice."""
    stack: list[int] = []
    peak = 0
    for event in trace.events:
        if effect_of(event).verb == "enqueue":
            stack.append(event & CELL_MASK)
            peak = max(peak, len(stack))
        elif effect_of(event).verb == "dequeue":
            while stack.pop() != event & CELL_MASK:
                pass
    return peak
