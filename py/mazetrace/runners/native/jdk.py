"""Finds the computer's JDK, and starts Java in a sandbox."""

import atexit
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from mazetrace.mazes.errors import MazeError
from mazetrace.runners.contract import MEMORY, Ending, Limits

from .jobs import new_folder, remove_folder
from .process import run_limited
from .sandboxes import Access, Confining, Sandbox

OLDEST_JDK = 17
COMPILING = Limits(seconds=120)
FLAGS = ["-Xss64m", f"-Xmx{MEMORY}", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
FLAGS += ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Djava.awt.headless=true"]
FLAGS += ["-Duser.language=en", "-Duser.country=US"]
FLAGS += ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=3"]  # the same hash codes in every run
FLAGS += ["-XX:-UsePerfData", "-Djava.io.tmpdir=."]  # a sandbox has no /tmp
GET_A_JDK = (
    f"Java needs a JDK, {OLDEST_JDK} or later, on the PATH{{}}. Install one from "
    "https://adoptium.net, or with “sudo apt install default-jdk” (Debian and Ubuntu), "
    "“brew install --cask temurin” (macOS) or “winget install Microsoft.OpenJDK.21” (Windows)."
)
ONE_AT_A_TIME = Lock()


@dataclass(frozen=True)
class Jdk:
    """This is an installed JDK, with the sandbox in which it is run."""

    home: Path
    our_classes: Path  # the folder of mazetrace's own compiled classes
    sandbox: Sandbox

    def run(
        self,
        arguments: list[str],
        writable: Sequence[Path],
        readable: Sequence[Path] = (),
        limits: Limits = COMPILING,
        typed: str = "",
    ) -> Ending:
        """Runs `java` with those arguments in the sandbox, and returns how it ended.

        It starts in the first of `writable`, and may also read `readable`. `typed` is its standard
        input.
        """
        access = Access(self.home, [self.our_classes, *readable], writable)
        command = self.sandbox.around([str(self.home / "bin/java"), *FLAGS, *arguments], access)
        memory = 2 * MEMORY  # the JVM needs some of its own
        return run_limited(command, writable[0], limits, typed, memory, self.sandbox.environment())


def find_jdk(sandbox: Sandbox) -> Jdk:
    """Returns the JDK on the PATH, once it has been tried in the sandbox.

    It raises MazeError, which says what to install, if there is no JDK or no sandbox for it.
    """
    javac = shutil.which("javac")
    if not javac:
        raise MazeError(GET_A_JDK.format(""))
    with ONE_AT_A_TIME:
        return _jdk_tried_in(sandbox, javac)


@cache
def _jdk_tried_in(sandbox: Sandbox, javac: str) -> Jdk:
    """Returns the JDK of that `javac`, after starting Java once in the sandbox.

    It raises MazeError if a real sandbox fails that trial, as one may be installed and yet refused
    by the system.
    """
    jdk, folder = Jdk(*_compile_own_classes(javac), sandbox), new_folder()
    try:
        ended = jdk.run(["--version"], [folder])
    finally:
        remove_folder(folder)
    if isinstance(sandbox, Confining) and (ended.kind != "done" or ended.message):
        raise sandbox.refusal(f"The sandbox did not start. {ended.message.rstrip('.')}.")
    return jdk


@cache
def _compile_own_classes(javac: str) -> tuple[Path, Path]:
    """Compiles mazetrace's Java classes, and returns the JDK's folder and the classes' folder.

    It raises MazeError if `javac` cannot compile them.
    """
    folder = new_folder()
    atexit.register(remove_folder, folder)
    sources = sorted(Path(__file__).with_name("jvm").glob("*.java"))
    # The javac on the PATH may only be a script that starts the real one, so it is asked.
    flags = ["-J-XshowSettings:properties", "-J-XX:TieredStopAtLevel=1", "-XDstringConcat=inline"]
    compiled = subprocess.run(
        [javac, *flags, "-d", folder, *sources], capture_output=True, text=True, errors="replace"
    )
    settings = dict(re.findall(r"^ +(java\.\w+) = (.*)$", compiled.stderr, re.M))
    if compiled.returncode or "java.home" not in settings:
        version = settings.get("java.version", "not")
        raise MazeError(GET_A_JDK.format(f", and this one is {version}"))
    return Path(settings["java.home"]).resolve(), folder
