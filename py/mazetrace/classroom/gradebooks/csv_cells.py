"""This module changes some cells of a CSV file, and leaves every other byte as it was."""

import codecs
import re

from mazetrace.classroom.spreadsheet import CsvCell, delimiter_of, split_cells
from mazetrace.mazes.errors import MazeError

MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
LARGEST = 20 * 10**6


class Csv:
    """This is a CSV file in which cells can be changed without disturbing any other byte.

    It raises MazeError if the bytes are a workbook, are too many, or are cut short.
    """

    def __init__(self, data: bytes) -> None:
        """Decodes a gradebook's CSV file, and splits it into rows of cells."""
        if data.startswith((b"PK\3\4", b"\xd0\xcf\x11")):
            raise MazeError("The gradebook is a workbook. Export it as CSV, and use that.")
        if len(data) > LARGEST:
            raise MazeError(f"The gradebook is over the limit of {LARGEST // 10**6} MB.")
        # It must be written back as it came, so even bytes that are not UTF-8 are kept.
        self.encoding = MARKS.get(data[:2], "utf-8")
        try:
            self.text = data.decode(self.encoding, "surrogateescape")
        except UnicodeDecodeError as error:
            raise MazeError("The gradebook is cut short. Export it again.") from error
        self.delimiter = delimiter_of(self.text)
        self.rows = [
            [cell._replace(text=" ".join(cell.text.split())) for cell in row]
            for row in split_cells(self.text, self.delimiter)
        ]

    def changed(self, numbers: dict[CsvCell, float], decimal_point: str) -> bytes:
        """Returns the file's bytes, with those numbers in those cells.

        `decimal_point` is "." or ",". The Csv itself is not changed.
        """
        parts, at = [], 0
        for cell in sorted(numbers, key=lambda cell: cell.start):
            number = f"{numbers[cell]:g}".replace(".", decimal_point)
            is_quoted = self.text.startswith('"', cell.start) or self.delimiter in number
            quote = '"' if is_quoted else ""
            parts += [self.text[at : cell.start], f"{quote}{number}{quote}"]
            at = cell.end
        return "".join([*parts, self.text[at:]]).encode(self.encoding, "surrogateescape")


def number_in(text: str) -> float | None:
    """Reads a number with a decimal point or comma, or returns None if the text is not one.

    It takes no minus sign. "1,000" is a thousand, but "1.000" could be either and gives None.
    """
    text = text.replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        return float(text.replace(",", ""))
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+,\d+", text):
        text = text.replace(".", "")
    is_number = re.fullmatch(r"\d+([.,]\d*)?([eE]\+?\d\d?)?", text)
    return (
        float(text.replace(",", ".")) if is_number and not re.fullmatch(r"\d\.000", text) else None
    )
