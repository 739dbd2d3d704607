"""Runs a process within the contract's limits. Any sandbox is already part of the command."""

import os
import re
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import Popen, TimeoutExpired
from tempfile import TemporaryFile
from threading import Event
from typing import Any

import psutil

from mazetrace.mazes.errors import MazeError
from mazetrace.runners.contract import MEMORY, Ending, Limits
from mazetrace.runners.results import both_ends

from .clock import ProcessorClock

Process = Popen[bytes]
Family = set[psutil.Process]
Clock = Callable[[Family], bool]  # says whether the time is up
STOPPING = Event()  # set by the thread that is interrupted, so that the others kill their children
LAST_WORDS = 300
UNCAUGHT = re.compile(r"^(Traceback \(most recent call last\)|Exception in thread \")", re.M)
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


def run_limited(
    command: list[str],
    folder: Path,
    limits: Limits,
    typed: str = "",
    memory: int = MEMORY,
    environment: dict[str, str] | None = None,
) -> Ending:
    """Runs a command in a folder within limits, and returns how it ended and what it printed.

    `typed` is its standard input, and `memory` is in bytes. A crash gives the kind "error", but any
    other exit status gives "done". With no `environment`, it gets the user's and is limited in real
    time, not processor time. It raises MazeError if the command cannot be started.
    """
    has_run_out: Clock = ProcessorClock(limits.seconds).has_run_out
    if environment is None:
        environment, has_run_out = _users_environment(), _wall_clock(limits.seconds)
    with TemporaryFile() as keys, TemporaryFile() as output, TemporaryFile() as errors:
        keys.write(typed.encode())
        keys.seek(0)
        streams: dict[str, Any] = {"stdin": keys, "stdout": output, "stderr": errors}
        try:
            process = Popen(command, cwd=folder, env=environment, start_new_session=True, **streams)
        except OSError as error:
            is_bare = Path(command[0]).name == command[0]
            hint = f" If it is in this folder, try ./{command[0]}." if is_bare else ""
            raise MazeError(f"Cannot run {command[0]}: {error.strerror}.{hint}") from error
        family: set[psutil.Process] = set()
        try:
            written = partial(_size_of, [output.fileno(), errors.fileno()], folder)
            ending = _wait(process, family, limits, memory, written, has_run_out)
        finally:
            _kill(process, family)
        if ending.kind == "done" and process.returncode:
            complaint = both_ends(errors, limits.kept).strip()
            said = complaint[-LAST_WORDS:].rpartition("\n")[2]
            ending.has_exited = not UNCAUGHT.search(complaint)
            is_crash, cause = cause_of(process.returncode)
            ending.kind = "error" if is_crash else "done"
            ending.message = f"It ended with {cause}. {said}".strip()
        ending.printed = both_ends(output, limits.kept)
    return ending


def _users_environment() -> dict[str, str]:
    """Returns the user's environment, with a fixed hash seed and a default CLASSPATH."""
    # So that `java Solver` finds its classes in the user's folder.
    environment = {"CLASSPATH": str(Path.cwd()), **os.environ}
    environment["PYTHONHASHSEED"] = "0"  # a set of strings is then in the same order in every run
    return environment


def _wall_clock(seconds: float) -> Clock:
    """Returns a function that says whether that many seconds of real time have passed from now."""
    deadline = time.monotonic() + seconds
    return lambda family: time.monotonic() >= deadline


def cause_of(status: int) -> tuple[bool, str]:
    """Says whether an exit status is a crash, and gives its cause in words."""
    if status < 0:
        return True, str(signal.strsignal(-status))
    if status >= FIRST_CRASH and status >> 16 == FIRST_CRASH >> 16:  # `return -1` is 0xFFFFFFFF
        return True, f"{WINDOWS_CRASHES.get(status, 'a crash')} (0x{status:X})"
    return False, f"exit status {status}"


def _wait(
    process: Process,
    family: Family,
    limits: Limits,
    memory: int,
    written: Callable[[], int],
    has_run_out: Clock,
) -> Ending:
    """Waits for the process to end or meet a limit, and returns which happened. It kills nothing.

    `written` counts its output in bytes, and `memory` is in bytes too. It adds the process and its
    descendants to `family`, and raises KeyboardInterrupt once STOPPING is set.
    """
    while not has_run_out(family):
        if STOPPING.is_set():
            raise KeyboardInterrupt
        with suppress(TimeoutExpired):
            process.wait(0.02)
            return Ending("done")
        with suppress(OSError):  # the program is changing its folder
            if written() > limits.written:
                return Ending("flood", f"It wrote more than {limits.written // 10**6} MB.")
        family.update(_family(process))
        if sum(map(memory_of, family)) > memory:
            return Ending("memory", f"It used more than {memory // 10**6:,} MB of memory.")
    return Ending("timeout", f"It was still running at the time limit of {limits.seconds:g} s.")


def _size_of(streams: list[int], folder: Path) -> int:
    """Adds up the sizes in bytes of the open files `streams`, and of all that is under `folder`.

    The streams are given as file descriptors.
    """
    files = [*map(os.fstat, streams), *(path.lstat() for path in folder.rglob("*"))]
    return sum(each.st_size for each in files)


def _family(process: Process) -> list[psutil.Process]:
    """Lists the process and all its descendants, or nothing if it has gone."""
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    return []


def memory_of(process: psutil.Process) -> int:
    """Returns the bytes that a process really uses, or 0 if it has gone.

    Java reserves far more than it uses.
    """
    with suppress(psutil.Error):
        return int(process.memory_info().rss)
    return 0


def _kill(process: Process, family: set[psutil.Process]) -> None:
    """Kills the process, and every other that it was seen to start, which `family` holds."""
    if sys.platform == "win32":
        # There a child keeps its parent's number even when the parent has ended.
        orphans = (p for p in psutil.process_iter(["ppid"]) if p.info["ppid"] == process.pid)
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
    """Says whether a process began no earlier than this Python did. It is False if it has gone."""
    with suppress(psutil.Error):
        return bool(process.create_time() >= psutil.Process().create_time())
    return False
