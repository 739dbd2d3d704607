"""This module reads CSV as spreadsheets and learning platforms save it.

Python's csv module cannot say where in the text a cell was, and a gradebook must be written back
with every other byte unchanged. So the cells are found here, for rosters and keys too.
"""

import re
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.reading.lines import clean_lines, without_fence

WORKBOOKS = "PK\3\4", "\ufffd\ufffd\x11"  # .xlsx and .ods, then .xls


class CsvCell(NamedTuple):
    """This is one cell of a CSV file: its text, and where it stands in the file."""

    text: str
    start: int  # in the file's text, with any quotation marks
    end: int


class CsvRow(NamedTuple):
    """This is one row of a CSV file, with the number of the line on which it ends."""

    line: int
    cells: list[str]


def read_table(text: str, what: str) -> list[CsvRow]:
    """Reads CSV, and returns the rows that are not empty, each with the number of its line.

    It raises MazeError for a workbook, for what is not text, or for an unclosed quotation mark.
    `what` names the file in the message, such as "roster".
    """
    if text.startswith(WORKBOOKS):
        raise MazeError(f"The {what} is a workbook or a zip. Save it as CSV (UTF-8), and use that.")
    try:
        lines = [line.text for line in clean_lines(without_fence(text))]
    except MazeError as error:
        raise MazeError(f"The {what} is not text, or is far too long. Save it as CSV.") from error
    text = "\n".join(lines)
    if text.count('"') % 2:
        line = next(number for number, each in enumerate(lines, 1) if each.count('"') % 2)
        raise MazeError("A quotation mark is never closed.", line)

    rows, line, counted_to = [], 1, 0
    for cells in split_cells(text, delimiter_of(text)):
        line += text.count("\n", counted_to, cells[-1].end)
        counted_to = cells[-1].end
        rows.append(CsvRow(line, [cell.text for cell in cells]))
    return rows


def split_cells(text: str, delimiter: str) -> list[list[CsvCell]]:
    """Splits CSV into rows of cells, and leaves out the rows that are empty."""
    quoted, bare = r' *"(?P<inside>(?:[^"]|"")*+)" *', f"[^{delimiter}\r\n]*"
    pattern = re.compile(rf"(?P<cell>{quoted}|{bare})(?P<after>[{delimiter}]|\r*\n|\r|\Z)")
    rows: list[list[CsvCell]] = [[]]
    for found in pattern.finditer(text, int(text.startswith("\ufeff"))):
        if found["inside"] is None:
            cell = found["cell"].lstrip(" ")
        else:
            cell = found["inside"].replace('""', '"')
        rows[-1].append(CsvCell(cell, *found.span("cell")))
        if found["after"] != delimiter:
            rows.append([])
    return [row for row in rows if any(cell.text.strip() for cell in row)]


def delimiter_of(text: str) -> str:
    """Returns the character that parts the cells: a tab, a semicolon, a bar or a comma.

    A name may hold a comma, so the others are preferred.
    """
    unquoted = re.sub('"[^"]*"', "", text)
    lines = [line.strip() for line in unquoted.splitlines() if line.strip()]
    # The first line decides if it can, so that adding a student changes nothing.
    first = "".join(lines[:1])
    for mark in "\t;|":
        is_beside_a_name = mark == "\t" or first.count(",") == 1
        if mark in first and is_beside_a_name:
            return mark
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    return "\t" if counts["\t"] * 2 >= len(lines) else max(counts, key=counts.__getitem__)
