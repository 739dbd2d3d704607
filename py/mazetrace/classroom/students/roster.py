"""Reads the students from a pasted list or a CSV export."""

import re
import unicodedata
from typing import NamedTuple

from mazetrace.classroom.spreadsheet import CsvRow, read_table
from mazetrace.mazes.errors import MazeError

from .columns import IS_ID, Columns, find_columns
from .names import name_key

MAX_STUDENTS, MAX_NAME = 2000, 120
MOST_OTHER_LINES = 100
NOT_A_STUDENT = re.compile(r"points possible|student, test|total\b.*|sep=?|#.*|[\W_]*", re.I)
BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•])\s+")


class Student(NamedTuple):
    """This is one student on a roster, with any IDs."""

    name: str
    ids: tuple[str, ...] = ()  # emails and numbers, by which a platform may name their files


def read_roster(text: str) -> tuple[list[Student], list[str]]:
    """Reads the students from a pasted list or a CSV export.

    It returns them with notices about how the text was read. It raises MazeError, with the line, if
    there are none or too many, or if two cannot be told apart.

    >>> read_roster("Ann Lee\\nBo Kim")[0][1].name
    'Bo Kim'
    """
    too_long = MazeError(f"The roster is too long. The limit is {MAX_STUDENTS:,} students.")
    rows = [CsvRow(line, [*map(_tidied, cells)]) for line, cells in read_table(text, "roster")]
    if len(rows) > MAX_STUDENTS + MOST_OTHER_LINES:
        raise too_long
    columns, notices = find_columns(rows), []
    rows = [row for row in rows if row.line > columns.heading.line]
    if not columns.heading.line and _are_lists_of_names(rows):
        notices.append("Each name between separators was read as a student.")
        rows = [CsvRow(row.line, [cell]) for row in rows for cell in row.cells if cell]
        columns = find_columns(rows)
    notices += columns.notices
    students = _students_in(rows, columns, notices)
    if not students:
        raise MazeError("The roster has no students. Put one name on each line.")
    if len(students) > MAX_STUDENTS:
        raise too_long
    return students, notices


def _students_in(rows: list[CsvRow], columns: Columns, notices: list[str]) -> list[Student]:
    """Makes a Student of each CSV row of a roster, adding to `notices` any skipped or renamed.

    A namesake gets their ID after their name. It raises MazeError if two cannot be told apart, or a
    name is damaged or too long.
    """
    students: dict[str, tuple[int, Student]] = {}
    for line, cells in rows:
        student = _student(cells, columns)
        if NOT_A_STUDENT.fullmatch(student.name) or cells == columns.heading.cells:
            notices.append(f"Line {line} is not a student, so it was passed over.")
            continue
        _check_name(student.name, line)
        namesake = students.get(name_key(student.name))
        if namesake and (own := [each for each in student.ids if each not in namesake[1].ids]):
            student = student._replace(name=f"{student.name} ({own[0]})")
            notices.append(
                f"Lines {namesake[0]} and {line} share a name, so the later is {student.name}. "
                "Keep them in this order, or their mazes will change."
            )
        repeated = students.get(name_key(student.name))
        if repeated:
            message = f"{student.name} is also on line {repeated[0]}. Remove one or add an initial."
            raise MazeError(message, line)
        students[name_key(student.name)] = line, student
    return [student for _, student in students.values()]


def _tidied(cell: str) -> str:
    """Removes extra blanks, and any bullet or number before a name."""
    return BULLET.sub("", " ".join(cell.split()))


def _are_lists_of_names(rows: list[CsvRow]) -> bool:
    """Says whether a line holds several students, as in "Ann Lee, Bo Ek, Cy Wu".

    It raises MazeError for a lone line of two full names, which could be one student or two.
    """
    lines = [[cell for cell in row.cells if cell] for row in rows]
    cells = [cell for line in lines for cell in line]
    if any(IS_ID.fullmatch(cell) or re.search(r"\d|\b\w$", cell) for cell in cells):
        return False
    widest = max(map(len, lines), default=0)
    are_full_names = all(" " in cell for cell in cells) and len(set(cells)) == len(cells)
    if len(lines) == 1 and widest == 2 and are_full_names:
        advice = "Put one student in quotation marks, or two on two lines."
        raise MazeError(f"Is this one student or two? {advice}", rows[0].line)
    return widest > 2 and (are_full_names or len(lines) == 1)


def _check_name(name: str, line: int) -> None:
    """Raises MazeError if a name has lost a letter to a wrong encoding, or is too long."""
    if "\ufffd" in name:
        raise MazeError("A letter in this name was lost. Save the roster as UTF-8.", line)
    if len(name) > MAX_NAME:
        raise MazeError(f"This name is over {MAX_NAME} characters. Put one on each line.", line)


def _student(cells: list[str], columns: Columns) -> Student:
    """Reads a student's name and any IDs from the cells of one row of a roster.

    If the row has no name, an ID stands in for it.
    """

    def under(*roles: str) -> list[str]:
        """Lists this row's cells that are not empty, in the columns that have those roles."""
        return [cell for at, cell in enumerate(cells) if cell and columns.roles.get(at) in roles]

    if len(columns.heading.cells) > 1:
        ids = under("id", "username")
        name = "".join(under("name")[:1]) or " ".join(under("first") + under("last"))
        name = name or "".join((under("username") or ids)[:1]).lstrip("#")
    else:
        kept = [cell for at, cell in enumerate(cells) if cell and columns.roles.get(at) != "other"]
        ids = [cell for cell in kept if IS_ID.fullmatch(cell)]
        name = ", ".join([cell for cell in kept if cell not in ids][:2]) or "".join(ids[:1])
    return Student(unicodedata.normalize("NFC", name), tuple(ids))
