"""Makes zips, and opens them, with the zips inside them, under one set of limits."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ..errors import MazeError

MEGABYTE = 10**6
MAX_FILE, MAX_ARCHIVE, MAX_ENTRIES = 20 * MEGABYTE, 200 * MEGABYTE, 20_000
MAX_NESTING = 2  # a platform's zip of students' zips
CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
CHUNK = 4096  # zipfile unpacks all that it reads, whatever size a member declares


class File(NamedTuple):
    path: str
    size: int
    load: Callable[[], bytes]
    chosen: bool = False  # named by the user, not just found in a folder
    problem: str = ""
    rank: int | None = None  # how likely it is to be the answer, if its name is not what says so

    @property
    def parts(self) -> list[str]:
        return self.path.split("/")

    @property
    def name(self) -> str:
        return self.parts[-1]

    def read(self) -> bytes:
        if self.problem:
            raise MazeError(self.problem)
        if self.size > MAX_FILE:
            raise MazeError(f"The file is over the limit of {MAX_FILE // MEGABYTE} MB.")
        try:
            return self.load()
        except MazeError:
            raise
        except Exception as error:  # zipfile alone raises five kinds for a damaged member
            cause = getattr(error, "strerror", None) or error
            raise MazeError(f"The file cannot be opened: {cause}.") from error


@dataclass
class Used:
    """What an archive, and the archives inside it, have come to so far."""

    size: int = 0
    entries: int = 0


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def zipped(texts: dict[str, str]) -> bytes:
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, text in texts.items():
            archive.writestr(path, text)
    return data.getvalue()


def unpacked(files: Iterable[File]) -> list[File]:
    """A zip that cannot be opened stays, as a file with a problem."""
    return [each for file in files for each in _unpacked(file, MAX_NESTING, Used())]


def _unpacked(file: File, nesting: int, used: Used) -> Iterator[File]:
    if not file.chosen and (CLUTTER.intersection(file.parts) or file.name.startswith((".", "~$"))):
        return
    if not is_zip(file.name):
        yield file
        return
    try:
        members = _members(file, nesting, used)
    except MazeError as error:
        yield file._replace(problem=str(error))
    except Exception:
        yield file._replace(problem="The zip file cannot be opened.")
    else:
        found = [each for member in members for each in _unpacked(member, nesting - 1, used)]
        yield from found or [file._replace(problem="The zip file is empty.")]


def _members(file: File, nesting: int, used: Used) -> list[File]:
    whole = "with any zips inside it"
    too_large = f"The archive is too large. The limit is {MAX_ARCHIVE // MEGABYTE} MB unpacked"
    if not nesting:
        raise MazeError(f"The zip is too deep in other zips. The limit is {MAX_NESTING} levels.")
    if file.size > MAX_ARCHIVE:
        raise MazeError(f"{too_large}, {whole}.")
    archive = ZipFile(BytesIO(file.load()))
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    size = sum(entry.file_size for entry in entries)
    if used.size + size > MAX_ARCHIVE:
        raise MazeError(f"{too_large}, {whole}.")
    if used.entries + len(entries) > MAX_ENTRIES:
        raise MazeError(f"The archive has too many files. The limit is {MAX_ENTRIES:,}, {whole}.")
    used.size += size
    used.entries += len(entries)
    paths = {entry: f"{file.path}/{entry.filename}".replace("\\", "/") for entry in entries}
    return [File(paths[each], each.file_size, partial(_load, archive, each)) for each in entries]


def _load(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.compress_type == ZIP_BZIP2:
        return _load_bzip2(archive, entry)
    with archive.open(entry) as member:
        return b"".join(iter(partial(member.read, CHUNK), b""))


def _load_bzip2(archive: ZipFile, entry: ZipInfo) -> bytes:
    """One chunk of bzip2 can hold gigabytes, so it is unpacked here, with a limit."""
    from bz2 import BZ2Decompressor

    packed = copy(entry)
    packed.compress_type, packed.file_size = ZIP_STORED, entry.compress_size
    del packed.CRC  # it is of the unpacked bytes, and bzip2 checks those itself
    data = BZ2Decompressor().decompress(archive.read(packed), entry.file_size + 1)
    if len(data) != entry.file_size:
        raise MazeError("The file cannot be opened: it is not the size that the zip states.")
    return data
