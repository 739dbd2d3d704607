"""This is the assignment's skeleton, taken literally. It is a mistake, which a lesson shows."""

from collections import Counter

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import CALL, FORGET, FOUND, Trace

from .moves import Moves

LAPS = 2
LOOPS = (
    "Stopped after two laps of the same loop. It remembers only the previous cell, "
    "so it would go round until the call stack overflowed."
)


def previous_only(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path, or []. It gives up in a loop."""
    record, exits = trace.record, moves.exits()
    arrivals: Counter[tuple[int, int]] = Counter()
    path = []

    def explore(cell: int, previous: int) -> bool:
        record(CALL | cell)
        arrivals[cell, previous] += 1
        if arrivals[cell, previous] > LAPS:
            trace.stop(LOOPS)
        if cell in maze.finish_cells:
            return on_path(cell)
        for step in exits[cell]:
            if cell + step == previous or trace.gave_up:
                continue
            if explore(cell + step, cell):
                return on_path(cell)
        record(FORGET | cell)
        return False

    def on_path(cell: int) -> bool:
        record(FOUND | cell)
        path.append(cell)  # mark it X
        return True

    explore(maze.start_cell, 0)
    return path[::-1]
