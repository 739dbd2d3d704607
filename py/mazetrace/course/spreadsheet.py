"""Reads a table as spreadsheets and platforms save it."""

import csv
import re
from io import StringIO
from typing import NamedTuple

from ..errors import MazeError
from ..reading.lines import clean_lines

WORKBOOKS = "PK\3\4", "\ufffd\ufffd\x11"  # .xlsx and .ods, then .xls


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_table(text: str, what: str) -> list[Row]:
    """The rows that are not empty."""
    if text.startswith(WORKBOOKS):
        raise MazeError(f"The {what} is a workbook or a zip. Save it as CSV (UTF-8), and use that.")
    try:
        lines = [line.text for line in clean_lines(text)]
    except MazeError as error:
        raise MazeError(f"The {what} is not text, or is far too long. Save it as CSV.") from error
    if "".join(lines).count('"') % 2:
        line = next(number for number, each in enumerate(lines, 1) if each.count('"') % 2)
        raise MazeError("A quotation mark is never closed.", line)
    unquoted = re.sub('"[^"]*"', "", "\n".join(lines)).splitlines()
    delimiter = max("\t;|,", key=lambda mark: sum(mark in line.strip() for line in unquoted))
    reader = csv.reader(StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True)
    try:
        return [Row(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise MazeError(f"The {what} is not a list or CSV: {error}.", reader.line_num) from error
