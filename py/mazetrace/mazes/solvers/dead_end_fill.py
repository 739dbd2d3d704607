"""This fills every dead end, and then searches what is left."""

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import FILL, Trace

from .bfs import breadth_first
from .moves import Moves


def dead_end_fill(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Fills dead ends, then returns a path, or []."""
    exits = moves.exits()
    ends = maze.end_cells
    for cell in range(len(exits)):
        while len(exits[cell]) == 1 and cell not in ends:
            (way_out,) = exits[cell]
            trace.record(FILL | cell)
            exits[cell] = ()
            cell += way_out
            exits[cell] = tuple(s for s in exits[cell] if s != -way_out)
    # Loops cannot be filled, so what is left still needs a search.
    return breadth_first(maze, exits, trace)
