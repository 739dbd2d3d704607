"""Makes a maze for each student, and the key that the checker reads."""

import hmac
import re
from dataclasses import replace
from hashlib import sha256
from itertools import count

from ..errors import MazeError
from ..generators import generate
from ..marking.sheet import sheet
from ..maze import Maze
from ..solvers import search
from ..views.report import solved_grid
from ..views.wording import CONTROLS
from .roster import Student, name_key

KEY_FILE, KEY_FORMAT = "key.csv", 1
KEY_COLUMNS = "student", "ids", "folder", "shortest_length", "maze", "solution", "format"
ROW_BREAK = "/"
# Changing any of these changes the mazes of classes already set.
SIDE, LOOPS, MOVES = 31, 18, (70, 72, 74)
HANDOUT_ORDERS = "RLUD", "NSEW"
RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)


def class_set(students: list[Student], secret: str) -> dict[str, str]:
    """Each file of the set, by its path. Only students/ is for handing out."""
    files, key = {}, []
    for student in students:
        maze, folder = maze_for(student.name, secret), f"students/{folder_name(student.name)}"
        best = search(maze, "bfs")
        files[f"{folder}/Maze.txt"] = maze.text()
        grids = (ROW_BREAK.join(grid.splitlines()) for grid in (maze.text(), solved_grid(best)))
        key.append((student.name, " ".join(student.ids), folder, best.length, *grids, KEY_FORMAT))
    return {**files, KEY_FILE: sheet([KEY_COLUMNS, *key])}


def maze_for(name: str, secret: str) -> Maze:
    if not secret.strip():
        raise MazeError("The secret is empty. Choose a long phrase that students cannot guess.")
    seed = hmac.digest(secret.strip().encode(), name_key(name).encode(), "sha256").hex()
    mazes = (
        _with_finish(generate(SIDE, SIDE, "backtracker", LOOPS, f"{seed} {n}")) for n in count()
    )
    return next(maze for maze in mazes if maze and _misleads_backtracking(maze))


def folder_name(name: str) -> str:
    safe = re.sub(r'[<>:"/\\|?*]', "_", CONTROLS.sub("_", name))[:60].strip(" .-")
    if safe == name and not RESERVED_ON_WINDOWS.fullmatch(safe):
        return safe
    # The tag keeps names apart that differ only in what was removed.
    return f"{safe.replace('.', '')}_{sha256(name_key(name).encode()).hexdigest()[:6]}"


def _with_finish(maze: Maze) -> Maze | None:
    """Moves the finish to the furthest cell whose distance is one of MOVES."""
    layer, seen, fitting = {maze.start_cell}, {maze.start_cell}, set()
    for moves in range(1, max(MOVES) + 1):
        layer = {at + side for at in layer for side in maze.sides if maze.grid[at + side]} - seen
        seen |= layer
        fitting |= layer if moves in MOVES else set()
    return replace(maze, finish_cells=frozenset({max(fitting)})) if fitting else None


def _misleads_backtracking(maze: Maze) -> bool:
    shortest = search(maze, "bfs").length
    return all(search(maze, "backtrack", order).length != shortest for order in HANDOUT_ORDERS)
