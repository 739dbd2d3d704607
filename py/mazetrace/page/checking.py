"""The Check tab. Submissions are marked a few at a time, so that the page can show progress."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from zipfile import BadZipFile, ZipFile

from ..course.class_set import KEY_FILE
from ..course.key import Key, is_key
from ..errors import MazeError
from ..marking import batch
from ..marking.sheet import results_sheet
from ..marking.verdict import Verdict
from ..trace import WRITE, Trace
from .shown import Data, maze_from, run

Upload = tuple[str, int, Callable[[], bytes]]
Decode = Callable[[bytes], str]


@dataclass
class Session:
    examiner: batch.Examiner
    decode: Decode
    submissions: list[batch.Submission]
    key: Key | None
    verdicts: list[Verdict] = field(default_factory=list)


sessions: list[Session] = []


def open_key(uploads: list[Upload], decode: Decode) -> Data:
    """Takes key.csv, or the zip of a whole class set."""
    name, size, load = uploads[0]
    data = load() if size <= batch.MAX_FILE else b""
    if name.lower().endswith(".zip"):
        try:
            with ZipFile(BytesIO(data)) as archive:
                inside = [each for each in archive.namelist() if each.split("/")[-1] == KEY_FILE]
                data = archive.open(inside[0]).read(batch.MAX_FILE) if inside else b""
        except BadZipFile:
            data = b""
    if not is_key(text := decode(data)):
        raise MazeError(f"{name} is not a class set. Choose the {KEY_FILE} that Assign made.")
    return {"text": text, "students": len(Key(text).mazes)}


def begin(text: str, choices: Data, key_text: str, uploads: list[Upload], decode: Decode) -> int:
    key = Key(key_text) if key_text else None
    examiner = key.examine if key else batch.examiner_for(maze_from(text, choices))
    files = [batch.File(*upload, chosen="/" not in upload[0]) for upload in uploads]
    sessions[:] = [Session(examiner, decode, batch.gather(files), key)]
    return len(sessions[0].submissions)


def mark_next(count: int) -> Data:
    session = _session()
    waiting = session.submissions[len(session.verdicts) :][:count]
    verdicts = [batch.mark(each, session.examiner, session.decode) for each in waiting]
    session.verdicts += verdicts
    absent = session.key.absent(session.verdicts) if session.key else []
    return {"rows": [verdict.as_dict() for verdict in verdicts], "absent": absent}


def picture(index: int) -> dict[str, Any] | None:
    verdict = _session().verdicts[index]
    if not (maze := verdict.maze):
        return None
    trace = Trace(maze)
    trace.events.extend(WRITE | cell for cell in sorted(verdict.marks))
    flagged = [maze.cell(*fault.cell) for fault in verdict.faults if fault.cell]
    return {**run(maze, trace), "glyphs": array("H", [ord("X")]) * len(trace), "flagged": flagged}


def sheet() -> str:
    return results_sheet(_session().verdicts)


def _session() -> Session:
    if not sessions:
        raise MazeError("Choose the submissions again.")
    return sessions[0]
