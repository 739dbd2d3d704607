"""The mazes that a program is graded on."""

from collections.abc import Callable
from dataclasses import replace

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


class Exam:
    def __init__(
        self, rubric: Rubric, seed: str | None, load: Callable[[str], str], key_text: str = ""
    ) -> None:
        """With no seed the mazes are the public ones. `load` reads a file that the rubric adds."""
        self.rubric = rubric
        self.mazes = {
            name: maze
            for name, maze in suite(seed).items()
            if name not in rubric.remove_mazes and (rubric.loops or not has_loops(maze))
        }
        self.mazes |= {file: added_maze(file, load(file)) for file in rubric.add_mazes}
        self.key = Key(key_text) if key_text else None
        self.roll = Roll(self.key.students if self.key else [])
        if not self.mazes:
            raise MazeError("The rubric removes every maze, so there is nothing to grade on.")

    def mazes_for(self, entry: Entry) -> tuple[dict[str, Maze], list[str]]:
        """Smallest first, and notes on how they were chosen."""
        mazes, notes = dict(self.mazes), []
        how, students = self.roll.match(Sender(entry.platform_id, entry.name or entry.student))
        if self.key and how != "unknown":
            mazes[OWN] = self.key.maze(students[0])
        if how == "guess":
            notes = [f"The maze of {students[0]} was used. That this is the student is a guess."]
        if self.key and how == "unknown":
            notes.append("No one student of the class set fits, so their own maze was not used.")
        return dict(sorted(mazes.items(), key=lambda each: each[1].rows * each[1].cols)), notes


def added_maze(file: str, text: str) -> Maze:
    try:
        maze = read(text)
    except MazeError as error:
        raise MazeError(f"{file}: {error}") from error
    if max(maze.rows, maze.cols) > LARGEST or not search(maze, "bfs").solved:
        raise MazeError(f"{file}: a maze to grade on needs a path, and at most {LARGEST} a side.")
    return replace(maze, grid=bytes(map(bool, maze.grid)))
