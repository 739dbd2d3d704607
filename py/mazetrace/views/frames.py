"""This module makes the lecture's pictures, which show the maze with the trail in +."""

from collections.abc import Iterator

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import CELL_MASK, Trace, effect_of


def frames(maze: Maze, trace: Trace) -> Iterator[str]:
    """Yields the maze as text, with + on the trail, after each move and return, up to the finish.

    A search with a queue has no trail, so there + is every cell taken from the queue.
    """
    blank, symbols = maze.symbols(), maze.symbols()
    for event in trace.events:
        cell, (verb, paint) = event & CELL_MASK, effect_of(event)
        if paint == "path":
            return
        if verb in ("push", "dequeue", "pop"):
            unmarked = verb == "pop" or cell in maze.finish_cells
            symbols[cell] = blank[cell] if unmarked else ord("+")
            yield maze.text(symbols)
