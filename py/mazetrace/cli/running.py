"""Runs a student's program under a time and output limit. This is not a sandbox."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

import psutil

from ..errors import MazeError
from ..views.wording import printable
from .files import decode

MAX_OUTPUT = 200 * 10**6  # the lecture's program prints the whole maze at every step
MAX_MEMORY = 10**9
SECONDS = 5
LAST_WORDS, LAST_OUTPUT = 300, 10**6
KINDS = {"timeout": "timeout", "memory-limit": "memory", "output-limit": "flood"}  # the lab's names
# Windows has no signals. A crash is a status from 0xC0000000 up.
FIRST_CRASH = 0xC0000000
WINDOWS_CRASHES = {
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000374: "a corrupted heap",
    0xC0000409: "an abort",
}


class Ending(NamedTuple):
    kind: str = ""  # timeout, output-limit, memory-limit, crash or status (not 0)
    message: str = ""
    output: str = ""  # the last of what it printed
    errors: str = ""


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


def run_limited(command: list[str], folder: Path, seconds: float, typed: str = "") -> Ending:
    # So that `java Solver` finds its classes in the user's folder.
    environment = {"CLASSPATH": str(Path.cwd()), **os.environ}
    with TemporaryFile() as keys, TemporaryFile() as output, TemporaryFile() as errors:
        keys.write(typed.encode())
        keys.seek(0)
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=environment,
                stdin=keys,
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
        family: set[psutil.Process] = set()
        try:
            stopped = _wait(process, family, seconds, [output.fileno(), errors.fileno()], folder)
        finally:
            _kill(process, family)
        printed, complaints = _last(output), _last(errors)
    if not stopped.kind and process.returncode:
        said = "".join(complaints[-LAST_WORDS:].strip().splitlines()[-1:])
        kind, cause = cause_of(process.returncode)
        stopped = Ending(kind, printable(f"It ended with {cause}. {said}".strip()))
    return stopped._replace(output=printed, errors=complaints)


def cause_of(status: int) -> tuple[str, str]:
    """The kind of ending, and its cause in words."""
    if status < 0:
        return "crash", str(signal.strsignal(-status))
    if status >= FIRST_CRASH and status >> 16 == FIRST_CRASH >> 16:  # `return -1` is 0xFFFFFFFF
        return "crash", f"{WINDOWS_CRASHES.get(status, 'a crash')} (0x{status:X})"
    return "status", f"exit status {status}"


def _last(file: IO[bytes]) -> str:
    file.seek(max(0, file.seek(0, os.SEEK_END) - LAST_OUTPUT))
    return decode(file.read())


def _wait(
    process: "subprocess.Popen[bytes]",
    family: set[psutil.Process],
    seconds: float,
    files: list[int],
    folder: Path,
) -> Ending:
    """`family` gathers every process that it was seen to start, as one may leave its parent."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.02)
            return Ending()
        with suppress(FileNotFoundError):
            written = [*map(os.fstat, files), *(path.lstat() for path in folder.iterdir())]
            if sum(each.st_size for each in written) > MAX_OUTPUT:
                return Ending("output-limit", f"It wrote more than {MAX_OUTPUT // 10**6} MB.")
        family.update(_family(process))
        if sum(map(_memory_of, family)) > MAX_MEMORY:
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


def _kill(process: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> None:
    if sys.platform == "win32":
        # There a child keeps its parent's number even when the parent has ended.
        orphans = [
            each for each in psutil.process_iter(["ppid"]) if each.info["ppid"] == process.pid
        ]
        family = family | {each for each in orphans if _is_recent(each)}
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            for each in member, *member.children(recursive=True):
                each.kill()
    process.kill()
    process.wait()


def _is_recent(process: psutil.Process) -> bool:
    """An older one is the child of an earlier process that had the same number."""
    with suppress(psutil.Error):
        return bool(process.create_time() >= psutil.Process().create_time())
    return False
