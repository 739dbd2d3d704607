"""This module has --reference: an instructor's own solution must pass before anyone is graded."""

from pathlib import Path

from mazetrace.classroom.grading.exam import Exam
from mazetrace.classroom.grading.feedback import failed_maze
from mazetrace.classroom.grading.summary import finding_of
from mazetrace.classroom.submissions.programs import sole_program
from mazetrace.mazes.errors import MazeError
from mazetrace.runners.native.sandboxes import Sandbox

from .files import files_under, warn
from .grading_jobs import graded
from .signals import signals


def check_reference(paths: list[Path], exam: Exam, sandbox: Sandbox) -> None:
    """Grades the instructor's own solution, and prints any points that the rubric takes from it.

    It raises MazeError if the solution fails a maze, or writes its answer to the wrong file.
    """
    for path in paths:
        path.stat()
    files = [file for path in paths for file in files_under(path)]
    (row,) = graded([sole_program(files, exam.supplied)], exam, sandbox)
    signals.raise_if_any()
    if row["passed"] < row["total"]:
        lines = [
            f"Your own solution passes {row['passed']} of {row['total']} mazes, so no one was "
            "graded. Either [assignment] in course.toml is wrong, or the solution is.",
            finding_of(row),
            row["set_apart"],
            failed_maze(row).rstrip("\n"),
        ]
        raise MazeError("\n".join(filter(None, lines)))
    warn(f"Your own solution passes all {row['total']} mazes.")
    misplaced = [item["reason"] for item in row["items"] if item["rule"] == "wrong_file_name"]
    if misplaced:
        raise MazeError(f"{misplaced[0]} Check answer_file in course.toml. No one was graded.")
    for item in row["items"]:
        if item["points"] < 0:
            warn(f"The rubric takes {-item['points']:g} from it. {item['reason']}")
