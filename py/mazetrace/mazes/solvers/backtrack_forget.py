"""This is the lecture's own program. It erases its mark on return, so it can be very slow."""

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import CALL, FORGET, FOUND, Trace

from .moves import Moves


def backtrack_forget(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path, or []. It may retry dead ends."""
    record = trace.record
    exits = moves.exits()  # steps with no wall
    marked = bytearray(len(maze.grid))
    path = []

    def explore(cell: int) -> bool:
        record(CALL | cell)
        marked[cell] = True
        if cell in maze.finish_cells:
            return on_path(cell)
        for step in exits[cell]:
            if marked[cell + step] or trace.spent():
                continue
            if explore(cell + step):
                return on_path(cell)
        record(FORGET | cell)
        marked[cell] = False
        return False

    def on_path(cell: int) -> bool:
        record(FOUND | cell)
        path.append(cell)  # mark it X
        return True

    explore(maze.start_cell)
    return path[::-1]
