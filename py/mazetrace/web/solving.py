"""The first screen."""

from collections.abc import Callable
from typing import Any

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
    lines = parse_listing(source, algorithm)
    frame = Dialect(language, lines).frame._asdict()
    return {"lines": [line._asdict() for line in lines], "frame": frame}


def engine(algorithm: str) -> Data:
    return listing(algorithm_named(algorithm).search)._asdict()


def look(text: str, choices: Data) -> Data:
    return {"board": board(maze_from(text, choices))}


def solve(
    text: str,
    choices: Data,
    overlay: str = "",
    watch: Callable[[Trace], None] = lambda trace: None,
    **how: Any,
) -> Data:
    latest.clear()
    slots.pop("solve", None)
    maze = maze_from(text, choices)
    watch(trace := Trace(maze))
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
    if not latest:
        raise MazeError("Solve a maze first.")
    return latest[0]
