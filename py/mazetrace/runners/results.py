"""Reads what a program left in its folder."""

import os
import re
from pathlib import Path
from typing import IO

from .contract import Program


def written_in(folder: Path, program: Program) -> dict[str, str]:
    """The files that the program made."""
    written, kept = {}, program.limits.kept
    for path in sorted(filter(Path.is_file, folder.iterdir()))[: 3 * program.limits.files]:
        with path.open("rb") as file:
            text = both_ends(file, kept)
        is_answer = re.search(program.never_maze, path.name.lower())
        if path.name not in program.files and (is_answer or text != program.maze):
            written[path.name] = text
    return written


def both_ends(file: IO[bytes], kept: int) -> str:
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    beginning = file.read(kept)
    file.seek(max(len(beginning), size - kept))
    return (beginning + file.read()).decode(errors="replace")
