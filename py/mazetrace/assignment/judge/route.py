"""Decides whether one path from start to finish uses every mark exactly once."""

from itertools import permutations

from mazetrace.mazes.maze import Maze

from .cover import Cover, Route

MOST_FINISHES_TRIED = 12


def find_route(maze: Maze, marks: set[int]) -> Route:
    """Looks for one path from the start to a finish that passes each marked cell just once.

    The result's `length` counts the cells between the ends. If no path is found it is None; then
    `spare` may name a cell that cannot be taken in, and `undecided` says whether the search gave
    up.
    """
    on_the_way = marks | {maze.start_cell}
    touched = {
        finish: count
        for finish in sorted(maze.finish_cells)
        if (count := sum(finish + side in on_the_way for side in maze.sides))
    }
    # A program that aims for one finish may cross another.
    crossed = [finish for finish, count in touched.items() if count > 1 and len(touched) > 1]
    readings = [marks] + [marks | {finish} for finish in crossed[:MOST_FINISHES_TRIED]]
    for cells in readings:
        if any(_is_retraced(maze, cells, order) for order in permutations(maze.sides)):
            return Route(len(cells))
    tips = dead_end_tips(maze, marks)
    if tips:
        return Route(spare=tips[0])
    readings = [cells for cells in readings if _is_one_piece(maze, cells)]
    attempts = [(cells, end) for cells in readings for end in touched if end not in cells]
    failure = Route(undecided=len(attempts) > MOST_FINISHES_TRIED)
    for cells, finish in attempts[:MOST_FINISHES_TRIED]:
        outcome = Cover(maze, cells, finish).join_up()
        if outcome.length is not None:
            return outcome
        failure = failure if failure.undecided else outcome
    return failure


def dead_end_tips(maze: Maze, marks: set[int]) -> list[int]:
    """Lists the marked cells that have fewer than two neighbours that are marked or are ends.

    Cells are indexes into `maze.grid`, and are listed in ascending order.
    """
    cells, width = marks | maze.end_cells, maze.width
    return sorted(
        at
        for at in marks
        if (at + 1 in cells) + (at - 1 in cells) + (at + width in cells) + (at - width in cells) < 2
    )


def _is_one_piece(maze: Maze, marks: set[int]) -> bool:
    """Says whether the marks are all joined up without the help of the start or the finish."""
    left = set(marks)
    reached = [left.pop()] if left else []
    for cell in reached:
        beside = left.intersection(cell + side for side in maze.sides)
        left -= beside
        reached += beside
    return not left


def _is_retraced(maze: Maze, marks: set[int], order: tuple[int, ...]) -> bool:
    """Says whether a walk from the start covers every marked cell and ends beside a finish.

    Each step is the first in `order`, a list of offsets from `maze.sides`, that leads to an unused
    marked cell. A recursion that tries directions in a fixed order leaves such a path.
    """
    cell, left = maze.start_cell, set(marks)
    while left:
        for side in order:
            if cell + side in left:
                cell += side
                left.remove(cell)
                break
        else:
            return False
    ends = maze.finish_cells - marks  # not one that it has crossed
    return any(cell + side in ends for side in order)
