"""Reads what a program left in its folder."""

import os
import re
from pathlib import Path
from typing import IO

from .contract import Program


def written_in(folder: Path, program: Program) -> dict[str, str]:
    """Reads the files that the program made. A link could lead out of a sandbox, so none is."""
    written, kept = {}, program.limits.kept
    files = [path for path in folder.iterdir() if not path.is_symlink() and path.is_file()]
    for path in sorted(files)[: 3 * program.limits.files]:
        with open(path, "rb", opener=_open_no_link) as file:
            text = both_ends(file, kept)
        is_answer = re.search(program.never_maze, path.name.lower())
        if path.name not in program.files and (is_answer or text != program.maze):
            written[path.name] = text
    return written


def _open_no_link(path: str, flags: int) -> int:
    """A process that the program left running may have made it a link since it was looked at."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def both_ends(file: IO[bytes], kept: int) -> str:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    beginning = file.read(kept)
    file.seek(max(len(beginning), size - kept))
    return (beginning + file.read()).decode(errors="replace")
