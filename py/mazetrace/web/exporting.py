"""Files made from the run on screen."""

from itertools import pairwise

from mazetrace.assignment.table import declared
from mazetrace.assignment.writing import right_answer
from mazetrace.mazes.errors import MazeError
from mazetrace.views.key_frames import key_steps
from mazetrace.views.report import report
from mazetrace.views.svg import svg
from mazetrace.views.wording import answer

from . import current
from .shown import Data, in_slot
from .solving import solved

LARGEST_ON_A_SHEET = 100


def solved_text(name: str) -> str:
    solution, assignment = solved(), current.assignment
    if not assignment.is_declared:
        return report(solution, name)
    steps = {abs(to - at) for at, to in pairwise(solution.cells)}
    can_be_given = solution.solved and steps <= {1, solution.maze.width}  # with no diagonal
    path = solution.cells if can_be_given and assignment.asks_for_a_path else None
    return right_answer(declared(solution.maze, assignment), path)


def picture(slot: str, step: int, overlay: str = "") -> str:
    maze, trace, tell, path, _ = in_slot(slot)
    title = answer(solved()) if slot == "solve" and step == len(trace) else tell(step)
    return svg(maze, trace, step, title, path, overlay)


def key_frames(slot: str, overlay: str = "") -> list[Data]:
    maze, trace, tell, *_ = in_slot(slot)
    if max(maze.rows, maze.cols) > LARGEST_ON_A_SHEET:
        raise MazeError(f"A sheet holds mazes of up to {LARGEST_ON_A_SHEET} cells a side.")
    return [
        {"step": at, "svg": picture(slot, at, overlay), "caption": tell(at)}
        for at in key_steps(trace)
    ]
