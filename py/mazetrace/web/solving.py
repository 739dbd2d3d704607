"""This module serves the first screen, on which a maze is read and solved."""

from collections.abc import Callable
from typing import Any

from mazetrace.assignment.table import Assignment
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.solvers.best_first import SORT_KEYS
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.solvers.table import algorithm_named
from mazetrace.mazes.trace import Trace
from mazetrace.views.dialects import Dialect
from mazetrace.views.listing import listing
from mazetrace.views.narration import Narrator
from mazetrace.views.textbook import parse_listing
from mazetrace.views.wording import SUCCESS, answer, shortest_beside

from .shown import Data, Shown, board, maze_from, overlaid, searched, show, slots

SORTED_BY = {
    "Stack": "newest first",
    "Queue": "oldest first",
    "Priority queue": f"by {', then '.join(SORT_KEYS)}, then age",
}
latest: list[Solution] = []


def textbook(source: str, algorithm: str, language: str) -> Data:
    """Splits an algorithm's code listing into "lines" for the page, each with its tags.

    The result's "frame" has the listing's name for its recursive function, and its words for
    results.
    """
    lines = parse_listing(source, algorithm)
    frame = Dialect(language, lines).frame._asdict()
    return {"lines": [line._asdict() for line in lines], "frame": frame}


def engine(algorithm: str) -> Data:
    """Returns the source code that really runs for an algorithm, with which lines to highlight."""
    return listing(algorithm_named(algorithm).search)._asdict()


def look(assignment: Assignment, text: str, choices: Data) -> Data:
    """Reads a maze, and returns it for the canvas without solving it.

    `choices` are the user's settings for the maze reader.
    """
    return {"board": board(maze_from(assignment, text, choices))}


def solve(
    assignment: Assignment,
    text: str,
    choices: Data,
    overlay: str = "",
    watch: Callable[[Trace], None] = lambda trace: None,
    **how: Any,
) -> Data:
    """Reads and solves a maze, and returns the search's steps and answer for the page to play.

    `choices` are the user's settings for the maze reader, `how` has the search's options, and
    `overlay` names values to write on the cells. `watch` is given the trace before the search fills
    it. The solution is kept as the latest, in place of any other.
    """
    latest.clear()
    slots.pop("solve", None)
    maze = maze_from(assignment, text, choices)
    trace = Trace(maze)
    watch(trace)
    solution = searched(maze, how, trace)
    latest.append(solution)
    narrator = Narrator(solution)
    return {
        **show("solve", Shown(maze, trace, narrator.sentence, solution.cells, narrator.marker)),
        **overlaid(trace, overlay),
        "directions": list(solution.directions.names.items()),
        "sortedBy": SORTED_BY.get(solution.method.memory, ""),
        "sortKeys": [*map("ghf".index, SORT_KEYS)] if trace.scores else [],
        "mayOverestimate": solution.may_overestimate,
        "verdict": SUCCESS if solution.solved else "",
        "answer": answer(solution) + shortest_beside(solution),
        "memory": solution.method.memory,
        "scores": trace.scores,
    }


def solved() -> Solution:
    """Returns the Solution of the maze that the page last solved, or raises MazeError if none."""
    if not latest:
        raise MazeError("Solve a maze first.")
    return latest[0]
