"""This module makes the folder in which a process runs once, and reads what it leaves there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from mazetrace.runners.contract import Ending, Program, Run, read_run

from .node import MOST_SENT


def new_folder() -> Path:
    """Makes an empty temporary folder, which the caller must remove, and returns its path."""
    return Path(mkdtemp(prefix="mazetrace-")).resolve()


def remove_folder(top: Path) -> None:
    """Removes a folder and all in it, even if a program has locked a part. It follows no link."""
    for folder, inner, _ in os.walk(top):
        for path in (Path(folder, name) for name in inner):
            if not path.is_symlink():
                with suppress(OSError):
                    path.chmod(0o700)
    shutil.rmtree(top, ignore_errors=True)


@contextmanager
def job_folder(program: Program) -> Iterator[Path]:
    """Makes a temporary folder for one run, and removes it after the `with` block.

    It holds an empty file "messages", and a folder "run" with the program's files and its maze.
    """
    job = new_folder()
    try:
        (job / "messages").touch()
        (job / "run").mkdir()
        for name, text in {program.maze_file: program.maze, **program.files}.items():
            if name:
                (job / "run" / name).write_bytes(text.encode(errors="replace"))
        yield job
    finally:
        remove_folder(job)


def sent_in(job: Path, program: Program, cut_short: Ending) -> Run:
    """Reads the file "messages" that a run left in the folder `job`, and returns it as a Run.

    `cut_short` says how the run ended if the messages do not. An unfinished last line is ignored.
    """
    with (job / "messages").open(encoding="utf-8", errors="replace") as messages:
        whole_lines = messages.read(MOST_SENT).split("\n")[:-1]
    return read_run(program, whole_lines, cut_short)
