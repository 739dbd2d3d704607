"""The Check tab. Submissions are marked a few at a time, so that the page can show progress."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO

from mazetrace.assignment.judge.verdict import Verdict
from mazetrace.assignment.table import assigned
from mazetrace.classroom.answers.class_marker import ClassMarker
from mazetrace.classroom.answers.class_set import KEY_FILE
from mazetrace.classroom.answers.key import Key, key_among
from mazetrace.classroom.answers.marking import mark, mark_on_own_walls
from mazetrace.classroom.sheets import results_sheet
from mazetrace.classroom.submissions.archives import File, is_archive, unpacked
from mazetrace.classroom.submissions.kept import from_data
from mazetrace.classroom.submissions.platforms import Decode, Sender
from mazetrace.classroom.submissions.sorting import Submission
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.trace import WRITE, Trace

from . import current
from .shown import Data, maze_from, run

Upload = tuple[str, int, Callable[[], IO[bytes]]]  # the path, the size, and how to open it


@dataclass
class Session:
    ids: list[str]  # of the student of each row
    row: Callable[[int], Verdict]
    absent: list[Verdict] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)


sessions: list[Session] = []


def open_key(uploads: list[Upload], decode: Decode) -> Data:
    """Takes key.csv under any name, or the zip of a whole class set."""
    tables = [file for file in unpacked(files_of(uploads)) if file.chosen or _is_table(file)]
    if not (found := key_among(tables, decode)):
        advice = f"Choose the {KEY_FILE} that Assign made, saved as CSV."
        raise MazeError(f"{uploads[0][0]} is not a class set. {advice}")
    return _described(*found)


def find_key(uploads: list[Upload], decode: Decode) -> Data | None:
    """A key that came with the submissions. One inside a student's own files is never used."""
    files = [
        file for file in files_of(uploads) if len(file.parts) <= 2 and not is_archive(file.name)
    ]
    found = key_among([file for file in files if file.chosen or _is_table(file)], decode)
    return _described(*found) if found else None


def size_of(key_text: str) -> int:
    return len(Key(key_text).mazes)


def begin(
    text: str,
    choices: Data,
    is_example: bool,
    key_text: str,
    told: dict[str, str],
    students: list[Data],
) -> Data:
    """Gets ready to mark the students' answers, which adding.py gathered.

    `is_example` says that the maze is only what the page opened with. `told` has, by id, who the
    instructor says that a student is in the class set.
    """
    submissions = [_submission_of(student) for student in students]
    facts: Data = {"doubts": [], "roster": []}
    if key_text:
        key = Key(key_text, current.assignment)
        told = {id: name for id, name in told.items() if name in key.mazes}
        marker = ClassMarker(key, submissions, bytes.decode, told)
        ids = [entry.submission.key for entry in marker.entries]
        session = Session(ids, marker.row, marker.absent())
        facts = {"doubts": _doubts(marker, told), "roster": [*key.mazes]}
    else:
        # With no maze from the user, an answer that was dropped alone brings its own.
        has_no_maze = (is_example or not text.strip()) and not current.assignment.is_declared
        brings_its_maze = [has_no_maze and each["answer"]["is_alone"] for each in students]
        maze = None
        if text.strip() or not all(brings_its_maze):
            maze = assigned(maze_from(text, choices), current.assignment)

        def row(index: int) -> Verdict:
            if maze and not brings_its_maze[index]:
                return mark(submissions[index], maze, bytes.decode)
            return mark_on_own_walls(submissions[index], maze, bytes.decode)

        session = Session([each.key for each in submissions], row)
    sessions[:] = [session]
    return facts | {"total": len(session.ids), "absent": [it.student for it in session.absent]}


def _submission_of(student: Data) -> Submission:
    """A late answer that came by email goes under its student's name and ID on the platform."""
    submission = from_data(student["answer"], student["id"])
    if submission.label or student["platform_id"]:
        submission = submission._replace(label=student["label"])
    if student["platform_id"] and not submission.sender.id:
        return submission._replace(sender=Sender(student["platform_id"], student["name"]))
    return submission


def _doubts(marker: ClassMarker, told: dict[str, str]) -> list[Data]:
    doubts = []
    for entry in marker.entries:
        submission = entry.submission
        doubt = {"id": submission.key, "sender": submission.label or submission.path}
        if submission.key in told:
            doubts.append(doubt | {"how": "told", "students": [told[submission.key]]})
        elif entry.match.how != "sure":
            doubts.append(doubt | {"how": entry.match.how, "students": marker.might_be(entry)})
    return doubts


def mark_next(count: int) -> list[Data]:
    session, rows = _session(), []
    for index in range(len(session.ids))[len(session.verdicts) :][:count]:
        session.verdicts.append(session.row(index))
        rows.append(session.verdicts[index].as_dict() | {"id": session.ids[index]})
    return rows


def picture(id: str) -> Data | None:
    verdict = _session().verdicts[_session().ids.index(id)]
    if not (maze := verdict.maze):
        return None
    flagged = [maze.cell(*fault.cell) for fault in verdict.faults if fault.cell]
    return marked(maze, sorted(verdict.marks), flagged, bool(verdict.faults))


def marked(maze: Maze, marks: list[int], flagged: list[int], is_wrong: bool) -> Data:
    trace = Trace(maze)
    trace.events.extend(WRITE | cell for cell in marks)
    glyphs = array("H", [ord("X")]) * len(trace)
    return {**run(maze, trace), "glyphs": glyphs, "flagged": flagged, "wrong": is_wrong}


def sheet() -> str:
    return results_sheet(_session().verdicts + _session().absent)


def files_of(uploads: list[Upload]) -> list[File]:
    return [_file_of(*upload) for upload in uploads]


def _file_of(path: str, size: int, opened: Callable[[], IO[bytes]]) -> File:
    return File(path, size, lambda: opened().read(), chosen="/" not in path, open=opened)


def _is_table(file: File) -> bool:
    return file.name.lower().endswith((".csv", ".tsv"))


def _described(file: File, text: str) -> Data:
    Key(text)  # so that a damaged one is refused before it is kept
    return {"path": file.path, "text": text}


def _session() -> Session:
    if not sessions:
        raise MazeError("Choose the submissions again.")
    return sessions[0]
