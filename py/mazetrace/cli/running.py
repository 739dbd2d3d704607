"""Runs a student's program under a time and output limit. This is not a sandbox."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

from ..errors import MazeError
from ..views.wording import printable
from .files import decode

MAX_OUTPUT = 200 * 10**6  # the lecture's program prints the whole maze at every step
MAX_MEMORY = 10**9
SECONDS = 5
LAST_WORDS = 300


class Ending(NamedTuple):
    kind: str = ""  # timeout, output-limit, memory-limit, crash (a signal) or status (not 0)
    message: str = ""


def from_here(command: list[str]) -> list[str]:
    """Makes paths absolute, because the command runs in another folder."""

    def anchored(word: str, is_program: bool) -> str:
        path = Path(word)
        if path.name.lower() in ("maze.txt", "solvedmaze.txt") and _is_here(path):
            return path.name  # the test's own file, not the user's
        is_path = path.name != word or not is_program
        return str(path.absolute()) if word and is_path and os.path.lexists(word) else word

    return [anchored(word, index == 0) for index, word in enumerate(command)]


def _is_here(path: Path) -> bool:
    return path.parent.resolve() == Path.cwd().resolve()


def run_limited(command: list[str], folder: Path, seconds: float) -> Ending:
    # So that `java Solver` finds its classes in the user's folder.
    environment = {"CLASSPATH": str(Path.cwd()), **os.environ}
    with TemporaryFile() as output, TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        except OSError as error:
            hint = (
                f" If it is in this folder, try ./{command[0]}."
                if Path(command[0]).name == command[0]
                else ""
            )
            raise MazeError(f"Cannot run {command[0]}: {error.strerror}.{hint}") from error
        try:
            stopped = _wait(process, seconds, [output.fileno(), errors.fileno()], folder)
        finally:
            _kill(process)
        if stopped.kind or not process.returncode:
            return stopped
        errors.seek(max(0, errors.seek(0, os.SEEK_END) - LAST_WORDS))
        said = "".join(decode(errors.read()).strip().splitlines()[-1:])
    code = process.returncode
    cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
    return Ending(
        "crash" if code < 0 else "status", printable(f"It ended with {cause}. {said}".strip())
    )


def _wait(
    process: "subprocess.Popen[bytes]", seconds: float, files: list[int], folder: Path
) -> Ending:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.02)
            return Ending()
        with suppress(FileNotFoundError):
            written = [*map(os.fstat, files), *(path.lstat() for path in folder.iterdir())]
            if sum(each.st_size for each in written) > MAX_OUTPUT:
                return Ending("output-limit", f"It wrote more than {MAX_OUTPUT // 10**6} MB.")
        if sum(map(_memory_of, _family(process))) > MAX_MEMORY:
            return Ending(
                "memory-limit", f"It used more than {MAX_MEMORY // 10**6:,} MB of memory."
            )
    return Ending("timeout", f"It was still running at the time limit of {seconds:g} s.")


def _family(process: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    return []


def _memory_of(process: psutil.Process) -> int:
    """What it really uses. Java and the sanitizers reserve far more than that."""
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # with any children
    process.kill()
    process.wait()
