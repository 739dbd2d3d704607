"""Mark solved mazes against a maze or a class set."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..course.class_set import KEY_FILE
from ..course.key import Key, is_key
from ..marking.batch import File, examiner_for, gather, mark
from ..marking.sheet import results_sheet
from ..marking.verdict import Verdict
from .files import decode, printable, read_text, refuse_to_overwrite, write_whole
from .reading_flags import add_reading_flags, read_as_told


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("blank", metavar="MAZE", type=Path, help="the maze, or a class set's folder or key.csv")
    add("submissions", metavar="SUBMISSION", type=Path, nargs="+", help="a file, folder or zip")
    add("--json", action="store_true", help="print JSON")
    add("--csv", metavar="PATH", type=Path, help="also write a table for a spreadsheet")
    add_reading_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    blank = arguments.blank / KEY_FILE if arguments.blank.is_dir() else arguments.blank
    text = read_text(blank)
    key = Key(text) if is_key(text) else None
    examiner = key.examine if key else examiner_for(read_as_told(text, arguments))
    files = [file for path in arguments.submissions for file in _files(path)]
    submissions = gather(files)
    if arguments.csv:
        inputs = [Path(each.file.path) for each in submissions] + arguments.submissions
        refuse_to_overwrite(arguments.csv, [path for path in (blank, *inputs) if path.exists()])
    verdicts = [mark(submission, examiner, decode) for submission in submissions]
    if arguments.csv:
        write_whole(arguments.csv, results_sheet(verdicts).encode(errors="replace"))
    if arguments.json:
        print(json.dumps([verdict.as_dict() for verdict in verdicts], indent=1))
    else:
        _print_table(verdicts)
    if key and (absent := key.absent(verdicts)):
        print(printable(f"No submission from: {'; '.join(absent)}"), file=sys.stderr)
    return 0 if all(verdict.correct for verdict in verdicts) else 1


def _files(path: Path) -> Iterator[File]:
    for each in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
        if not any(part.startswith(".") for part in each.relative_to(path).parts):
            size = each.stat().st_size if each.exists() else 0
            yield File(each.as_posix(), size, each.read_bytes, chosen=each == path)


def _print_table(verdicts: list[Verdict]) -> None:
    for each in verdicts:
        print(printable(f"{each.verdict:<11}{each.student}  {each.file}"))
        for line in [each.summary, *(f"Note: {note}" for note in each.notes)]:
            print(printable(f"{'':<11}{line}"))
    counts = Counter(each.verdict for each in verdicts)
    print(", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())))
