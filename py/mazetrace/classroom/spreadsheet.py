"""Reads a table as spreadsheets and platforms save it."""

import csv
import re
from io import StringIO
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.reading.lines import clean_lines, without_fence

WORKBOOKS = "PK\3\4", "\ufffd\ufffd\x11"  # .xlsx and .ods, then .xls


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(text: str, what: str) -> list[Row]:
    """The rows that are not empty."""
    if text.startswith(WORKBOOKS):
        raise MazeError(f"The {what} is a workbook or a zip. Save it as CSV (UTF-8), and use that.")
    try:
        lines = [line.text for line in clean_lines(without_fence(text))]
    except MazeError as error:
        raise MazeError(f"The {what} is not text, or is far too long. Save it as CSV.") from error
    if "".join(lines).count('"') % 2:
        line = next(number for number, each in enumerate(lines, 1) if each.count('"') % 2)
        raise MazeError("A quotation mark is never closed.", line)
    unquoted = re.sub('"[^"]*"', "", "\n".join(lines)).splitlines()
    delimiter = _delimiter([line.strip() for line in unquoted if line.strip()])
    reader = csv.reader(StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    try:
        return [Row(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise MazeError(f"The {what} is not a list or CSV: {error}.", reader.line_num) from error


def _delimiter(lines: list[str]) -> str:
    """A name may hold a comma. The first lines decide, so that adding a student changes nothing."""
    first = "".join(lines[:1])
    for mark in "\t;|":
        is_beside_a_name = mark == "\t" or first.count(",") == 1
        if mark in first and is_beside_a_name:
            return mark
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    return "\t" if counts["\t"] * 2 >= len(lines) else max(counts, key=counts.__getitem__)
