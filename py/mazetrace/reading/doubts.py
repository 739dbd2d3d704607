"""Settles what the symbols alone cannot, by trying the maze both ways. Asks if they differ."""

from collections.abc import Callable

from ..errors import MazeError
from ..maze import Maze
from ..solvers import search
from .cells import Grid
from .roles import EITHER, FRAMED, TERRAIN, spell, terrain_question, wall_question

Build = Callable[[set[str]], Maze]


def settle_leftovers(
    grid: Grid, walls: set[str], floors: set[str], left: set[str], build: Build
) -> None:
    """Returns if the symbols that have no role can safely be floor."""
    if strays := left - set(EITHER):
        raise _stray(grid, walls, strays)
    as_floor = build(walls)
    if _is_trail(grid, as_floor, build(walls | floors & set(" ._")), left):
        return
    if _moves(as_floor) != _moves(build(walls | left)):
        error = wall_question([walls, walls | left])
        message = f"Is {spell(left)} floor or wall? The answer depends on it."
        raise MazeError(message, *grid.place(grid.find(left)[0]), error.options)


def settle_digits(grid: Grid, attempt: Callable[[set[str]], tuple[Maze, bool]]) -> Maze:
    """In a 0/1 matrix 1 is wall, unless that leaves no route."""
    if grid.border_share({"1"}) >= FRAMED:
        return attempt({"1"})[0]
    routed, failures = {}, []
    for digit in "10":
        try:
            maze, shaky = attempt({digit})
        except MazeError as error:
            failures.append(error)
            continue
        if _moves(maze) is not None:
            routed[digit] = maze, shaky
    sound = [digit for digit, (_, shaky) in routed.items() if not shaky]
    # A border of zeros is a way round, unless the ones cross the grid as passages would.
    crossing = len(routed) == 2 and (_moves(routed["0"][0]) or 0) >= sum(grid.size) / 2
    framed_by_zeros = crossing and grid.border_share({"0"}) >= FRAMED
    if routed and (framed_by_zeros or next(iter(routed)) not in sound):
        question = wall_question([{"1"}, {"0"}])
        message = "Which digit is the wall, 1 or 0? Neither the border nor the corners tell."
        raise MazeError(message, options=question.options)
    if failures and failures[0].options and len(failures) == 2:
        raise failures[0]
    return routed[sound[0]][0] if routed else attempt({"1"})[0]


def _moves(maze: Maze) -> int | None:
    return search(maze, "bfs").moves


def _is_trail(grid: Grid, maze: Maze, marks_only: Maze, symbols: set[str]) -> bool:
    """Whether the symbols are a path already drawn: all joined to the start, and to a finish."""
    reached = {maze.start_cell}
    todo = [maze.start_cell]
    while todo:
        cell = todo.pop()
        for neighbour in (cell + side for side in maze.sides):
            is_mark = marks_only.grid[neighbour] or neighbour in maze.finish_cells
            if is_mark and neighbour not in reached:
                reached.add(neighbour)
                todo.append(neighbour)
    arrives = symbols == {"+"} or not reached.isdisjoint(maze.finish_cells)
    return arrives and all(maze.cell(*at) in reached for at in grid.find(symbols))


def _stray(grid: Grid, walls: set[str], strays: set[str]) -> MazeError:
    at = divmod(min(map(grid.flat.index, strays)), grid.size[1])
    symbol = grid.rows[at[0]][at[1]]
    options = wall_question([walls, walls | strays]).options
    if symbol == "\ufffd":
        message = "This character was saved in an encoding other than UTF-8. Save as UTF-8."
        return MazeError(message, *grid.place(at))
    if symbol in TERRAIN:
        options = terrain_question().options + options
    shown = symbol if symbol.isprintable() else f"U+{ord(symbol):04X}"
    message = f"“{shown}” is not a wall, floor, start or finish in this maze."
    return MazeError(message, *grid.place(at), options)
