"""The Assign tab."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from ..course.class_set import KEY_FILE, class_set, style_of
from ..course.roster import read_roster
from ..reading import read
from ..solvers import search
from .shown import Data


def preview(roster: str) -> Data:
    students, notices = read_roster(roster)
    return {"rows": [[name, " ".join(ids)] for name, ids in students], "notices": notices}


def asks(size: int | None, loops: int | None) -> Data:
    style = style_of(size, loops)
    return {"loops": style.loops, "asks": style.asks}


def assign(roster: str, secret: str, size: int | None = None, loops: int | None = None) -> Data:
    students, notices = read_roster(roster)
    files = class_set(students, secret, style_of(size, loops))
    key = files.pop(KEY_FILE)
    rows = [
        [student.name, " ".join(student.ids), path, search(read(text), "bfs").length]
        for student, (path, text) in zip(students, files.items(), strict=True)
    ]
    return {"rows": rows, "notices": notices, "key": key, "archive": _zipped(files.items())}


def _zipped(files: Iterable[tuple[str, str]]) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for path, text in files:
            archive.writestr(path, text)
    return data.getvalue()
