"""Makes a maze for each student, and the key that the checker reads."""

import hmac
import re
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from mazetrace.assignment.generated_suite import Kind, maze_of
from mazetrace.assignment.limits import size_in_words
from mazetrace.assignment.table import HANDOUT, Assignment
from mazetrace.assignment.task import given_files
from mazetrace.classroom.sheets import sheet
from mazetrace.classroom.students.roster import Student, name_key
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.generators import generate
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search
from mazetrace.views.report import solved_grid
from mazetrace.views.wording import CONTROLS, counted

KEY_FILE, KEY_FORMAT = "key.csv", 1
KEY_COLUMNS = "student", "ids", "folder", "shortest_length", "maze", "solution", "format"
ROW_BREAK = "/"
# Changing any of these changes the mazes of classes already set.
SIDE, LOOPS, MOVES = 31, 18, (70, 72, 74)
HANDOUT_ORDERS = "RLUD", "NSEW"
RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.I)
SMALLEST, LARGEST, MOST_TRIES = 11, 49, 1000
DECLARED_LOOPS, CANDIDATES = 3, 5


class Style(NamedTuple):
    side: int = SIDE
    loops: int = LOOPS

    @property
    def moves(self) -> tuple[int, ...]:
        """How far the finish may be. The far corner is never nearer than the last of these."""
        corner = 2 * (self.side - 3 - (self.side + 1) % 2)
        return MOVES if self == USUAL else (corner - 4, corner - 2, corner)

    def asks(self, assignment: Assignment = HANDOUT) -> str:
        """What such mazes ask of students."""
        if assignment.is_declared:
            loops = "up to " + counted(self.loops, "loop") if self.loops else "no loops"
            size = size_in_words(assignment)
            return f"These mazes keep to the assignment. {size} They have {loops}."
        if self.loops:
            return (
                "These mazes have loops, so students must mark the cells that they have tried: "
                "the assignment's skeleton, which only avoids turning back, may recurse for ever. "
                "Plain backtracking is never shortest on them."
            )
        return (
            "These mazes have no loops, so the assignment's skeleton is enough. Each has one path, "
            "which is therefore the shortest."
        )


USUAL = Style()


def style_of(side: int | None, loops: int | None, assignment: Assignment = HANDOUT) -> Style:
    """Unless it is given, the number of loops keeps pace with the area."""
    side = SIDE if side is None else side
    if assignment.is_declared and loops is None:
        loops = DECLARED_LOOPS
    if not SMALLEST <= side <= LARGEST:
        raise MazeError(f"The size must be from {SMALLEST} to {LARGEST}.")
    most = (side - 3) ** 2 // 8
    if loops is not None and not 0 <= loops <= most:
        raise MazeError(f"A maze of this size can have from 0 to {most} loops.")
    return Style(side, round(LOOPS * (side / SIDE) ** 2) if loops is None else loops)


def class_set(
    students: list[Student], secret: str, style: Style = USUAL, assignment: Assignment = HANDOUT
) -> dict[str, str]:
    """Each file of the set, by its path. Only students/ is for handing out."""
    files, key = dict[str, str](), []
    for student in students:
        maze = maze_for(student.name, secret, style, assignment)
        folder = f"students/{folder_name(student.name)}"
        best = search(maze, "bfs")
        files |= {f"{folder}/{name}": text for name, text in given_files(maze).items()}
        drawn = maze.text(), solved_grid(best)
        if assignment.is_declared:  # with no border, a spreadsheet would trim the blanks
            drawn = drawn[0].replace(" ", "."), drawn[1].replace(" ", ".")
        grids = (ROW_BREAK.join(grid.splitlines()) for grid in drawn)
        key.append((student.name, " ".join(student.ids), folder, best.length, *grids, KEY_FORMAT))
    return {**files, KEY_FILE: sheet([KEY_COLUMNS, *key])}


def maze_for(
    name: str, secret: str, style: Style = USUAL, assignment: Assignment = HANDOUT
) -> Maze:
    if not secret.strip():
        raise MazeError("The secret is empty. Choose a long phrase that students cannot guess.")
    seed = hmac.digest(secret.strip().encode(), name_key(name).encode(), "sha256").hex()
    if assignment.is_declared:
        return _declared_maze(seed, style, assignment)
    for attempt in range(MOST_TRIES):
        carved = generate(style.side, style.side, "backtracker", style.loops, f"{seed} {attempt}")
        maze = _with_finish(carved, style.moves)
        if maze and (not style.loops or _misleads_backtracking(maze)):
            return maze
    raise MazeError("No such maze was found on which backtracking is not shortest. Add loops.")


def _declared_maze(seed: str, style: Style, assignment: Assignment) -> Maze:
    """Of a few, the one of middle length, so that students' mazes are much alike."""
    is_cut = assignment.answer == "yes-no" and int(seed, 16) % 2
    kind = Kind(style.side, style.side, style.loops, cut=0.8 if is_cut else None)
    mazes = [*filter(None, (maze_of(assignment, kind, f"{seed} {n}") for n in range(CANDIDATES)))]
    if not mazes:
        raise MazeError("No maze of the assignment's size has room for that many loops.")
    return sorted(mazes, key=lambda maze: search(maze, "bfs").length or 0)[len(mazes) // 2]


def folder_name(name: str) -> str:
    safe = re.sub(r'[<>:"/\\|?*]', "_", CONTROLS.sub("_", name))[:60].strip(" .-")
    if safe == name and not RESERVED_ON_WINDOWS.fullmatch(safe):
        return safe
    # The tag keeps names apart that differ only in what was removed.
    return f"{safe.replace('.', '')}_{sha256(name_key(name).encode()).hexdigest()[:6]}"


def _with_finish(maze: Maze, wanted: tuple[int, ...]) -> Maze | None:
    """Moves the finish to the furthest cell whose distance is one of those wanted."""
    layer, seen, fitting = {maze.start_cell}, {maze.start_cell}, set()
    for moves in range(1, max(wanted) + 1):
        layer = {at + side for at in layer for side in maze.sides if maze.grid[at + side]} - seen
        seen |= layer
        fitting |= layer if moves in wanted else set()
    return replace(maze, finish_cells=frozenset({max(fitting)})) if fitting else None


def _misleads_backtracking(maze: Maze) -> bool:
    shortest = search(maze, "bfs").length
    return all(search(maze, "backtrack", order).length != shortest for order in HANDOUT_ORDERS)
