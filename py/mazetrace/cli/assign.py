"""Make a different maze for each student on a roster."""

import argparse
import sys
from pathlib import Path

from ..course.class_set import KEY_FILE, class_set
from ..course.roster import read_roster
from ..errors import MazeError
from ..views.wording import counted
from .files import printable, read_text, refuse_to_overwrite, write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("roster", metavar="ROSTER", help="a list or CSV of students; - for standard input")
    add("--secret", metavar="TEXT", required=True, help="keep it, to add students later")
    add("--out", metavar="DIR", type=Path, required=True, help="where to write the set")


def run(arguments: argparse.Namespace) -> int:
    students, notices = read_roster(read_text(arguments.roster))
    out: Path = arguments.out
    files = {out / name: text for name, text in class_set(students, arguments.secret).items()}
    refuse_to_overwrite(out / KEY_FILE, [arguments.roster])
    for path, text in files.items():
        if path.name != KEY_FILE and path.exists() and read_text(path).split() != text.split():
            raise MazeError(f"{path} holds another maze. Use the same secret, or a new folder.")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, text.encode())
    for notice in notices:
        print(printable(notice), file=sys.stderr)
    print(f"Wrote {counted(len(students), 'maze')} to hand out in {out / 'students'}.")
    print(f"Keep {out / KEY_FILE} and the secret to yourself.")
    return 0
