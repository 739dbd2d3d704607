"""The mazes that a program is graded on."""

from collections.abc import Callable
from dataclasses import replace

from mazetrace.assignment.inputs import LARGEST, USUAL_INPUTS, Inputs
from mazetrace.assignment.limits import misfit
from mazetrace.assignment.parsing import read_for
from mazetrace.assignment.suite import has_loops, suite
from mazetrace.assignment.supplied import supplied_files
from mazetrace.assignment.table import HANDOUT, Assignment
from mazetrace.classroom.answers.key import Key
from mazetrace.classroom.course.rubric import Rubric
from mazetrace.classroom.students.matching import Roll
from mazetrace.classroom.submissions.platforms import Sender
from mazetrace.classroom.submissions.programs import Entry
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search
from mazetrace.tutor.suite_run import SuiteRun

OWN = "the student's own maze"


class Exam:
    def __init__(
        self,
        rubric: Rubric,
        seed: str | None,
        load: Callable[[str], str],
        key_text: str = "",
        assignment: Assignment = HANDOUT,
    ) -> None:
        """With no seed the mazes are the public ones. `load` reads a file that the course names."""
        self.rubric, self.assignment = rubric, assignment
        self.mazes = {
            name: maze
            for name, maze in suite(seed, assignment).items()
            if name not in rubric.remove_mazes and (rubric.loops or not has_loops(maze))
        }
        self.mazes |= {file: added_maze(file, load(file), assignment) for file in rubric.add_mazes}
        self.supplied = supplied_files(assignment, load)
        self.key = Key(key_text, assignment) if key_text else None
        self.roll = Roll(self.key.students if self.key else [])
        if not self.mazes:
            raise MazeError("The rubric removes every maze, so there is nothing to grade on.")
        if self.key and (promise := misfit(self.key.maze(self.key.students[0].name))):
            raise MazeError(f"The class set was not made for this assignment. {promise}")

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

    def public_test(self, files: dict[str, str], own: Inputs) -> SuiteRun:
        """As far as the first maze that it fails. `own` is how the user would give it a maze."""
        mazes, _ = self.mazes_for(Entry("", {}, []))
        ways = [Inputs()] if self.assignment.is_declared else [own, *USUAL_INPUTS]
        return SuiteRun(files, mazes, ways, self.rubric.seconds, lambda done: not done[-1].passed)


def added_maze(file: str, text: str, assignment: Assignment = HANDOUT) -> Maze:
    try:
        maze = read_for(assignment, text)
    except MazeError as error:
        raise MazeError(f"{file}: {error}") from error
    if promise := misfit(maze):
        raise MazeError(f"{file}: this maze is not one that the assignment allows. {promise}")
    is_fair = assignment.no_path or search(maze, "bfs").solved
    if max(maze.rows, maze.cols) > LARGEST or not is_fair:
        raise MazeError(f"{file}: a maze to grade on needs a path, and at most {LARGEST} a side.")
    return replace(maze, grid=bytes(map(bool, maze.grid)))
