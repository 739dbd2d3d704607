"""Reads what a program left in its folder."""

import os
import re
from pathlib import Path
from typing import IO

from .contract import Program


def written_in(folder: Path, program: Program) -> dict[str, str]:
    """Returns the text of each file that the program made in the folder, by name.

    Its own source and copies of the maze are left out. So are links, which could lead out of a
    sandbox. Of a long file only the beginning and the end are read.
    """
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
    """Opens a file and returns its descriptor. Where the system allows, a link raises OSError."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def both_ends(file: IO[bytes], kept: int) -> str:
    """Returns a file's text, or only its first and last `kept` bytes if it is longer than both."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    beginning = file.read(kept)
    file.seek(max(len(beginning), size - kept))
    return (beginning + file.read()).decode(errors="replace")
