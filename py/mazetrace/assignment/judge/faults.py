"""Names what is wrong with marks that are not one path."""

from collections.abc import Container, Iterable

from mazetrace.mazes.maze import Maze
from mazetrace.views.wording import counted

from .route import dead_end_tips, find_route
from .verdict import Fault

MOST_BREAKS_NAMED = 5


def path_faults(maze: Maze, marks: set[int], spare: int = 0) -> list[Fault]:
    """Lists what keeps the marked cells from being one path, such as a wall, gap or dead end.

    The marks must be known to be wrong, as it always reports a fault. They are indexes into
    `maze.grid`. `spare` is the cell to blame if nothing plainer is found, or 0 to leave the choice.
    """
    faults = []
    on_walls = sorted(cell for cell in marks if not maze.grid[cell])
    if on_walls:
        if _right_if_swapped(maze, marks):
            message = "The path is drawn with its rows and columns swapped."
            return [Fault("swapped", maze.position(on_walls[0]), message)]
        more = f" and {counted(len(on_walls) - 1, 'other')}" if on_walls[1:] else ""
        message = f"The path goes through a wall at {maze.label(on_walls[0])}{more}."
        faults.append(Fault("through-wall", maze.position(on_walls[0]), message))
    # Each break is mended once it is named, so that it does not also pass for a dead end.
    marks = set(marks)
    while not _arrives(maze, joined := _joined(maze, marks)):
        fault, bridge = _break_in(maze, marks, joined)
        faults.append(fault)
        if bridge is None or len(faults) >= MOST_BREAKS_NAMED:
            return faults
        marks.update(bridge)
    tips = dead_end_tips(maze, marks) or sorted(marks.difference(joined))
    if tips:
        first = maze.label(tips[0])
        message = f"{len(tips)} dead ends are left marked, the first at {first}."
        message = message if tips[1:] else f"A dead end is left marked at {first}."
        faults.append(Fault("dead-end", maze.position(tips[0]), message))
    elif not faults:
        spare = spare or joined[-1]
        message = f"Dead ends are left marked: no one path takes in all near {maze.label(spare)}."
        faults.append(Fault("dead-end", maze.position(spare), message))
    return faults


def _right_if_swapped(maze: Maze, marks: set[int]) -> bool:
    """Says whether the marks would be a path if each had its row and column swapped."""
    places = [maze.position(cell)[::-1] for cell in marks]
    if not all(maze.contains(*at) and maze.grid[maze.cell(*at)] for at in places):
        return False
    swapped = {maze.cell(*at) for at in places} - maze.finish_cells - {maze.start_cell}
    return find_route(maze, swapped).length is not None


def _joined(maze: Maze, marks: set[int]) -> list[int]:
    """Lists the start and the marked cells that connect to it side by side, the nearest first.

    Cells are indexes into `maze.grid`.
    """
    joined, left, sides = [maze.start_cell], set(marks), maze.sides
    for cell in joined:
        for side in sides:
            if cell + side in left:
                left.remove(cell + side)
                joined.append(cell + side)
    return joined


def _arrives(maze: Maze, joined: list[int]) -> bool:
    """Says whether any cell of `joined`, the part of a path from the start, is beside a finish."""
    beside = {finish + side for finish in maze.finish_cells for side in maze.sides}
    return not beside.isdisjoint(joined)


def _break_in(maze: Maze, marks: set[int], joined: list[int]) -> tuple[Fault, list[int] | None]:
    """Returns the fault where a marked path breaks off, and the cells that would mend it.

    `joined` has the start and the marked cells that connect to it, the nearest first. The fault is
    a diagonal step, a gap, or stopping short. For the last, the cells are None.
    """
    ahead = marks.difference(joined) | maze.finish_cells
    corners = [(across, down) for across in (1, -1) for down in (maze.width, -maze.width)]
    tips = set(dead_end_tips(maze, marks))
    for cell in [cell for cell in reversed(joined) if cell in tips or cell == joined[-1]]:
        for across, down in corners:
            to = cell + across + down
            corner = cell + across if maze.grid[cell + across] else cell + down
            if to in ahead and not (to in maze.finish_cells and maze.grid[corner] and ahead - {to}):
                message = f"The path takes a diagonal step from {maze.label(cell)} to "
                message += maze.label(to)
                message += f", leaving a gap at {maze.label(corner)}." if maze.grid[corner] else "."
                return Fault("diagonal", maze.position(cell), message), [corner]
    bridge = _bridge(maze, reversed(joined), ahead)
    if bridge and bridge[0] not in maze.finish_cells:
        message = f"The path has a gap at {maze.label(bridge[-1])}."
        return Fault("gap", maze.position(bridge[-1]), message), bridge
    message = f"The path stops short of the finish, at {maze.label(joined[-1])}."
    return Fault("stops-short", maze.position(joined[-1]), message), None


def _bridge(maze: Maze, sources: Iterable[int], goals: Container[int]) -> list[int]:
    """Returns the cells of a shortest way from any of `sources` to any of `goals`, or [].

    They are indexes into `maze.grid`, listed from the goal backwards, without the cell it set out
    from.
    """
    came_from = dict.fromkeys(sources, 0)
    queue, sides = list(came_from), maze.sides
    for cell in queue:
        if cell in goals:
            way = []
            while came_from[cell]:
                way.append(cell)
                cell = came_from[cell]
            return way
        for side in sides:
            to = cell + side
            if to not in came_from and (maze.grid[to] or to in goals):
                came_from[to] = cell
                queue.append(to)
    return []
