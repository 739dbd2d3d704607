"""Makes zips, and opens zips and tars, with those inside them, under one set of limits."""

import json
import re
import tarfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import IO, NamedTuple
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from mazetrace.mazes.errors import MazeError
from mazetrace.runners.languages import is_code

MEGABYTE = 10**6
MAX_FILE, MAX_ARCHIVE, MAX_ENTRIES = 20 * MEGABYTE, 200 * MEGABYTE, 20_000
MAX_GROWTH = 1000 * MEGABYTE  # of all that is unpacked, over the archive's own size
MAX_NESTING = 2  # a platform's zip of students' zips
ARCHIVE = re.compile(r"\.(zip|tgz|tar(\.(gz|bz2|xz))?|rar|7z)$", re.I)
TEXT = re.compile(r"(\.(txt|out|csv|tsv)|maze)$", re.I)
CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
# What an editor or a build leaves in a project.
GENERATED = re.compile(
    r"/(CMakeFiles|\.?venv|site-packages|node_modules|__pycache__"
    r"|\.(ipynb_checkpoints|vs|vscode|idea|git))/"
)
CHUNK = 4096  # zipfile unpacks all that it reads, whatever size a member declares
TAR_ENTRY = 10_000  # a header takes as long to read as this many bytes
HAS_UTF_8_NAME = 0x800


class File(NamedTuple):
    """This is a file on disk or in an archive. Its bytes are read only when they are needed."""

    path: str
    size: int
    load: Callable[[], bytes]
    chosen: bool = False  # named by the user, not just found in a folder
    problem: str = ""
    rank: int | None = None  # how likely it is to be the answer, if its name is not what says so
    open: Callable[[], IO[bytes]] | None = None  # so that a large archive is never in memory

    @property
    def parts(self) -> list[str]:
        """Returns the file's path split at each slash: its folders, and then its name."""
        return self.path.split("/")

    @property
    def name(self) -> str:
        """Returns the file's name, without its folders."""
        return self.parts[-1]

    def read(self) -> bytes:
        """Returns the bytes. It raises MazeError if the file is damaged or too large."""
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

    def text(self) -> str:
        """Returns the bytes as text. It raises MazeError if the file is damaged or too large."""
        return decoded(self.read())


def decoded(data: bytes) -> str:
    """Turns a file's bytes into text. They are UTF-8, unless they begin as UTF-16 or UTF-32 does.

    Bytes that cannot be decoded become the replacement character.
    """
    return data.decode(json.detect_encoding(data), "replace")


@dataclass
class Used:
    """This counts what an archive, and the archives inside it, have come to so far."""

    size: int = 0
    entries: int = 0
    unpacked: int = 0  # with what was not kept, and less the archive's own size


def is_archive(name: str) -> bool:
    """Says whether a name ends as an archive's does, such as in .zip, .tar.gz or .rar."""
    return bool(ARCHIVE.search(name))


def as_folder(name: str) -> str:
    """Returns an archive's name without its extension, such as .zip. Other names are unchanged."""
    return ARCHIVE.sub("", name)


def zipped(texts: Mapping[str, str | bytes]) -> bytes:
    """Returns the bytes of a zip that holds these texts or bytes, each under its file path."""
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path, text in texts.items():
            archive.writestr(path, text)
    return data.getvalue()


def tarred(path: str, data: bytes) -> bytes:
    """Returns the bytes of a .tgz that holds one file, with `data` under that file path."""
    entry = tarfile.TarInfo(path)
    entry.size = len(data)
    with tarfile.open(fileobj=(packed := BytesIO()), mode="w:gz") as archive:
        archive.addfile(entry, BytesIO(data))
    return packed.getvalue()


def unpacked(files: Iterable[File]) -> list[File]:
    """Returns the files with each archive replaced by the files in it, and clutter left out.

    Clutter is such as .DS_Store, and is kept only if the user named it. Within an archive only text
    and code are read, and other files load as empty. An archive that is empty or cannot be opened
    stays, with a `problem`.
    """
    found = []
    for file in files:
        if file.chosen or not _is_clutter(file):
            found += _unpacked(file, MAX_NESTING, Used(unpacked=-file.size))
    return found


def _is_clutter(file: File) -> bool:
    """Says whether a file is one that a system or an editor leaves behind."""
    return bool(CLUTTER.intersection(file.parts)) or file.name.startswith((".", "~$"))


def _unpacked(file: File, nesting: int, used: Used) -> list[File]:
    """Returns the files in an archive, or a list of just the file if it is not an archive.

    An archive that is empty or cannot be opened is returned itself, with a `problem`. `nesting` is
    how many levels of archive may still be opened.
    """
    if not is_archive(file.name):
        return [file]
    size, entries = used.size, used.entries
    try:
        found = list(_members(file, nesting, used))
    except Exception as error:
        used.size, used.entries = size, entries
        problem = str(error) if isinstance(error, MazeError) else "The archive cannot be opened."
        return [file._replace(problem=problem)]
    return found or [file._replace(problem="The archive is empty.")]


def _members(archive: File, nesting: int, used: Used) -> Iterator[File]:
    """Yields an archive's files, and those of archives inside it, without clutter.

    Only text and code are read, and other files load as empty. It adds to `used`, and raises
    MazeError at a limit, or for RAR and 7z.
    """
    if archive.name.lower().endswith((".rar", ".7z")):
        raise MazeError("RAR and 7z archives cannot be opened here. Unpack it, and add its folder.")
    if not nesting:
        raise MazeError(f"The zip is too deep in other zips. The limit is {MAX_NESTING} levels.")
    if not archive.open and archive.size > MAX_ARCHIVE:
        raise MazeError(f"The archive is too large. The limit is {MAX_ARCHIVE // MEGABYTE} MB.")
    with archive.open() if archive.open else BytesIO(archive.load()) as stream:
        is_zip = archive.name.lower().endswith(".zip")
        for member in _in_zip(stream) if is_zip else _in_tar(stream, used):
            if _is_clutter(member) or GENERATED.search(f"/{member.path}"):
                continue
            member = member._replace(path=f"{archive.path}/{member.path}")
            is_read = bool(is_code(member.name) or TEXT.search(member.name))
            is_read = is_read and member.size <= MAX_FILE
            is_opened = is_read or (is_archive(member.name) and member.size <= MAX_ARCHIVE)
            _add_within_limits(used, member.size * is_read, 1, member.size * (is_opened and is_zip))
            if is_archive(member.name):
                yield from _unpacked(member, nesting - 1, used)
            else:
                yield _loaded(member) if is_read else member._replace(load=bytes)


def _add_within_limits(used: Used, size: int, entries: int, unpacked: int) -> None:
    """Adds bytes read, files and bytes unpacked to `used`, or raises MazeError if over a limit."""
    whole = "with any archives inside it"
    if used.size + size > MAX_ARCHIVE:
        limit = f"The limit is {MAX_ARCHIVE // MEGABYTE} MB of text and code"
        raise MazeError(f"The archive is too large. {limit}, {whole}.")
    if used.unpacked + unpacked > MAX_GROWTH:
        limit = f"The limit is {MAX_GROWTH // MEGABYTE:,} MB more than its own size"
        raise MazeError(f"The archive is too large unpacked. {limit}, {whole}.")
    if used.entries + entries > MAX_ENTRIES:
        raise MazeError(f"The archive has too many files. The limit is {MAX_ENTRIES:,}, {whole}.")
    used.size += size
    used.entries += entries
    used.unpacked += unpacked


def _loaded(file: File) -> File:
    """Returns the file with its bytes read now, so that it outlasts its archive.

    If they cannot be read, the MazeError is put off until the returned file is read.
    """
    try:
        data = file.read()
    except MazeError as error:
        return file._replace(load=partial(_refuse, str(error)))
    return file._replace(load=lambda: data)


def _refuse(why: str) -> bytes:
    """Raises MazeError with that message. It is the `load` of a file that could not be read."""
    raise MazeError(why)


def _in_tar(stream: IO[bytes], used: Used) -> Iterator[File]:
    """Yields a tar's files, each of which must be read before the next is taken.

    A tar is unpacked from end to end, so every entry is added to `used`, even if it is skipped.
    """
    with tarfile.open(fileobj=stream, mode="r|*", encoding="utf-8", errors="replace") as archive:
        for entry in archive:
            _add_within_limits(used, 0, 0, entry.size + TAR_ENTRY)
            if entry.isfile() and (member := archive.extractfile(entry)):
                yield File(_tidied(entry.name), entry.size, member.read)


def _in_zip(stream: IO[bytes]) -> Iterator[File]:
    """Yields a zip's files, not yet read and without its folders, mending names that are UTF-8."""
    archive = ZipFile(stream)
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & HAS_UTF_8_NAME:  # macOS and Linux use it without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if not _tidied(name).endswith("/"):
            yield File(_tidied(name), entry.file_size, partial(_load, archive, entry))


def _tidied(path: str) -> str:
    """Returns a file path with forward slashes, composed accents and no "./" at its beginning."""
    return unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./")


def _load(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Unpacks one member of a zip, and returns its bytes."""
    if entry.compress_type == ZIP_BZIP2:
        return _load_bzip2(archive, entry)
    with archive.open(entry) as member:
        return b"".join(iter(partial(member.read, CHUNK), b""))


def _load_bzip2(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Unpacks a bzip2 member with a limit, as one chunk of it can hold gigabytes.

    It raises MazeError if the member is not the size that the zip states.
    """
    from bz2 import BZ2Decompressor

    packed = copy(entry)
    packed.compress_type, packed.file_size = ZIP_STORED, entry.compress_size
    del packed.CRC  # it is of the unpacked bytes, and bzip2 checks those itself
    data = BZ2Decompressor().decompress(archive.read(packed), entry.file_size + 1)
    if len(data) != entry.file_size:
        raise MazeError("The file cannot be opened: it is not the size that the zip states.")
    return data
