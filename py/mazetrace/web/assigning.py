"""The Assign tab."""

from mazetrace.assignment.generated_suite import Kind, size_of
from mazetrace.classroom.answers.class_set import KEY_FILE, class_set, style_of
from mazetrace.classroom.answers.key import Key
from mazetrace.classroom.students.roster import read_roster
from mazetrace.classroom.submissions.archives import zipped
from mazetrace.mazes.solvers import search

from . import current
from .shown import Data


def preview(roster: str) -> Data:
    students, notices = read_roster(roster)
    return {"rows": [[name, " ".join(ids)] for name, ids in students], "notices": notices}


def asks(size: int | None, loops: int | None) -> Data:
    """With the size and the loops that the mazes have when their fields are left empty."""
    assignment = current.assignment
    style = style_of(size, loops, assignment)
    rows, cols = size_of(assignment, Kind(style.side, style.side))
    return {
        "size": str(rows) if rows == cols else f"{rows}×{cols}",
        "loops": style.loops,
        "asks": style.asks(assignment),
    }


def assign(roster: str, secret: str, size: int | None = None, loops: int | None = None) -> Data:
    students, notices = read_roster(roster)
    assignment = current.assignment
    files = class_set(students, secret, style_of(size, loops, assignment), assignment)
    key, rows = files.pop(KEY_FILE), []
    mazes, paths = Key(key, assignment), list(files)[:: len(files) // len(students)]
    for student, listed, path in zip(students, mazes.students, paths, strict=True):
        length = search(mazes.maze(listed.name), "bfs").length
        rows.append(
            [student.name, " ".join(student.ids), path, "none" if length is None else length]
        )
    return {"rows": rows, "notices": notices, "key": key, "archive": zipped(files)}
