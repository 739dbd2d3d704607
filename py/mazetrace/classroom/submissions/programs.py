"""Finds each student's program among the files that were handed in."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from mazetrace.assignment.inputs import MOST_TEXT
from mazetrace.mazes.errors import MazeError
from mazetrace.runners.contract import language_of
from mazetrace.runners.languages import (
    bare_name,
    begins_a_program,
    family_of,
    is_imported,
    without_comments,
)

from .archives import CODE, GENERATED, File, unpacked
from .names import NONE, SOLVED, TEXT, promise, student_in
from .platforms import Decode, Sender, feedback_prefix, own_name
from .sorting import Submission, sort_out

RECEIPT = re.compile(r"_attempt_[\d-]+\.txt$")
TESTS = re.compile(r"(?i:(^|[\W_])tests?[\W_])|Tests?\.")
RUNS_ITSELF = re.compile(r"^if __name__", re.M)
JAVA_CLASS = re.compile(r"\b(?:class|interface|enum|record) +(\w+)")
MOST_PROGRAMS = 6


Sources = tuple[dict[str, str], list[str]]  # the files, and their paths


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
    others: tuple[Sources, ...] = ()  # any more programs that were handed in with it


def handed_in(files: Iterable[File], decode: Decode, supplied: Collection[str] = ()) -> str:
    """Whether these are programs, answers or both."""
    found = unpacked(files)
    programs = len((_tops if supplied else _mains)(_texts(found, decode)))
    if not programs:
        return "answers"
    # Blackboard puts a receipt, which is text, beside every attempt.
    answers = [f for f in found if promise(f) >= TEXT and not RECEIPT.search(f.name)]
    return "programs" if programs > len(answers) else "both"


def entries_in(
    files: Iterable[File], decode: Decode, supplied: Collection[str] = ()
) -> tuple[list[Entry], list[str]]:
    """Also the paths of the files that are nobody's. `supplied` names the instructor's files."""
    found = _without(supplied, unpacked(files))
    texts = _texts(found, decode)
    if not texts:
        raise MazeError(next((f.problem for f in found if f.problem), "No program was found."))
    ranked = _ranked(found, _tops(texts) if supplied else _mains(texts))
    submissions, skipped = sort_out(ranked, decode)
    submissions, skipped = _with_strays(submissions, skipped, ranked, texts)
    return [_entry(each, texts, bool(supplied)) for each in submissions], skipped


def sole_entry(files: Iterable[File], decode: Decode, supplied: Collection[str] = ()) -> Entry:
    """For files that are known to be one student's."""
    found = _without(supplied, unpacked(files))
    texts = _texts(found, decode)
    ranked = _ranked(found, _tops(texts) if supplied else _mains(texts))
    return _entry(Submission(Sender(), ranked, "Your program"), texts, bool(supplied))


def _without(supplied: Collection[str], files: list[File]) -> list[File]:
    """A student's copy of a supplied file is not run. It stays if it is all that they sent."""
    names = {bare_name(name).lower() for name in supplied}
    others = [file for file in files if file.name.lower() not in names]
    folders = {_folder(file.path) for file in others if CODE.search(file.name)}
    return [f for f in files if f.name.lower() not in names or _folder(f.path) not in folders]


def _ranked(files: list[File], mains: set[str]) -> list[File]:
    """Where a solved maze would mark a student's place among the folders, a main file does."""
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
        if not TESTS.search(bare_name(path)):  # a program is not its tests' helper
            neighbours[_folder(path)][path] = text
    return {
        path
        for path, text in texts.items()
        if text.strip()
        and begins_a_program(path, neighbours[_folder(path)] | {path: text})
        and not _is_in_a_package(path, neighbours[_folder(_folder(path))].values())
    }


def _tops(texts: dict[str, str]) -> set[str]:
    """Where a main is supplied, a program begins at a file that none beside it uses."""
    neighbours = defaultdict(list)
    for path in texts:
        if not TESTS.search(bare_name(path)):
            neighbours[_folder(path)].append(path)
    return {
        path
        for path, text in texts.items()
        if text.strip()
        and not any(_uses(other, texts[other], path) for other in neighbours[_folder(path)])
    }


def _uses(user: str, text: str, path: str) -> bool:
    stem, own = (bare_name(each).rpartition(".")[0] for each in (path, user))
    if stem == own:
        return not language_of(path) and bool(language_of(user))  # its own header
    if stem not in text:
        return False
    if language_of(path) == "java":
        code = without_comments(user, text)
        return stem in re.findall(r"\w+", code) and stem not in JAVA_CLASS.findall(code)
    return bool(_use_of(stem).search(text))


def _use_of(stem: str) -> re.Pattern[str]:
    stem = re.escape(stem)
    return re.compile(rf'#\s*include\s*"{stem}\.|^\s*(from|import) {stem}\b', re.M)


def _is_in_a_package(path: str, above: Iterable[str]) -> bool:
    package = re.escape(bare_name(_folder(path)))
    use = re.compile(rf"^\s*(from|import) {package}(\.| import)", re.M)
    return bool(package) and path.endswith(".py") and any(map(use.search, above))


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
    use = _use_of(file.name.rpartition(".")[0])
    return [each for each in beside if len(beside) == 1 or use.search(texts.get(each.path, ""))]


def _entry(submission: Submission, texts: dict[str, str], is_a_part: bool) -> Entry:
    """`is_a_part` says that supplied files complete it, and may use any of its own."""
    sender = submission.sender
    entry = Entry(
        submission.label or submission.unnamed or submission.files[0].name,
        {},
        [file.path for file in submission.files],
        sender.name,
        sender.id,
        feedback_prefix(submission.path) if sender.id else "",
        submission.notes,
    )
    code = [file for file in submission.files if file.path in texts]
    whole = "\n".join(texts[file.path] for file in code)
    names = {file.path: own_name(file.name, whole) if sender.id else file.name for file in code}
    mains = _programs(code, texts, names) or [*filter(_is_source, code)][:1]
    if not mains:
        problem = next((file.problem for file in submission.files if file.problem), "")
        return entry._replace(doubt=problem or "No program was found among its files.")
    if len(mains) > MOST_PROGRAMS:
        doubt = f"It holds {len(mains)} programs, of which only {MOST_PROGRAMS} were tried."
        entry = entry._replace(doubt=doubt)
    chosen = (_chosen(main, code, texts, names, is_a_part) for main in mains[:MOST_PROGRAMS])
    first, *others = (({it: texts[each[it]] for it in each}, [*each.values()]) for each in chosen)
    return entry._replace(files=first[0], paths=first[1], others=tuple(others))


def _programs(code: list[File], texts: dict[str, str], names: dict[str, str]) -> list[File]:
    """The likeliest first, without copies, or what a platform's renaming hid is imported."""
    named = {names[f.path]: texts[f.path] for f in code if not TESTS.search(names[f.path])}
    mains = [f for f in code if f.rank == SOLVED and not is_imported(names[f.path], named)]
    mains.sort(key=lambda file: bool(TESTS.search(names[file.path])))
    mains += [file for file in code if RUNS_ITSELF.search(texts[file.path])]
    distinct: dict[str, File] = {}
    for file in mains or [file for file in code if file.rank == SOLVED]:
        distinct.setdefault(texts[file.path], file)
    return list(distinct.values())


def _chosen(
    main: File, code: list[File], texts: dict[str, str], names: dict[str, str], is_a_part: bool
) -> dict[str, str]:
    """The paths of one program's files, by their names. Those beside its main file come first."""
    family, paths = family_of(main.name), dict[str, str]()
    helpers = [file for file in code if family_of(file.name) == family]
    if is_a_part:
        helpers = [file for file in helpers if not TESTS.search(file.name)]
    elif family == "c":  # only there would a second main stop the first from building
        helpers = [file for file in helpers if file.rank != SOLVED]
    for file in main, *sorted(helpers, key=lambda file: _folder(file.path) != _folder(main.path)):
        paths.setdefault(names[file.path], file.path)
    return _used_by_the_first(paths, texts) if family == "java" and not is_a_part else paths


def _used_by_the_first(paths: dict[str, str], texts: dict[str, str]) -> dict[str, str]:
    """Java compiles all that it is given, so a test or an old copy would stop the rest."""
    classes = {
        name: set(JAVA_CLASS.findall(without_comments(name, texts[paths[name]]))) for name in paths
    }
    used = list(paths)[:1]
    for user in used:
        words = set(re.findall(r"\w+", texts[paths[user]]))
        for name in paths:
            wanted = words.difference(*(classes[each] for each in used))
            if classes[name] & wanted:
                used.append(name)
    return {name: paths[name] for name in used}
