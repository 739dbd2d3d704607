"""This module tells the folders of single students from folders that hold several."""

import re
from collections import defaultdict
from collections.abc import Iterator

from .archives import File, as_folder
from .names import BLANK, SOLVED, answer_likelihood, person_in, student_in

SECTION = re.compile(r"(sec(tion)?|lab|group|class|tut(orial)?)[\W_]*(\d+|[\W_][a-z])|late", re.I)
PROJECT = re.compile(
    r"(src|source|code|bin|obj|out(puts?)?|build|debug|release|x64|tests?|data|docs?|mazes?|results?"
    r"|old|new|final|backup|extra.*|cmake-.*|v|part|try|attempt|project|hw)[\W_]*\d*(\.zip|\.tgz)?",
    re.I,
)
NOT_A_NAME = re.compile(
    r"(maze|solve[dr]|solution|project|program|assignment|submission|answer|lab|homework|course|class"
    r"|section|late|new|my|folder|file|download|document|work|final|code|python|java)s?",
    re.I,
)
MANY = 3  # a folder with this many students' answers in it is not one student's

Owned = tuple[str, list[File]]  # with no name if only a file's header can tell


def students_in(files: list[File]) -> Iterator[Owned]:
    """Yields a name and the files for each student, going by folders' and files' names.

    The name is "" if neither gives one.
    """
    depth = 0
    while len(_folders(files, depth)) == 1 and not _answers(files, depth):
        depth += 1
    is_chosen = any(file.chosen for file in files)
    is_one_student = _count_students(files, depth) <= 1
    owner = _named_by_folder(files, depth) if is_one_student else ""
    if owner:
        yield owner, files
    elif not is_chosen and is_one_student and _has_own_answer(files, depth):
        yield "", files
    else:
        yield from _split_by_student(files, depth)


def _named_by_folder(files: list[File], depth: int) -> str:
    """Returns the name of the folder that holds one student's files, if it is surely theirs.

    It is sure inside a section's folder, as in late/Ann Lee/maze.py, or if it is a full name and
    the files' own names say nothing, as m.py does. Otherwise it returns "". The folder is `depth`
    folders down.
    """
    if not files or any(_is_a_full_name(student_in(file)) for file in _answers(files, depth)):
        return ""
    folders = [as_folder(part) for part in files[0].parts[:depth] if not PROJECT.fullmatch(part)]
    if not folders or SECTION.fullmatch(folders[-1]):
        return ""
    if len(folders) > 1 and SECTION.fullmatch(folders[-2]):
        return folders[-1]
    # Elsewhere the folder may be a course's, and the file's name a username.
    is_too_short = all(len(student_in(file)) <= 2 for file in _answers(files, depth))
    return folders[-1] if is_too_short and _is_a_full_name(folders[-1]) else ""


def _is_a_full_name(text: str) -> bool:
    """Says whether a text looks like "Ann Lee": two words or more, with capitals first and last.

    A digit, or a word such as "Maze" or "Project", rules it out.
    """
    words = re.split(r"[ _,]+", text)
    is_a_name = all(re.fullmatch(r"[^\W\d]+([-'’.][^\W\d]*)*", word) for word in words)
    has_capitals = words[0][:1].isupper() and words[-1][:1].isupper()
    return (
        len(words) > 1 and is_a_name and has_capitals and not any(map(NOT_A_NAME.fullmatch, words))
    )


def nearest_folder(file: File) -> str:
    """Names the nearest folder around a file, skipping any like src or build, or returns ""."""
    folders = [part for part in file.parts[:-1] if part.strip(".") and not PROJECT.fullmatch(part)]
    return as_folder(folders[-1]) if folders else ""


def holds_several(files: list[File], depth: int) -> bool:
    """Says whether the folder at that depth holds the work of at least `MANY` students.

    `files` are all within that folder, and `depth` counts the parts of their paths up to and
    including it.
    """
    return _count_students(files, depth) >= MANY


def _split_by_student(files: list[File], depth: int) -> Iterator[Owned]:
    """Yields each student's name and files, from a folder that holds several students' work.

    Loose files are grouped by the name in them, or else stand alone under "". Each folder within is
    one student's, unless it seems to be a section's, which is split in turn. `depth` counts the
    parts of each path up to and including that folder.
    """
    named = defaultdict(list)
    for file in files:
        if len(file.parts) <= depth + 1 and student_in(file):
            named[student_in(file)].append(file)
        elif len(file.parts) <= depth + 1:
            yield "", [file]
    yield from named.items()
    folders = _folders(files, depth)
    likely = [name for name, own in folders.items() if _may_be_section(name, own, depth + 1)]
    for name, own in folders.items():
        is_like_the_rest = len(likely) * 2 >= len(folders) and not _has_own_answer(own, depth + 1)
        has_students = _count_students(own, depth + 1)
        if holds_several(own, depth + 1) or (is_like_the_rest and has_students):
            yield from _split_by_student(own, depth + 1)
        else:
            yield as_folder(name), own


def _folders(files: list[File], depth: int) -> dict[str, list[File]]:
    """Groups the files by the folder `parts[depth]` of their path, leaving out any not so deep."""
    folders = defaultdict(list)
    for file in files:
        if len(file.parts) > depth + 1:
            folders[file.parts[depth]].append(file)
    return folders


def _answers(files: list[File], depth: int) -> list[File]:
    """Lists the files just `depth` folders down that are worth grading.

    Those are the ones whose names suggest an answer, that the user named, or that are damaged.
    """
    here = [file for file in files if len(file.parts) == depth + 1]
    return [file for file in here if answer_likelihood(file) > BLANK or file.chosen or file.problem]


def _has_own_answer(files: list[File], depth: int) -> bool:
    """Says whether the folder `depth` levels down itself holds an answer with no name on it.

    An answer has none if its file's name holds no student's. It is False if any such file is
    numbered as a copy, as in "solvedMaze (1).txt".
    """
    bare = [file for file in _answers(files, depth) if not person_in(file)]
    return bool(bare) and not any(re.search(r"(\(\d+\)|-\d+)\.", file.name) for file in bare)


def _count_students(files: list[File], depth: int) -> int:
    """Estimates how many students have work in the folder that is `depth` levels down.

    It counts the different names on its answer files, and on subfolders that hold an answer and are
    not named like src or build.
    """
    answers = _answers(files, depth)
    if _has_own_answer(files, depth):  # then its other text files are only the student's own
        answers = [
            file for file in answers if answer_likelihood(file) == SOLVED or "output" in file.name
        ]
    names = {person_in(file) for file in answers} - {""}
    for name, own in _folders(files, depth).items():
        if not PROJECT.fullmatch(name) and any(answer_likelihood(file) > BLANK for file in own):
            names.add(name)
    return len(names)


def _may_be_section(name: str, files: list[File], depth: int) -> bool:
    """Says whether a folder may hold a section of the class, and not one student's work.

    One student in it is enough if it has a name such as "Lab 2". Otherwise it needs two, or `MANY`
    for programs, as one student often sends two. `name` is the folder's, and `files` are those
    within it, `depth` folders down.
    """
    least = 2 if files[0].rank is None else MANY
    return _count_students(files, depth) >= (1 if SECTION.fullmatch(name) else least)
