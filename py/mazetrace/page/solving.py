"""The first screen."""

from collections.abc import Callable
from itertools import permutations

from ..course.settings import Course, read_course
from ..errors import MazeError
from ..reading import read
from ..solvers import search
from ..solvers.moves import DEFAULT_ORDER, Moves
from ..solvers.solution import Solution
from ..solvers.table import ALGORITHMS
from ..trace import EFFECTS, Trace
from ..views.listing import listing
from ..views.narration import Narrator
from ..views.wording import SUCCESS, answer
from .shown import Data, Shown, board, maze_from, show, slots

latest: list[Solution] = []


def start(course_text: str) -> Data:
    try:
        course, problem = read_course(course_text), ""
    except MazeError as error:
        course, problem = Course(), f"{error} The usual settings are used instead."
    maze = read("SF")
    orders = map("".join, permutations(DEFAULT_ORDER))
    return {
        "course": {**course._asdict(), "mazes": [each._asdict() for each in course.mazes]},
        "problem": problem,
        "effects": [effect._asdict() for effect in EFFECTS],
        "orders": {order: ", ".join(Moves(maze, order).names.values()) for order in orders},
        "algorithms": {
            name: {"title": each.title, "promise": each.promise, "diagonal": each.diagonal}
            for name, each in ALGORITHMS.items()
        },
    }


def look(text: str, choices: Data) -> Data:
    return {"board": board(maze_from(text, choices))}


def solve(
    text: str,
    choices: Data,
    algorithm: str,
    order: str,
    diagonal: bool,
    watch: Callable[[Trace], None] = lambda trace: None,
) -> Data:
    latest.clear()
    slots.pop("solve", None)
    maze = maze_from(text, choices)
    watch(trace := Trace(maze))
    solution = search(maze, algorithm, order, diagonal, trace)
    latest.append(solution)
    narrator = Narrator(solution)
    return {
        **show("solve", Shown(maze, trace, narrator.sentence, solution.cells)),
        "verdict": SUCCESS if solution.solved else "",
        "answer": answer(solution),
        "memory": solution.method.memory,
        "scores": trace.scores,
        "source": listing(solution.method.search)._asdict(),
    }


def solved() -> Solution:
    if not latest:
        raise MazeError("Solve a maze first.")
    return latest[0]
