"""The ways to keep a Java process from the user's files. Each one wraps a command in another."""

import os
import shutil
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError

SYSTEM_LIBRARIES = "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"
RUN_IT_ANYWAY = "With --no-sandbox it runs as you, with your files and your network."
# Apple's system.sb allows what any process needs in order to start, such as the system's libraries.
MACOS_RULES = """\
(version 1)
(deny default)
(import "system.sb")
(deny network*)
(allow sysctl-read)
(allow file-read-metadata)
(allow signal (target self))
(allow process-exec (subpath (param "JDK")))
"""


class Access(NamedTuple):
    """What a process may reach. It starts in the first of the writable paths."""

    jdk: Path
    readable: Sequence[Path]
    writable: Sequence[Path]


class Sandbox:
    """This base class confines nothing. It is what --no-sandbox chooses."""

    advice = ""  # what to do if Java does not start in it

    def around(self, command: list[str], access: Access) -> list[str]:
        return command

    def environment(self) -> dict[str, str]:
        return dict(os.environ)


NO_SANDBOX = Sandbox()


class Confining(Sandbox):
    def environment(self) -> dict[str, str]:
        return {"LC_ALL": "C.UTF-8"}  # without it, Java cannot name a file with an accent

    def tool(self, name: str) -> str:
        path = shutil.which(name)
        if not path:
            raise self.refusal(f"{name} was not found.")
        return path

    def refusal(self, why: str) -> MazeError:
        return MazeError(f"Java was not run, as it has no sandbox here. {why} {self.advice}")


class Bubblewrap(Confining):
    """Linux's sandbox. The process has namespaces of its own, and sees only what is named."""

    advice = (
        "Install bubblewrap, as with “sudo apt install bubblewrap”, and let it make user "
        f"namespaces. {RUN_IT_ANYWAY}"
    )

    def around(self, command: list[str], access: Access) -> list[str]:
        flags = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
        for path in [*SYSTEM_LIBRARIES, *_parts_of(access.jdk), *access.readable]:
            flags += ["--ro-bind-try", str(path), str(path)]
        for path in access.writable:
            flags += ["--bind", str(path), str(path)]
        flags += ["--proc", "/proc", "--dev", "/dev", "--chdir", str(access.writable[0])]
        # Otherwise the program could fill the memory with files there, or change a kernel setting.
        for folder in "/proc", "/dev", "/":
            flags += ["--remount-ro", folder]
        return [self.tool("bwrap"), *flags, "--", *command]


class Seatbelt(Confining):
    """The sandbox of macOS. Paths are given as parameters, so that none can be read as a rule."""

    advice = f"sandbox-exec comes with macOS, in /usr/bin. {RUN_IT_ANYWAY}"

    def around(self, command: list[str], access: Access) -> list[str]:
        allowed = [("file-read* file-map-executable", path) for path in _parts_of(access.jdk)]
        allowed += [("file-read*", path) for path in access.readable]
        allowed += [("file-read* file-write*", path) for path in access.writable]
        rules, flags = MACOS_RULES, ["-D", f"JDK={access.jdk}"]
        for number, (operations, path) in enumerate(allowed):
            rules += f'(allow {operations} (subpath (param "PATH_{number}")))\n'
            flags += ["-D", f"PATH_{number}={path.resolve()}"]
        return [self.tool("sandbox-exec"), *flags, "-p", rules, *command]


class Missing(Confining):
    advice = f"On Windows, install WSL, and then mazetrace and bubblewrap in it. {RUN_IT_ANYWAY}"

    def around(self, command: list[str], access: Access) -> list[str]:
        raise self.refusal("mazetrace has one only for Linux and macOS.")


class OtherUser(Confining):
    """For a container, such as Gradescope's, where we are root but cannot make namespaces."""

    advice = "--java-user needs Linux, root, and a user who may read the JDK."

    def __init__(self, name: str) -> None:
        self.name = name

    def around(self, command: list[str], access: Access) -> list[str]:
        setpriv, (user, group) = self.tool("setpriv"), self._numbers()
        for top in access.readable:
            for path in _all_under(top):
                path.chmod(0o755)
        for top in access.writable:
            for path in _all_under(top):
                os.chown(path, user, group, follow_symlinks=False)
        flags = [f"--reuid={user}", f"--regid={group}", "--clear-groups", "--no-new-privs"]
        return [setpriv, *flags, *command]

    def _numbers(self) -> tuple[int, int]:
        import pwd  # Windows does not have it

        if os.geteuid() != 0:
            raise self.refusal("This command is not run by root.")
        try:
            account = pwd.getpwnam(self.name)
        except KeyError:
            raise self.refusal(f"There is no user “{self.name}”.") from None
        if account.pw_uid == 0:
            raise self.refusal(f"“{self.name}” may do all that root may.")
        return account.pw_uid, account.pw_gid


@cache
def system_sandbox() -> Sandbox:
    if sys.platform == "linux":
        return Bubblewrap()
    return Seatbelt() if sys.platform == "darwin" else Missing()


def _all_under(top: Path) -> list[Path]:
    """Lists our own files there. What the other user has made is left alone."""
    return [path for path in [top, *top.rglob("*")] if path.lstat().st_uid == os.geteuid()]


@cache
def _parts_of(jdk: Path) -> list[Path]:
    """Lists the JDK's folder, and the files elsewhere that it needs."""
    # Debian links to settings in /etc. In a conda environment, its libraries are one folder up.
    links = {path.resolve() for path in jdk.rglob("*") if path.is_symlink() and path.exists()}
    top = jdk.parent if jdk.parts[-2:] == ("lib", "jvm") else jdk
    return [top, *sorted(path for path in links if not path.is_relative_to(top))]
