"""The folder in which a process runs once, and what it leaves there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from mazetrace.runners.contract import Ending, Program, Run, read_run

from .node import MOST_SENT


def new_folder() -> Path:
    return Path(mkdtemp(prefix="mazetrace-")).resolve()


def remove_folder(top: Path) -> None:
    """Removes it even if a program has locked a part. No link that it left is followed."""
    for folder, inner, _ in os.walk(top):
        for path in (Path(folder, name) for name in inner):
            if not path.is_symlink():
                with suppress(OSError):
                    path.chmod(0o700)
    shutil.rmtree(top, ignore_errors=True)


@contextmanager
def job_folder(program: Program) -> Iterator[Path]:
    """Makes a job's folder. The program runs in the folder "run" inside it, which has its files."""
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
    with (job / "messages").open(encoding="utf-8", errors="replace") as messages:
        whole_lines = messages.read(MOST_SENT).split("\n")[:-1]
    return read_run(program, whole_lines, cut_short)
