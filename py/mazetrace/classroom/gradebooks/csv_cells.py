"""A CSV file in which some cells can be changed, and every other byte stays as it was."""

import codecs
import re
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError

MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
LARGEST = 20 * 10**6


class Cell(NamedTuple):
    text: str
    start: int
    end: int


class Csv:
    def __init__(self, data: bytes) -> None:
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
        self.delimiter = max(",;\t", key=re.sub('"[^"]*"', "", self.text[:5000]).count)
        self.rows = self._rows()

    def _rows(self) -> list[list[Cell]]:
        mark = self.delimiter
        pattern = re.compile(f'( *"((?:[^"]|"")*+)" *|[^{mark}\r\n]*)({mark}|\r*\n|\r|\\Z)')
        rows: list[list[Cell]] = [[]]
        for found in pattern.finditer(self.text, int(self.text.startswith("\ufeff"))):
            text = found[1] if found[2] is None else found[2].replace('""', '"')
            rows[-1].append(Cell(" ".join(text.split()), *found.span(1)))
            if found[3] != mark:
                rows.append([])
        return [row for row in rows if any(cell.text for cell in row)]

    def changed(self, numbers: dict[Cell, float], decimal_point: str) -> bytes:
        parts, at = [], 0
        for cell in sorted(numbers, key=lambda cell: cell.start):
            number = f"{numbers[cell]:g}".replace(".", decimal_point)
            is_quoted = self.text.startswith('"', cell.start) or self.delimiter in number
            quote = '"' if is_quoted else ""
            parts += [self.text[at : cell.start], f"{quote}{number}{quote}"]
            at = cell.end
        return "".join([*parts, self.text[at:]]).encode(self.encoding, "surrogateescape")


def number_in(text: str) -> float | None:
    """As any country writes it. None for 1.000, which may be one or a thousand."""
    text = text.replace(" ", "")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", text):
        return float(text.replace(",", ""))
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+,\d+", text):
        text = text.replace(".", "")
    is_number = re.fullmatch(r"\d+([.,]\d*)?([eE]\+?\d\d?)?", text)
    return (
        float(text.replace(",", ".")) if is_number and not re.fullmatch(r"\d\.000", text) else None
    )
