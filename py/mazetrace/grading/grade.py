"""One student's row. It is plain data, as the command prints it and the page stores it."""

from typing import Any

from ..errors import MazeError
from ..runners.lines import LINES_PER_FILE
from ..submissions.programs import Entry
from .evidence import Evidence, Examiner, Running
from .exam import Paper
from .scoring import rounded, working
from .set_apart import doubt_about

Row = dict[str, Any]
OWN_MAZE = "It solves a maze of its own, and not the one in Maze.txt."
NAMES_FILE = "It has to be told the file's name, which the assignment says to hard-code."


def grade(entry: Entry, paper: Paper) -> Running[Row]:
    mazes, notes = paper.sheet(entry)
    row: Row = {
        "student": entry.student,
        "files": entry.paths,
        "score": None,
        "passed": 0,
        "total": len(mazes),
        "items": [],
        "diagnosis": None,
        "set_apart": entry.doubt,
        "suggested": None,
        "notes": [*entry.notes, *notes],
        "name": entry.name,
        "header": "",
        "platform_id": entry.platform_id,
        "feedback_prefix": entry.feedback_prefix,
        "replay": None,
    }
    if not entry.files:
        return row
    try:
        evidence = yield from Examiner(entry.files, mazes).examine()
    except MazeError as error:  # it is past one of our limits
        return row | {"set_apart": str(error)}
    items, doubt = working(evidence, paper.rubric), entry.doubt or doubt_about(evidence)
    score = rounded(sum(item.points for item in items))
    if evidence.way.names_file:
        row["notes"].append(NAMES_FILE)
    return row | {
        "score": None if doubt else score,
        "suggested": score,
        "set_apart": doubt,
        "passed": len(evidence.passes),
        "items": [item._asdict() for item in items],
        "diagnosis": _diagnosis(evidence),
        "header": next((each.verdict.student for each in evidence.passes), ""),
        "replay": _replay(evidence),
    }


def _diagnosis(evidence: Evidence) -> dict[str, Any] | None:
    failure, cause = evidence.failure, evidence.cause
    if not (failure and cause):
        return None
    finding = cause.finding
    kind = finding.kind if finding and finding.kind != "seen" else None
    message = cause.summary if finding else failure.verdict.summary
    if cause.is_own_maze and not failure.ending.get("read") and failure.ending["kind"] == "done":
        finding, kind, message = None, "ignores-maze", OWN_MAZE
    faults = [fault.cell for fault in failure.verdict.faults if fault.cell]
    return {
        "kind": kind,
        "message": message,
        "file": finding.file if finding else "",
        "line": (finding.line % LINES_PER_FILE or None) if finding else None,
        "maze": failure.name,
        "text": failure.maze.text(),
        "marks": sorted(map(failure.maze.position, failure.verdict.marks)),
        "cell": (finding.at if finding else None) or next(iter(faults), None),
    }


def _replay(evidence: Evidence) -> dict[str, str]:
    """How to run it again: on the smallest maze that it failed, or else on one of a middle size."""
    shown, way = (
        evidence.failure or evidence.attempts[len(evidence.attempts) * 2 // 3],
        evidence.way,
    )
    return {"text": way.text(shown.maze), "arguments": " ".join(way.arguments), "typed": way.typed}
