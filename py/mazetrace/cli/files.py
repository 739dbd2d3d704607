"""Reads the user's files. Writing them is the job of outputs.py."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from mazetrace.classroom.submissions.archives import File, decoded
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.reading.lines import MAX_TEXT
from mazetrace.views.wording import printable

MAX_BYTES = 4 * MAX_TEXT


def read_text(name: str | Path) -> str:
    """Reads a file, or standard input for "-". It raises MazeError if that is too large."""
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise MazeError(f"{name} is over the limit of {MAX_BYTES // 10**6} MB.")
    return decoded(data)


def files_under(path: Path) -> Iterator[File]:
    """Yields the file itself, or every file in a folder and below it that is not hidden."""
    for each in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
        if not any(part.startswith(".") for part in each.relative_to(path).parts):
            size = each.stat().st_size if each.exists() else 0
            yield File(
                each.as_posix(), size, each.read_bytes, each == path, open=partial(_opened, each)
            )


def _opened(path: Path) -> IO[bytes]:
    """Opens a file to read its bytes."""
    return path.open("rb")


def state_folder() -> Path:
    """Returns the folder in which commands keep what they must remember between runs."""
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "mazetrace"


def warn(message: str) -> None:
    """Prints one line on standard error, with any control characters spelled out."""
    print(printable(message), file=sys.stderr)
