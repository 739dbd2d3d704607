"""The recogniser for plain folders: tells the folders of students from those that hold several."""

import re
from collections import defaultdict
from collections.abc import Iterator

from .archives import File, as_folder
from .names import BLANK, SOLVED, person_in, promise, student_in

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
        yield from _several(files, depth)


def _named_by_folder(files: list[File], depth: int) -> str:
    """Returns Ann Lee for a lone late/Ann Lee/m.py, whose file's name would only give "m"."""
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
    words = re.split(r"[ _,]+", text)
    is_a_name = all(re.fullmatch(r"[^\W\d]+([-'’.][^\W\d]*)*", word) for word in words)
    has_capitals = words[0][:1].isupper() and words[-1][:1].isupper()
    return (
        len(words) > 1 and is_a_name and has_capitals and not any(map(NOT_A_NAME.fullmatch, words))
    )


def nearest_folder(file: File) -> str:
    """The name of last resort."""
    folders = [part for part in file.parts[:-1] if part.strip(".") and not PROJECT.fullmatch(part)]
    return as_folder(folders[-1]) if folders else ""


def holds_several(files: list[File], depth: int) -> bool:
    return _count_students(files, depth) >= MANY


def _several(files: list[File], depth: int) -> Iterator[Owned]:
    """The students in a folder that holds several."""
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
            yield from _several(own, depth + 1)
        else:
            yield as_folder(name), own


def _folders(files: list[File], depth: int) -> dict[str, list[File]]:
    folders = defaultdict(list)
    for file in files:
        if len(file.parts) > depth + 1:
            folders[file.parts[depth]].append(file)
    return folders


def _answers(files: list[File], depth: int) -> list[File]:
    """Those that lie in this folder itself."""
    here = [file for file in files if len(file.parts) == depth + 1]
    return [file for file in here if promise(file) > BLANK or file.chosen or file.problem]


def _has_own_answer(files: list[File], depth: int) -> bool:
    bare = [file for file in _answers(files, depth) if not person_in(file)]
    return bool(bare) and not any(re.search(r"(\(\d+\)|-\d+)\.", file.name) for file in bare)


def _count_students(files: list[File], depth: int) -> int:
    """How many answers in or under this folder have a name that could be a student's."""
    answers = _answers(files, depth)
    if _has_own_answer(files, depth):  # then its other text files are only the student's own
        answers = [file for file in answers if promise(file) == SOLVED or "output" in file.name]
    names = {person_in(file) for file in answers} - {""}
    for name, own in _folders(files, depth).items():
        if not PROJECT.fullmatch(name) and any(promise(file) > BLANK for file in own):
            names.add(name)
    return len(names)


def _may_be_section(name: str, files: list[File], depth: int) -> bool:
    """A student hands in one answer, but often a second program."""
    least = 2 if files[0].rank is None else MANY
    return _count_students(files, depth) >= (1 if SECTION.fullmatch(name) else least)
