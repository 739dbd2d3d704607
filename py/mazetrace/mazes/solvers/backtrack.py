"""This is recursive backtracking that remembers its dead ends."""

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import CALL, DEAD_END, FOUND, Trace

from . import deep_backtrack
from .moves import Moves

DEEPEST = 100_000  # a call takes 200 bytes, so a larger maze gets a stack of plain numbers


def backtrack(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path found by recursion, or []."""
    if maze.open_count > DEEPEST:
        return deep_backtrack.search(maze, moves, trace)
    record = trace.record
    exits = moves.exits()  # steps with no wall
    tried = bytearray(len(maze.grid))
    path = []

    def explore(cell: int) -> bool:
        record(CALL | cell)
        tried[cell] = True
        if cell in maze.finish_cells:
            return on_path(cell)
        for step in exits[cell]:
            if tried[cell + step]:
                continue
            if explore(cell + step):
                return on_path(cell)
        record(DEAD_END | cell)
        return False

    def on_path(cell: int) -> bool:
        record(FOUND | cell)
        path.append(cell)  # mark it X
        return True

    explore(maze.start_cell)
    return path[::-1]
