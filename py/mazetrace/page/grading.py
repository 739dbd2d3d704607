"""Grading programs. The page runs each as it is asked to here, and keeps the rows itself."""

import json
from typing import Any

from ..course.rubric import Rubric
from ..grading.evidence import Running
from ..grading.exam import Paper
from ..grading.feedback import feedback_zip
from ..grading.grade import Row, grade
from ..grading.gradebook import Gradebook, is_gradebook
from ..grading.summary import anonymous, commonest, finding_of, grade_sheet
from ..reading import read
from ..runners.contract import language_of
from ..submissions.platforms import Decode
from ..submissions.programs import Entry, entries_in, handed_in
from .checking import Upload, files_of, marked
from .shown import Data

NO_JAVA = "Java cannot be run in the page. “mazetrace grade” can."
# The page may grade a class and the user's own program at once. Each is a job of its own.
papers: dict[str, Paper] = {}
running: dict[str, Running[Row]] = {}


def recognise(uploads: list[Upload], decode: Decode) -> str:
    """What a drop is: a gradebook, programs, answers, or both of those."""
    files = files_of(uploads)
    is_table = len(files) == 1 and files[0].name.lower().endswith((".csv", ".xls", ".tsv", ".txt"))
    if (
        is_table
        and not files[0].name.lower().endswith("maze.txt")
        and is_gradebook(files[0].read())
    ):
        return "gradebook"
    return handed_in(files, decode)


def gather(uploads: list[Upload], decode: Decode) -> Data:
    entries, skipped = entries_in(files_of(uploads), decode)
    for at, entry in enumerate(entries):
        if language_of(next(iter(entry.files), "")) == "java":
            entries[at] = entry._replace(files={}, doubt=NO_JAVA)
    return {"entries": [entry._asdict() for entry in entries], "skipped": skipped}


def set_paper(
    job: str, rubric: Data, seed: str | None, added: dict[str, str], key_text: str
) -> None:
    papers[job] = Paper(Rubric(**rubric), seed, added.__getitem__, key_text)


def begin(job: str, entry: Data) -> Data:
    running[job] = grade(Entry(**entry), papers[job])
    return _advance(job, None)


def go_on(job: str, batches: list[str]) -> Data:
    return _advance(job, [seen for batch in batches for seen in json.loads(batch)])


def _advance(job: str, stream: Any) -> Data:
    """The next program to run, or the finished row."""
    try:
        return {"program": json.dumps(running[job].send(stream))}
    except StopIteration as finished:
        return {"row": finished.value | {"finding": finding_of(finished.value)}}


def picture(diagnosis: Data) -> Data:
    maze = read(diagnosis["text"], plain=True)
    marks = [maze.cell(*at) for at in diagnosis["marks"]]
    is_near = diagnosis["cell"] and maze.contains(*diagnosis["cell"])
    return marked(maze, marks, [maze.cell(*diagnosis["cell"])] if is_near else [], True)


def mistakes(rows: list[Row]) -> list[Data]:
    return commonest(rows)


def example(files: dict[str, str], row: Row) -> dict[str, str]:
    return anonymous(files, row)


def sheet(rows: list[Row]) -> str:
    return grade_sheet(rows)


def feedback(rows: list[Row]) -> bytes:
    return feedback_zip(rows)


def fill(
    rows: list[Row], column: str, full_marks: float, uploads: list[Upload], decode: Decode
) -> Data:
    book = Gradebook(files_of(uploads)[0].read())
    chosen = book.likely_column(column)
    filled = book.filled(rows, chosen, full_marks)._asdict() if chosen else {"said": []}
    return {"columns": book.columns, "column": chosen, **filled}
