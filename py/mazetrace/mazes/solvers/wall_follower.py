"""This search keeps its right hand on a wall."""

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import FOUND, RUB_OUT, WALK, Trace

from .moves import Moves

ISLAND = (
    "The wall follower circled an island: the wall under its hand came back to where it "
    "began without passing the finish. There may still be a path; bfs can tell."
)


def wall_follower(maze: Maze, moves: Moves, trace: Trace) -> list[int]:
    """Returns a path by the right-hand rule, or []."""
    turn_right = right_turns(maze)
    path = follow(maze, turn_right, next(iter(moves.names)), trace)
    # If that wall was an island, the hand belongs on another that the start touches.
    for heading in moves.names if trace.gave_up else ():
        has_wall = not maze.grid[maze.start_cell + turn_right[heading]]
        if has_wall and follow(maze, turn_right, heading, Trace(maze)):
            del trace.events[:]
            trace.gave_up = ""
            return follow(maze, turn_right, heading, trace)
    return path


def right_turns(maze: Maze) -> dict[int, int]:
    """Maps each step, as a cell offset, to its right turn."""
    right, left, up, down = maze.sides
    return {right: down, down: left, left: up, up: right}


def follow(maze: Maze, turn_right: dict[int, int], heading: int, trace: Trace) -> list[int]:
    """Walks with the right hand on a wall, for a path or []."""
    record, is_open, cell = trace.record, maze.grid, maze.start_cell
    trace.first_heading = heading
    path: dict[int, None] = {}  # an ordered set
    seen, touching = set(), False
    while (cell, heading, touching) not in seen:
        seen.add((cell, heading, touching))
        if cell not in path:
            record(WALK | cell)
            path[cell] = None
        while (last := next(reversed(path))) != cell:
            record(RUB_OUT | last)
            path.popitem()
        if cell in maze.finish_cells:
            for on_path in reversed(path):
                record(FOUND | on_path)
            return list(path)
        # Walk straight on until there is a wall to touch.
        touching = touching or not is_open[cell + turn_right[heading]]
        if touching:
            heading = turn_right[heading]
        for _ in range(4):
            if is_open[cell + heading]:
                cell += heading
                break
            heading, touching = -turn_right[heading], True
    walked = {state[0] for state in seen}
    beside = {at + step for at in walked for step in maze.sides}
    if any(is_open[at] for at in beside - walked):
        trace.gave_up = ISLAND
    return []
