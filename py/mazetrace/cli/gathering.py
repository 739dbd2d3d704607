"""Finds each student's program in what was named on the command line."""

import argparse
from collections.abc import Collection, Iterable
from pathlib import Path

from mazetrace.classroom.answers.key import key_among
from mazetrace.classroom.students.late import earlier_of, in_place_of, sender_of
from mazetrace.classroom.submissions.archives import File
from mazetrace.classroom.submissions.programs import Entry, entries_in, sole_entry
from mazetrace.mazes.errors import MazeError

from .files import decode, files_under, read_text, warn
from .outputs import Outputs

TWO_PROGRAMS = "This student seems to have handed in a program twice."


def submitted_files(paths: Iterable[Path], outputs: Outputs) -> list[File]:
    """Lists the files, and protects them. What the command wrote into a folder is left out."""
    files = []
    for path in paths:
        for file in files_under(path):
            if file.chosen or not outputs.has_written(Path(file.path)):
                files.append(file)
    outputs.protect(file.path for file in files)
    return files


def gathered(
    arguments: argparse.Namespace, supplied: Collection[str], outputs: Outputs
) -> tuple[list[Entry], str]:
    """Returns the programs, and the text of the class set's key if there is one."""
    if not arguments.submissions:
        raise MazeError("Name the programs to grade: files, folders or a zip.")
    for path in arguments.submissions:
        path.stat()  # a mistyped name is an error, and not a student
    files = submitted_files(arguments.submissions, outputs)
    key_text = read_text(arguments.key) if arguments.key else ""
    if found := key_among([file for file in files if file.chosen], decode):
        files.remove(found[0])
        key_text = key_text or found[1]
    if arguments.gradescope:
        return [sole_entry(files, decode, supplied)], key_text
    entries, skipped = entries_in(files, decode, supplied)
    for path in skipped:
        warn(f"Skipped, as it is no student's program: {path}")
    return _one_for_each_student(entries, arguments), key_text


def _one_for_each_student(entries: list[Entry], arguments: argparse.Namespace) -> list[Entry]:
    """Returns the entries, with each late one in place of its student's first, or both set apart.

    A program is late if its student has one in a zip or a folder that was named before it.
    """
    kept: list[Entry] = []
    sources: list[int] = []
    for entry in entries:
        source = _source_of(entry, arguments.submissions)
        before = [at for at in range(len(kept)) if sources[at] < source]
        before = [at for at in before if not _is_one_file(kept[at], arguments.submissions)]
        known = [sender_of(kept[at]) for at in before]
        places, is_sure = earlier_of(sender_of(entry), known)
        rivals = [before[place] for place in places]
        if is_sure and (arguments.replace or kept[rivals[0]].files == entry.files):
            warn(f"{entry.paths[0]} counts in place of {kept[rivals[0]].paths[0]}.")
            kept[rivals[0]] = in_place_of(kept[rivals[0]], entry)
            continue
        if is_sure:
            earlier = kept[rivals[0]]
            warn(
                f"{earlier.student} has two programs, so both are set apart. With --replace, "
                f"{entry.paths[0]} counts in place of {earlier.paths[0]}."
            )
            kept[rivals[0]] = earlier._replace(doubt=TWO_PROGRAMS)
            entry = entry._replace(doubt=TWO_PROGRAMS)
        elif rivals:
            names = " or ".join(kept[at].student for at in rivals)
            warn(f"{entry.paths[0]} has a row of its own, though it may be from {names}.")
        kept.append(entry)
        sources.append(source)
    return kept


def _source_of(entry: Entry, named: list[Path]) -> int:
    """Returns the place, on the command line, of the file or folder that the entry came from."""
    path = Path(entry.paths[0])
    return next((at for at, each in enumerate(named) if path.is_relative_to(each)), 0)


def _is_one_file(entry: Entry, named: list[Path]) -> bool:
    return Path(entry.paths[0]) in named
