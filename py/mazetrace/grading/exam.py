"""The mazes that a program is graded on."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..assignment.inputs import LARGEST
from ..assignment.suite import has_loops, suite
from ..course.key import Key
from ..course.matching import Roll
from ..course.rubric import Rubric
from ..errors import MazeError
from ..maze import Maze
from ..reading import read
from ..solvers import search
from ..submissions.platforms import Sender
from ..submissions.programs import Entry

OWN = "the student's own maze"


class Sheet(NamedTuple):
    mazes: dict[str, Maze]  # smallest first
    notes: tuple[str, ...] = ()


class Paper:
    def __init__(
        self, rubric: Rubric, seed: str | None, load: Callable[[str], str], key_text: str = ""
    ) -> None:
        """With no seed the mazes are the public ones. `load` reads a file that the rubric adds."""
        self.rubric = rubric
        self.mazes = {
            name: _as_read(maze)
            for name, maze in suite(seed).items()
            if name not in rubric.remove_mazes and (rubric.loops or not has_loops(maze))
        }
        self.mazes |= {file: added_maze(file, load(file)) for file in rubric.add_mazes}
        self.key = Key(key_text) if key_text else None
        self.roll = Roll(self.key.students if self.key else [])
        if not self.mazes:
            raise MazeError("The rubric removes every maze, so there is nothing to grade on.")

    def sheet(self, entry: Entry) -> Sheet:
        mazes, notes = dict(self.mazes), []
        how, students = self.roll.match(Sender(entry.platform_id, entry.name or entry.student))
        if self.key and how != "unknown":
            mazes[OWN] = self.key.maze(students[0])
        if how == "guess":
            notes.append(
                f"The maze of {students[0]} was used. That this is the student is a guess."
            )
        if self.key and how == "unknown":
            notes.append("No one student of the class set fits, so their own maze was not used.")
        return Sheet(dict(sorted(mazes.items(), key=lambda e: e[1].rows * e[1].cols)), tuple(notes))


def added_maze(file: str, text: str) -> Maze:
    try:
        maze = read(text)
    except MazeError as error:
        raise MazeError(f"{file}: {error}") from error
    if max(maze.rows, maze.cols) > LARGEST or not search(maze, "bfs").solved:
        raise MazeError(f"{file}: a maze to grade on needs a path, and at most {LARGEST} a side.")
    return _as_read(replace(maze, grid=bytes(map(bool, maze.grid))))


def _as_read(maze: Maze) -> Maze:
    """In the assignment's symbols, and knowing them, as a maze that was pasted does."""
    return read(maze.text(), plain=True)
