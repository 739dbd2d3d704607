"""This takes the very steps of `backtrack` with a stack of its own, for the largest mazes."""

from array import array

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import CALL, DEAD_END, FOUND, Trace

from .moves import Moves


def search(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns the path that `backtrack` would, or [], without recursion."""
    record, exits, finishes = trace.record, moves.exits(), maze.finish_cells
    tried, waiting, cell = bytearray(len(maze.grid)), array("I"), maze.start_cell
    record(CALL | cell)
    tried[cell] = True
    while cell not in finishes:
        for step in exits[cell]:
            if not tried[cell + step]:
                waiting.append(cell)
                cell += step
                record(CALL | cell)
                tried[cell] = True
                break
        else:
            record(DEAD_END | cell)
            if not waiting:
                return []
            cell = waiting.pop()
    waiting.append(cell)
    trace.events.extend(map(FOUND.__or__, reversed(waiting)))
    return waiting.tolist()
