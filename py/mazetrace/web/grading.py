"""Grading programs. The page runs each as it is asked to here, and keeps the rows itself."""

import json
from functools import lru_cache

from mazetrace.assignment.table import Assignment
from mazetrace.classroom.course.rubric import Rubric
from mazetrace.classroom.gradebooks.gradebook import Gradebook, is_gradebook
from mazetrace.classroom.gradebooks.layout import Picks
from mazetrace.classroom.grading.causes import with_cause
from mazetrace.classroom.grading.exam import Exam
from mazetrace.classroom.grading.feedback import advice_on_uploading, feedback_zip
from mazetrace.classroom.grading.grade import Row, grade
from mazetrace.classroom.grading.projector import anonymous
from mazetrace.classroom.grading.summary import commonest, finding_of, grade_sheet, notices
from mazetrace.classroom.submissions.platforms import Decode
from mazetrace.classroom.submissions.programs import Entry, handed_in
from mazetrace.mazes.maze import from_drawing
from mazetrace.runners.contract import Running

from . import current, running
from .checking import Upload, files_of, marked
from .shown import Data

__all__ = [
    "advice_on_uploading",
    "anonymous",
    "feedback_zip",
    "grade_sheet",
]  # the page asks for these too


def recognise(uploads: list[Upload], decode: Decode) -> str:
    """What a drop is: a gradebook, programs, answers, or both of those."""
    files = files_of(uploads)
    name = files[0].name.lower() if len(files) == 1 else ""
    if name.endswith((".xls", ".xlsx", ".ods")):
        return "gradebook"  # if it is a real workbook, opening it says so
    is_table = name.endswith((".csv", ".tsv")) and "solved" not in name
    may_be = is_table or (name.endswith(".txt") and not name.endswith("maze.txt"))
    if may_be and is_gradebook(files[0].read(), is_table):
        return "gradebook"
    return handed_in(files, decode, current.assignment.supplied)


def begin(entry: Data, rubric: Data, added: Data, seed: str | None, key_text: str) -> Data:
    def work() -> Running[Row]:
        exam = exam_of(json.dumps([rubric, added, seed, key_text]), current.assignment)
        row = yield from grade(Entry(**entry), exam)
        return row | {"finding": finding_of(row)}

    return running.begin(work(), "Grading…")


def find_cause(
    row: Row, entry: Data, hints: str, rubric: Data, added: Data, seed: str, key_text: str
) -> Data:
    def work() -> Running[Row]:
        exam = exam_of(json.dumps([rubric, added, seed, key_text]), current.assignment)
        found = yield from with_cause(row, Entry(**entry), exam, hints)
        return found | {"finding": finding_of(found)}

    return running.begin(work(), is_editing=True)


@lru_cache(maxsize=1)
def exam_of(settings: str, assignment: Assignment) -> Exam:
    """A whole class sits one exam, which is slow to make."""
    rubric, added, seed, key_text = json.loads(settings)
    return Exam(Rubric(**rubric), seed, added.__getitem__, key_text, assignment)


def overview(rows: list[Row]) -> Data:
    return {"notices": notices(rows), "mistakes": commonest(rows)}


def picture(diagnosis: Data) -> Data:
    maze = from_drawing(diagnosis["text"])
    marks = [maze.cell(*at) for at in diagnosis["marks"]]
    is_near = diagnosis["cell"] and maze.contains(*diagnosis["cell"])
    return marked(maze, marks, [maze.cell(*diagnosis["cell"])] if is_near else [], True)


def fill(
    rows: list[Row],
    column: str,
    picks: Data,
    full_marks: float,
    uploads: list[Upload],
    decode: Decode,
) -> Data:
    book = Gradebook(files_of(uploads)[0].read(), Picks(**picks))
    layout, (chosen, question) = book.layout, book.choose_column(column)
    filled = book.filled(rows, chosen, full_marks)._asdict() if chosen else {"said": [question]}
    picked = {"names": layout.names, "id": layout.key, "group": layout.group}
    return filled | {
        "platform": book.platform.name,
        "columns": book.columns,
        "column": chosen,
        "headings": layout.labels,
        "picked": {what: [layout.labels[at] for at in picked[what]] for what in picked},
        "students": list(book.lines),
        "matched": book.matcher.students_of(rows),
    }
