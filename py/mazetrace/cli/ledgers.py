"""Records of what a command wrote, by which outputs.py tells its own files from the user's."""

from hashlib import sha256
from os import fsencode
from pathlib import Path
from typing import Protocol

from .files import state_folder, warn

ANY_CONTENT = "*"  # stands for the digest of a file that is known only by its name


class Ledger(Protocol):
    def digest_of(self, path: Path) -> str | None:
        """Returns the SHA-256 of what was last written there, or None if nothing was."""

    def record(self, path: Path, digest: str) -> None: ...


class UsersLedger:
    """It is kept in the user's home. Each file has its own entry, so commands can run at once."""

    def __init__(self, command: str) -> None:
        self.folder = state_folder() / "written" / command

    def digest_of(self, path: Path) -> str | None:
        try:
            return self._entry_for(path).read_text()
        except OSError:
            return None

    def record(self, path: Path, digest: str) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._entry_for(path).write_text(digest)
        except OSError as error:
            warn(f"{self.folder}: {error.strerror}. Replacing {path} will need --force.")

    def _entry_for(self, path: Path) -> Path:
        return self.folder / sha256(fsencode(path.resolve())).hexdigest()


class SiteLedger:
    """It is kept in a built site, and so goes with the site to another folder or computer.

    Each line has a file's name, a tab and its digest. A line of format 1 has only the name.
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
        return self.digests.get(self._name_of(path))

    def record(self, path: Path, digest: str) -> None:
        """It is added at once, so that a build which is cut short can be run again."""
        self.digests[self._name_of(path)] = digest
        with self.file.open("a", encoding="utf-8") as file:
            file.write(f"\n{self._name_of(path)}\t{digest}")

    def keep_only(self, files: dict[str, bytes]) -> None:
        """Writes the ledger afresh, for those of the site's files that a build has written."""
        names = sorted(files.keys() & self.digests.keys())
        lines = [f"{name}\t{sha256(files[name]).hexdigest()}" for name in names]
        self.file.write_text("\n".join(lines), encoding="utf-8")

    def _name_of(self, path: Path) -> str:
        return path.relative_to(self.site).as_posix()
