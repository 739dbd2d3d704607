"""The Compare tab."""

from ..errors import MazeError
from ..maze import Maze
from ..solvers.solution import Solution
from ..solvers.table import algorithm_named
from ..trace import CELL_MASK, Trace, effect_of
from ..views.wording import number
from .shown import Data, board, maze_from, overlaid, run, searched


def race(text: str, choices: Data, diagonal: bool, entrants: list[list[str]], overlay: str) -> Data:
    if not 2 <= len(entrants) <= 4:
        raise MazeError("Compare two to four searches.")
    maze = maze_from(text, choices)
    lanes = [_lane(maze, entrant, diagonal, overlay) for entrant in entrants]
    return {"board": board(maze), "runs": lanes}


def _lane(maze: Maze, entrant: list[str], diagonal: bool, overlay: str) -> Data:
    how: Data = dict(zip(("algorithm", "order", "heuristic", "weight"), entrant, strict=False))
    if diagonal and not algorithm_named(how["algorithm"]).diagonal:
        return {**run(maze, Trace(maze)), "row": {}, "remark": "cannot move diagonally"}
    solution = searched(maze, how | {"diagonal": diagonal, "weight": float(how.get("weight", 1))})
    return {
        **run(maze, solution.trace, solution.cells),
        **overlaid(solution.trace, overlay),
        "row": _row(solution),
        "remark": "not guaranteed shortest" if solution.may_overestimate else "",
    }


def _row(solution: Solution) -> Data:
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
        "peak": peak,
        "length": solution.length if solution.solved else no_answer,
        "cost": number(solution.cost) if solution.cost else "–",
        "steps": len(solution.trace),
    }
