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

from ..errors import MazeError
from ..views.wording import printable
from .files import decode

MAX_OUTPUT = 200 * 10**6  # the lecture's program prints the whole maze at every step
LAST_WORDS = 300


class Ending(NamedTuple):
    kind: str = ""  # timeout, output-limit, crash (a signal) or status (not 0)
    message: str = ""


def from_here(command: list[str]) -> list[str]:
    """Makes paths absolute, because the command runs in another folder."""

    def anchored(word: str, is_program: bool) -> str:
        is_ours = word.lower() in ("maze.txt", "solvedmaze.txt")
        is_path = Path(word).name != word or not is_program
        found = word and is_path and not is_ours and os.path.lexists(word)
        return str(Path(word).absolute()) if found else word

    return [anchored(word, index == 0) for index, word in enumerate(command)]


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
    return Ending("timeout", f"It was still running at the time limit of {seconds:g} s.")


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # with any children
    process.kill()
    process.wait()
