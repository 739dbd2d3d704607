"""The mazes that a program is tested on when course.toml declares the assignment."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search

from .random_mazes import Builder, is_quick_to_exhaust
from .table import Assignment, declared

MOST_TRIES = 150
RIGHT, LEFT, UP, DOWN = range(4)  # as in Maze.sides


class Kind(NamedTuple):
    rows: int  # unless the assignment has less room, or one size
    cols: int
    loops: int = 0
    is_wanted: Callable[[Maze], bool] = lambda maze: True
    has_room: bool = False
    cut: float | None = None  # how far along its paths are walled up


def reachable(maze: Maze, first: int, sides: tuple[int, ...]) -> set[int]:
    reached, waiting = {first}, [first]
    for cell in waiting:
        new = {cell + side for side in sides if maze.grid[cell + side]} - reached
        reached |= new
        waiting += new
    return reached


def _needs(way: int) -> Callable[[Maze], bool]:
    def is_wanted(maze: Maze) -> bool:
        others = maze.sides[:way] + maze.sides[way + 1 :]
        return maze.finish_cells.isdisjoint(reachable(maze, maze.start_cell, others))

    return is_wanted


def _misleads(*orders: str) -> Callable[[Maze], bool]:
    def is_wanted(maze: Maze) -> bool:
        shortest = search(maze, "bfs").length
        return all(search(maze, "backtrack", order).length != shortest for order in orders)

    return is_wanted


def strays(*orders: str, by: int = 1) -> Callable[[Maze], bool]:
    """A search in any of these orders goes at least that many cells into a dead end."""

    def is_wanted(maze: Maze) -> bool:
        path = search(maze, "bfs").cells
        return all(len(_first_walk(maze, order).difference(path)) >= by for order in orders)

    return is_wanted


def _first_walk(maze: Maze, order: str) -> set[int]:
    """Where backtracking goes before it first turns back."""
    sides, cell, walked = dict(zip("RLUD", maze.sides, strict=True)), maze.start_cell, set()
    while cell and cell not in maze.finish_cells:
        walked.add(cell)
        ahead = (cell + sides[letter] for letter in order)
        cell = next((to for to in ahead if maze.grid[to] and to not in walked), 0)
    return walked


SOLVABLE = {
    "small": Kind(6, 7),
    "dead ends": Kind(7, 9, 0, strays("RDLU", "DRUL")),
    "more dead ends": Kind(9, 7, 0, strays("ULDR", "LURD")),
    "must go up": Kind(8, 9, 0, _needs(UP)),
    "must go left": Kind(9, 8, 0, _needs(LEFT)),
    "must go down": Kind(9, 9, 1, _needs(DOWN)),
    "must go right": Kind(9, 9, 1, _needs(RIGHT)),
    "open room": Kind(8, 8, has_room=True),
    "loop": Kind(8, 9, 1, _misleads("RDLU")),
    "two loops": Kind(9, 10, 2, _misleads("DRUL")),
    "long way round": Kind(11, 11, 3, _misleads("URDL", "RLUD")),
    "short cut": Kind(11, 12, 4, _misleads("LDRU", "UDLR")),
    "many loops": Kind(13, 15, 6, _misleads("DLUR", "RULD")),
    "wide": Kind(7, 23, 2),
    "tall": Kind(23, 7, 2),
    "largest": Kind(100, 100, 3),
}
UNSOLVABLE = {
    "no path": Kind(7, 8, cut=0.5),
    "start walled in": Kind(8, 8, cut=0),
    "finish walled in": Kind(9, 9, 1, cut=1),
    "no path, with loops": Kind(11, 12, 4, cut=0.8),
}
# With these, a program that always says yes is right only half the time.
MORE_UNSOLVABLE = {
    f"no path {number}": Kind(kind.rows, kind.cols, kind.loops, cut=number % 4 / 4 + 0.1)
    for number, kind in enumerate([*SOLVABLE.values()][4:], 2)
}
# For an assignment in which these have the same shape as the rest.
UNSHAPED = {"wide": "another maze", "tall": "yet another maze"}


def names_in(assignment: Assignment) -> dict[str, Kind]:
    kinds = SOLVABLE | (UNSOLVABLE if assignment.unsolvable else {})
    kinds |= MORE_UNSOLVABLE if assignment.answer == "yes-no" else {}
    if assignment.size:
        renamed = UNSHAPED | {"small": "no loops", "largest": "three loops"}
    else:
        renamed = UNSHAPED if assignment.square else {}
    return {renamed.get(name, name): kind for name, kind in kinds.items()}


@lru_cache(maxsize=2)
def declared_suite(assignment: Assignment, seed: str | None) -> dict[str, Maze]:
    """Smallest first. A kind that the assignment has no room for is left out."""
    mazes: dict[str, Maze] = {}
    for name, kind in names_in(assignment).items():
        maze = maze_of(assignment, kind, f"{name} {seed}")
        if maze and maze not in mazes.values():
            mazes[name] = maze
    return dict(sorted(mazes.items(), key=lambda item: item[1].rows * item[1].cols))


def example(assignment: Assignment, is_solvable: bool = True) -> Maze:
    """A small maze to show."""
    maze = maze_of(assignment, Kind(7, 9, cut=None if is_solvable else 0.6), "example")
    assert maze  # every size that a table allows has room for this
    return maze


def maze_of(assignment: Assignment, kind: Kind, seed: str) -> Maze | None:
    rows, cols = size_of(assignment, kind)
    for attempt in range(MOST_TRIES):
        builder = Builder(assignment, rows, cols, f"{seed} {attempt}")
        builder.add_loops(max(kind.loops - attempt // 10, min(kind.loops, 1)))
        if kind.has_room:
            builder.add_room()
        if not builder.place_ends():
            continue
        fewest_moves = max(3, (rows + cols) // 2 - 2)
        if len(search(builder.maze(), "bfs").cells) <= fewest_moves:
            continue
        if kind.cut is not None:
            builder.cut(kind.cut)
        maze = builder.maze()
        if (
            _is_plain_to_see(maze, assignment)
            and kind.is_wanted(maze)
            and is_quick_to_exhaust(maze)
        ):
            return declared(maze, assignment)
    return None


def _is_plain_to_see(maze: Maze, assignment: Assignment) -> bool:
    """A printed grid is known by its walls, and many programs would skip a blank line."""
    has_walls = ["#" in row for row in maze.text().splitlines()]
    return all(has_walls) if assignment.symbols.floor == " " else any(has_walls)


def size_of(assignment: Assignment, kind: Kind) -> tuple[int, ...]:
    rows, cols = min(kind.rows, assignment.largest[0]), min(kind.cols, assignment.largest[1])
    return assignment.size or ((min(rows, cols),) * 2 if assignment.square else (rows, cols))
