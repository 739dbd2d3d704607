"""Turns files, folders and archives into a list of submissions, and marks each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from ..errors import MazeError
from ..maze import Maze
from . import check
from .form import REQUIRED_NAME
from .students import students_of
from .verdict import Verdict, unreadable

MEGABYTE = 10**6
MAX_FILE, MAX_ARCHIVE, MAX_ENTRIES = 20 * MEGABYTE, 200 * MEGABYTE, 20_000
MAX_NESTING = 2  # a platform's zip of students' zips
CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini", "index.html"}

Decode = Callable[[bytes], str]


class File(NamedTuple):
    path: str
    size: int
    load: Callable[[], bytes]
    chosen: bool = False  # named by the user, not just found in a folder


class Submission(NamedTuple):
    file: File
    student: str
    problem: str = ""


Examiner = Callable[[str, Submission], Verdict]


def examiner_for(maze: Maze) -> Examiner:
    """Marks everyone against one maze."""

    def examine(text: str, submission: Submission) -> Verdict:
        verdict = check(maze, text, file=submission.file.path)
        return replace(verdict, student=submission.student or verdict.student)

    return examine


def gather(files: Iterable[File]) -> list[Submission]:
    """Each student's answer files. Their source code and their copy of the maze are passed over."""
    found = [each for file in files for each in _unpacked(file, MAX_NESTING, [MAX_ARCHIVE])]
    students = students_of(each.file.path for each in found)
    by_student = defaultdict(list)
    for each in found:
        by_student[students[each.file.path]].append(each._replace(student=students[each.file.path]))
    submissions = []
    for student, own in by_student.items():
        best = max(map(_promise, own))
        kept = [each for each in own if each.file.chosen or _promise(each) == best > 0]
        if not kept and student:
            kept = [own[0]._replace(problem=own[0].problem or f"There is no {REQUIRED_NAME}.")]
        submissions += kept
    if not submissions:
        raise MazeError(f"No {REQUIRED_NAME}, or any other text file, was found to check.")
    return submissions


def mark(submission: Submission, examiner: Examiner, decode: Decode) -> Verdict:
    file, problem = submission.file, submission.problem
    if not problem and file.size > MAX_FILE:
        problem = f"The file is over the limit of {MAX_FILE // MEGABYTE} MB."
    try:
        data = b"" if problem else file.load()
    except Exception as error:  # zipfile alone raises five kinds for a damaged member
        problem = f"The file cannot be opened: {getattr(error, 'strerror', None) or error}."
    verdict = unreadable(problem) if problem else examiner(decode(data), submission)
    folder = PurePosixPath(file.path).parent.name
    return replace(verdict, file=file.path, student=verdict.student or submission.student or folder)


def _promise(submission: Submission) -> int:
    """How likely the file is to be the answer."""
    name = PurePosixPath(submission.file.path).name.lower()
    if "solved" in name and name.endswith((".txt", "maze")):
        return 3
    if not name.endswith((".txt", ".out")) or name in ("readme.txt", "cmakelists.txt"):
        return 0
    return 1 if name == "maze.txt" else 2


def _unpacked(file: File, nesting: int, allowance: list[int]) -> Iterator[Submission]:
    """`allowance` holds the bytes left for an archive and all the archives inside it."""
    parts = file.path.split("/")
    if not file.chosen and (CLUTTER.intersection(parts) or parts[-1].startswith((".", "~$"))):
        return
    if not (file.path.lower().endswith(".zip") and nesting):
        yield Submission(file, "")
        return
    try:
        members = _members(file, allowance)
    except Exception as error:
        known = isinstance(error, MazeError)
        yield Submission(file, "", str(error) if known else "The zip file cannot be opened.")
        return
    for member in members:
        yield from _unpacked(member, nesting - 1, allowance)


def _members(file: File, allowance: list[int]) -> list[File]:
    too_large = MazeError(
        f"The archive is too large. The limit is {MAX_ARCHIVE // MEGABYTE} MB unpacked, "
        f"in at most {MAX_ENTRIES:,} files."
    )
    if file.size > MAX_ARCHIVE:
        raise too_large
    archive = ZipFile(BytesIO(file.load()))
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    size = sum(entry.file_size for entry in entries)
    if size > allowance[0] or len(entries) > MAX_ENTRIES:
        raise too_large
    allowance[0] -= size

    def load(name: str, size: int) -> bytes:
        with archive.open(name) as member:
            return member.read(size)  # no more than it declared

    return [
        File(
            f"{file.path}/{entry.filename}".replace("\\", "/"),
            entry.file_size,
            partial(load, entry.filename, entry.file_size),
        )
        for entry in entries
    ]
