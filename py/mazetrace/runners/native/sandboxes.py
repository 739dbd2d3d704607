"""These keep a Java process from the user's files. Each one wraps a command in another."""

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
    """This says what a process may reach. It starts in the first of the writable paths."""

    jdk: Path
    readable: Sequence[Path]
    writable: Sequence[Path]


class Sandbox:
    """This base class confines nothing. It is what --no-sandbox chooses."""

    advice = ""  # what to do if Java does not start in it

    def around(self, command: list[str], access: Access) -> list[str]:
        """Returns the command unchanged. A subclass wraps it so that it reaches only `access`."""
        return command

    def environment(self) -> dict[str, str]:
        """Returns the environment variables for the process, which here are all the user's."""
        return dict(os.environ)


NO_SANDBOX = Sandbox()


class Confining(Sandbox):
    """This is the base of every sandbox that does confine a process."""

    def environment(self) -> dict[str, str]:
        """Returns an environment with only a locale, and none of the user's variables."""
        return {"LC_ALL": "C.UTF-8"}  # without it, Java cannot name a file with an accent

    def tool(self, name: str) -> str:
        """Returns the path of a command on the PATH, or raises MazeError if it is not there."""
        path = shutil.which(name)
        if not path:
            raise self.refusal(f"{name} was not found.")
        return path

    def refusal(self, why: str) -> MazeError:
        """Returns, for the caller to raise, the error that says why Java was not run."""
        return MazeError(f"Java was not run, as it has no sandbox here. {why} {self.advice}")


class Bubblewrap(Confining):
    """This is Linux's sandbox. The process has its own namespaces, and sees only what is named."""

    advice = (
        "Install bubblewrap, as with “sudo apt install bubblewrap”, and let it make user "
        f"namespaces. {RUN_IT_ANYWAY}"
    )

    def around(self, command: list[str], access: Access) -> list[str]:
        """Returns the command wrapped in `bwrap`. It raises MazeError if that is not installed."""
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
    """This is macOS's sandbox. Paths are given as parameters, so none can be read as a rule."""

    advice = f"sandbox-exec comes with macOS, in /usr/bin. {RUN_IT_ANYWAY}"

    def around(self, command: list[str], access: Access) -> list[str]:
        """Returns the command wrapped in `sandbox-exec`. It raises MazeError if that is missing."""
        allowed = [("file-read* file-map-executable", path) for path in _parts_of(access.jdk)]
        allowed += [("file-read*", path) for path in access.readable]
        allowed += [("file-read* file-write*", path) for path in access.writable]
        rules, flags = MACOS_RULES, ["-D", f"JDK={access.jdk}"]
        for number, (operations, path) in enumerate(allowed):
            rules += f'(allow {operations} (subpath (param "PATH_{number}")))\n'
            flags += ["-D", f"PATH_{number}={path.resolve()}"]
        return [self.tool("sandbox-exec"), *flags, "-p", rules, *command]


class Missing(Confining):
    """This stands in on a system that has no sandbox, and refuses to run anything."""

    advice = f"On Windows, install WSL, and then mazetrace and bubblewrap in it. {RUN_IT_ANYWAY}"

    def around(self, command: list[str], access: Access) -> list[str]:
        """Raises MazeError, as there is no sandbox to run the command in."""
        raise self.refusal("mazetrace has one only for Linux and macOS.")


class OtherUser(Confining):
    """This runs as another user, for a container in which root cannot make namespaces."""

    advice = "--java-user needs Linux, root, and a user who may read the JDK."

    def __init__(self, name: str) -> None:
        self.name = name

    def around(self, command: list[str], access: Access) -> list[str]:
        """Returns the command wrapped in `setpriv`, to run as the other user.

        It first changes the files in `access`: everyone may read the readable ones, and that user
        becomes the owner of the writable ones.
        """
        setpriv, (user, group) = self.tool("setpriv"), self._user_and_group_ids()
        for top in access.readable:
            for path in _own_paths_under(top):
                path.chmod(0o755)
        for top in access.writable:
            for path in _own_paths_under(top):
                os.chown(path, user, group, follow_symlinks=False)
        flags = [f"--reuid={user}", f"--regid={group}", "--clear-groups", "--no-new-privs"]
        return [setpriv, *flags, *command]

    def _user_and_group_ids(self) -> tuple[int, int]:
        """Returns the other user's user id and group id.

        It raises MazeError unless this process is root's, and that user exists and is not root.
        """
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
    """Returns the sandbox for this system. Outside Linux and macOS it is one that refuses."""
    if sys.platform == "linux":
        return Bubblewrap()
    return Seatbelt() if sys.platform == "darwin" else Missing()


def _own_paths_under(top: Path) -> list[Path]:
    """Lists `top` and all that is under it, leaving out whatever another user owns."""
    return [path for path in [top, *top.rglob("*")] if path.lstat().st_uid == os.geteuid()]


@cache
def _parts_of(jdk: Path) -> list[Path]:
    """Lists the JDK's folder, and the files elsewhere that it needs."""
    # Debian links to settings in /etc. In a conda environment, its libraries are one folder up.
    links = {path.resolve() for path in jdk.rglob("*") if path.is_symlink() and path.exists()}
    top = jdk.parent if jdk.parts[-2:] == ("lib", "jvm") else jdk
    return [top, *sorted(path for path in links if not path.is_relative_to(top))]
