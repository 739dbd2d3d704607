"""Reads the students from a pasted list or a CSV export."""

import csv
import re
import unicodedata
from io import StringIO
from typing import NamedTuple

from ..errors import MazeError
from ..reading.lines import clean_lines

MAX_STUDENTS, MAX_NAME = 2000, 120
HEADINGS = {
    "first": r"(first|given|fore)(name)?s?",
    "last": r"(last|family|sur)(name)?s?",
    "name": r"(student|full|display|studentfull)?names?|students?|learners?|participants?",
    "id": r"(student|sis|org|user|orgdefined)?(user|login)?(id|number|no|idnumber|username)"
    r"|login|netid|(student)?e?mail(address)?",
}
IS_ID = re.compile(r"\S+@\S+|[A-Za-z]{0,3}[\d.,+-]*\d")
NOT_A_STUDENT = re.compile(r"points possible|student, test|total\b.*|sep=?|#.*|[\W_]*", re.I)
BULLET = re.compile(r"^(\d{1,4}[.)]|[-*•])\s+")


class Student(NamedTuple):
    name: str
    ids: tuple[str, ...] = ()  # emails and numbers, by which a platform may name their files


def name_key(name: str) -> str:
    """The same for every way of typing a name: "Doe, Jane" is "jane doe"."""
    words = re.split(r"[\s,]+", unicodedata.normalize("NFKC", name).casefold().replace("’", "'"))
    return " ".join(sorted(filter(None, words)))


def read_roster(text: str) -> tuple[list[Student], list[str]]:
    """The students, and notices about how the roster was read."""
    rows = _rows(text)
    top, headings = max(rows[:10], key=lambda row: len(_columns(row[1])), default=(0, []))
    columns = _columns(headings)
    notices = []
    if columns:
        rows = [row for row in rows if row[0] > top]
        notices.append(f"Line {top} was read as headings, and the students start below it.")
    students: dict[str, tuple[int, Student]] = {}
    for line, cells in rows:
        student = _student(cells, columns, len(headings) > 1)
        if NOT_A_STUDENT.fullmatch(student.name) or (columns and cells == headings):
            notices.append(f"Line {line} is not a student, so it was passed over.")
            continue
        if "\ufffd" in student.name:
            raise MazeError("A letter in this name was lost. Save the roster as UTF-8.", line)
        if len(student.name) > MAX_NAME:
            raise MazeError(f"This name is over {MAX_NAME} characters. Put one on each line.", line)
        namesake = students.get(name_key(student.name))
        if namesake and (own := [each for each in student.ids if each not in namesake[1].ids]):
            student = student._replace(name=f"{student.name} ({own[0]})")
            notices.append(
                f"Lines {namesake[0]} and {line} share a name, so the later is {student.name}. "
                "Keep them in this order, or their mazes will change."
            )
        if repeated := students.get(name_key(student.name)):
            message = f"{student.name} is also on line {repeated[0]}. Remove one or add an initial."
            raise MazeError(message, line)
        students[name_key(student.name)] = line, student
    if not students:
        raise MazeError("The roster has no students. Put one name on each line.")
    return [student for _, student in students.values()], notices


def _rows(text: str) -> list[tuple[int, list[str]]]:
    lines = [line.text for line in clean_lines(text)]
    if sum(bool(line.strip(",;\t ")) for line in lines) > MAX_STUDENTS + 10:
        raise MazeError(f"The roster is too long. The limit is {MAX_STUDENTS:,} students.")
    unquoted = re.sub('"[^"]*"', "", "\n".join(lines)).splitlines()
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line.strip() for line in unquoted))
    reader = csv.reader(StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error as error:
        raise MazeError(f"The roster is not a list or CSV: {error}.", reader.line_num) from error
    if "".join(lines).count('"') % 2:
        line = next(number for number, each in enumerate(lines, 1) if each.count('"') % 2)
        raise MazeError("A quotation mark is never closed.", line)
    return [(line, cells) for line, cells in rows if any(cells)]


def _columns(cells: list[str]) -> dict[int, str]:
    """The role of each column, if this row is headings."""
    words = [re.sub(r"[\W_]", "", cell).lower() for cell in cells]
    return {
        column: role
        for column, word in enumerate(words)
        for role, pattern in HEADINGS.items()
        if re.fullmatch(pattern, word)
    }


def _student(cells: list[str], columns: dict[int, str], is_table: bool) -> Student:
    def under(role: str) -> list[str]:
        return [cell for column, cell in enumerate(cells) if cell and columns.get(column) == role]

    if columns and is_table:
        names, ids = under("name")[:1] or [" ".join(under("first") + under("last"))], under("id")
    else:
        cells = [BULLET.sub("", cell) for cell in cells if cell]
        ids = [cell for cell in cells if IS_ID.fullmatch(cell)]
        names = [cell for cell in cells if cell not in ids][:2]
    name = ", ".join(names) or "".join(ids[:1])
    return Student(unicodedata.normalize("NFC", name), tuple(ids))
