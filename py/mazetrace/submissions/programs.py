"""Finds each student's program among the files that were handed in."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from ..assignment.inputs import MOST_TEXT
from ..errors import MazeError
from ..runners.contract import language_of
from ..runners.sources import begins_a_program, is_imported
from .archives import File, unpacked
from .names import NONE, SOLVED, TEXT, promise, student_in
from .platforms import Decode, Sender, feedback_prefix, own_name
from .sorting import Submission, sort_out

CODE = re.compile(r"\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp|tpp|py|java)$", re.I)
# What an editor or a build leaves in a project.
GENERATED = re.compile(r"/(CMakeFiles|\.?venv|site-packages|__pycache__|\.vs|\.idea|\.git)/")
RECEIPT = re.compile(r"_attempt_[\d-]+\.txt$")
TESTS = re.compile(r"(^|[\W_])tests?([\W_]|$)|Tests?\.", re.I)


class Entry(NamedTuple):
    """One student's program. It is plain data, which the page stores."""

    student: str
    files: dict[str, str]  # by bare name, the main one first
    paths: list[str]
    name: str = ""  # as the platform or the folder gives it
    platform_id: str = ""
    feedback_prefix: str = ""
    notes: tuple[str, ...] = ()
    doubt: str = ""  # why the instructor must look at it, whatever it scores


def handed_in(files: Iterable[File], decode: Decode) -> str:
    """Whether these are programs, answers or both."""
    found = unpacked(files)
    programs = len(_mains(_texts(found, decode)))
    if not programs:
        return "answers"
    # Blackboard puts a receipt, which is text, beside every attempt.
    answers = [f for f in found if promise(f) >= TEXT and not RECEIPT.search(f.name)]
    return "programs" if programs > len(answers) else "both"


def entries_in(files: Iterable[File], decode: Decode) -> tuple[list[Entry], list[str]]:
    """Also the paths of the files that are nobody's."""
    found = unpacked(files)
    texts = _texts(found, decode)
    if not texts:
        raise MazeError(next((f.problem for f in found if f.problem), "No program was found."))
    ranked = _ranked(found, texts)
    submissions, skipped = sort_out(ranked, decode)
    submissions, skipped = _with_strays(submissions, skipped, ranked, texts)
    return [_entry(each, texts) for each in submissions], skipped


def sole_entry(files: Iterable[File], decode: Decode) -> Entry:
    """For files that are known to be one student's."""
    found = unpacked(files)
    texts = _texts(found, decode)
    return _entry(Submission(Sender(), _ranked(found, texts), "Your program"), texts)


def _ranked(files: list[File], texts: dict[str, str]) -> list[File]:
    """Where a solved maze would mark a student's place among the folders, a main file does."""
    mains = _mains(texts)
    return [
        file._replace(rank=SOLVED) if file.path in mains else file._replace(rank=NONE, chosen=False)
        for file in files
    ]


def _is_source(file: File) -> bool:
    return bool(language_of(file.name))


def _folder(path: str) -> str:
    return path.rpartition("/")[0]


def _texts(files: list[File], decode: Decode) -> dict[str, str]:
    texts = {}
    for file in files:
        if CODE.search(file.name) and not GENERATED.search(file.path) and file.size <= MOST_TEXT:
            with suppress(MazeError):
                texts[file.path] = decode(file.read())
    return texts


def _mains(texts: dict[str, str]) -> set[str]:
    """The files at which a program begins."""
    neighbours: dict[str, dict[str, str]] = defaultdict(dict)
    for path, text in texts.items():
        neighbours[_folder(path)][path] = text
    return {path for path in texts if begins_a_program(path, neighbours[_folder(path)])}


def _with_strays(
    submissions: list[Submission], skipped: list[str], files: list[File], texts: dict[str, str]
) -> tuple[list[Submission], list[str]]:
    """Loose code with no main goes to the programs beside it that use it, or else is a row."""
    by_path = {file.path: file for file in files}
    owners = [each for each in submissions if each.sender.id or each.answers]
    folders = {_folder(each.path) for each in owners if not each.sender.id}
    kept, unused = [], []
    strays = [Submission(Sender(), [by_path[path]]) for path in skipped]
    for each in [*submissions, *strays]:
        folder = _folder(each.files[0].path)
        if each.sender.id or each.answers or (folder not in folders and each.label):
            kept.append(each)
            continue
        beside = [owner for owner in owners if _folder(owner.path) == folder]
        for file in each.files:
            if users := _users_of(file, beside, texts):
                for user in users:
                    user.files.append(file)
            elif _is_source(file):
                kept.append(each._replace(files=[file], label=each.label or _label_of(file)))
            else:
                unused.append(file.path)
    return kept, unused


def _label_of(file: File) -> str:
    return student_in(file) or file.name


def _users_of(file: File, beside: list[Submission], texts: dict[str, str]) -> list[Submission]:
    stem = re.escape(file.name.rpartition(".")[0])
    use = re.compile(rf'#\s*include\s*"{stem}\.|^\s*(from|import) {stem}\b', re.M)
    return [each for each in beside if len(beside) == 1 or use.search(texts.get(each.path, ""))]


def _entry(submission: Submission, texts: dict[str, str]) -> Entry:
    sender = submission.sender
    code = [file for file in submission.files if file.path in texts]
    mains = _likeliest([file for file in code if file.rank == SOLVED], texts, bool(sender.id))
    first = next(filter(_is_source, mains or code), None)
    entry = Entry(
        submission.label or submission.unnamed or submission.files[0].name,
        {},
        [file.path for file in submission.files],
        sender.name,
        sender.id,
        feedback_prefix(submission.path) if sender.id else "",
        submission.notes,
    )
    if not first:
        problem = next((file.problem for file in submission.files if file.problem), "")
        return entry._replace(doubt=problem or "No program was found among its files.")
    files: dict[str, File] = {}
    for file in [first, *_helpers(first, code)]:
        files.setdefault(own_name(file.name) if sender.id else file.name, file)
    if len(mains) > 1:
        names = ", ".join(file.name for file in mains[:5])
        entry = entry._replace(doubt=f"It holds several programs: {names}. The first was run.")
    return entry._replace(
        files={name: texts[file.path] for name, file in files.items()},
        paths=[file.path for file in files.values()],
    )


def _helpers(main: File, code: list[File]) -> list[File]:
    """Those beside it first. Only in C would a second main stop the first from building."""
    family = _family(main.name)
    helpers = [f for f in code if _family(f.name) == family and (family != "c" or f.rank != SOLVED)]
    return sorted(helpers, key=lambda file: _folder(file.path) != _folder(main.path))


def _likeliest(mains: list[File], texts: dict[str, str], is_renamed: bool) -> list[File]:
    """Without copies, tests, and what a platform's renaming hid is imported."""
    named = {own_name(f.name) if is_renamed else f.name: texts[f.path] for f in mains}
    distinct = list({texts[file.path]: file for file in reversed(mains)}.values())[::-1]
    real = (file for file in distinct if not TESTS.search(file.name))
    return [file for file in real if not is_imported(own_name(file.name), named)] or distinct


def _family(name: str) -> str:
    language = language_of(name)
    return language if language in ("python", "java") else "c"
