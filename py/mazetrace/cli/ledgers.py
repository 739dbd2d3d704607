"""These record what a command wrote, by which outputs.py tells its own files from the user's."""

from hashlib import sha256
from os import fsencode
from pathlib import Path
from typing import Protocol

from .files import state_folder, warn

ANY_CONTENT = "*"  # stands for the digest of a file that is known only by its name


class Ledger(Protocol):
    """This remembers the digest of each file that a command has written."""

    def digest_of(self, path: Path) -> str | None:
        """Returns the SHA-256 of what was last written to that file, or None if nothing was."""

    def record(self, path: Path, digest: str) -> None:
        """Remembers the SHA-256 of what has just been written to that file."""


class UsersLedger:
    """This records the hash of each file that a command wrote, in the user's state folder.

    Each file has its own entry, so commands can run at once.
    """

    def __init__(self, command: str) -> None:
        self.folder = state_folder() / "written" / command

    def digest_of(self, path: Path) -> str | None:
        """Returns the SHA-256 of what this command last wrote to that file, or None if unknown."""
        try:
            return self._entry_for(path).read_text()
        except OSError:
            return None

    def record(self, path: Path, digest: str) -> None:
        """Saves the hash of what was just written to that file. If it cannot, it only warns."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._entry_for(path).write_text(digest)
        except OSError as error:
            warn(f"{self.folder}: {error.strerror}. Replacing {path} will need --force.")

    def _entry_for(self, path: Path) -> Path:
        """Returns the path of the small file in which the ledger keeps the hash of `path`."""
        return self.folder / sha256(fsencode(path.resolve())).hexdigest()


class SiteLedger:
    """This records the hash of each file that a build wrote, in a file within the site.

    So it goes with the site to another folder or computer. Each line has a file's name, a tab and
    its digest. A line with only a name stands for any content.
    """

    def __init__(self, site: Path) -> None:
        self.site, self.file = site, site / ".mazetrace-files"
        self.digests: dict[str, str] = {}
        text = self.file.read_text(encoding="utf-8") if self.file.exists() else ""
        for line in filter(None, text.splitlines()):
            name, _, digest = line.partition("\t")
            self.digests[name] = digest or ANY_CONTENT
        if self.digests.get("pyscript.toml") == ANY_CONTENT:
            del self.digests["pyscript.toml"]  # users were told that they might edit it

    def digest_of(self, path: Path) -> str | None:
        """Returns the SHA-256 of what a build last wrote to that file, or None if none did.

        It is ANY_CONTENT for a file that is listed only by name.
        """
        return self.digests.get(self._name_of(path))

    def record(self, path: Path, digest: str) -> None:
        """Notes the hash of a file that the build wrote, and appends it to the ledger's own file.

        That is done at once, so that an interrupted build can be run again.
        """
        self.digests[self._name_of(path)] = digest
        with self.file.open("a", encoding="utf-8") as file:
            file.write(f"\n{self._name_of(path)}\t{digest}")

    def keep_only(self, files: dict[str, bytes]) -> None:
        """Rewrites the saved list of built files and their hashes, to drop any not in `files`.

        The hashes are worked out again from the bytes in `files`. No new name is added.
        """
        names = sorted(files.keys() & self.digests.keys())
        lines = [f"{name}\t{sha256(files[name]).hexdigest()}" for name in names]
        self.file.write_text("\n".join(lines), encoding="utf-8")

    def _name_of(self, path: Path) -> str:
        """Returns a file's path within the site, with forward slashes."""
        return path.relative_to(self.site).as_posix()
