"""The form of spreadsheets and saved matrices: something stands between the cells."""

import re
from collections import Counter

from ..errors import MazeError
from .kinds import Kind, Sorted, kind_alone
from .lines import Line, without_row_numbers

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", " ": "spaces"}
MINUS_ONE = "−"
SPELLED_OUT = {"true": "1", "false": "0", "-1": MINUS_ONE, "": " "}
LONG_CELL = re.compile(r"(?<!\S)(-1|\d\.0|\d\.\s|true|false)", re.I)


def sort_table(lines: list[Line], separator: str) -> Sorted:
    """The lines with their separators taken out, or nothing if this is not such a table."""
    holders = [line for line in lines if separator in line.text]
    if len(holders) < 2 or _is_picture(holders, separator):
        return []
    numbered = {line.number: line for line in without_row_numbers(holders)}
    cells = [_split(numbered.get(line.number, line).text, separator) for line in lines]
    widths = Counter(len(row) for row in cells if len(row) > 1 and _mostly_single(row))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    kinds = [_kind(line, row, width) for line, row in zip(lines, cells, strict=True)]
    pairs = zip(kinds, cells, strict=True)
    drawn = sum(kind == "row" and len(r) != width and not _mostly_single(r) for kind, r in pairs)
    if "row" not in kinds or widths.total() < 2 or drawn * 2 >= widths.total():
        return []
    return [
        (kind, _without_separators(line, row, kind))
        for kind, line, row in zip(kinds, lines, cells, strict=True)
    ]


def _without_separators(line: Line, cells: list[str], kind: Kind) -> Line:
    if kind == "blank" and len(cells) < 2:
        return line.saying("")
    return joined(line, cells) if kind in ("row", "blank") else line


def symbol_of(cell: str) -> str:
    bare = re.sub(r"(?<=\d)(\.0*)?([eE]\+00)?$", "", cell.strip().strip("\"'"))
    return SPELLED_OUT.get(bare.lower(), bare)


def joined(line: Line, cells: list[str]) -> Line:
    text = "".join(cells)
    if len(text) > len(cells):
        long = next(cell for cell in cells if len(cell) > 1)
        message = f"The cell “{long[:20]}” holds more than one symbol."
        raise MazeError(message, line.number, line.source.find(long) + 1)
    return line.saying(text)


def _is_picture(holders: list[Line], separator: str) -> bool:
    """Pictures hold spaces too, and may be indented with tabs."""
    if separator == " ":
        rows = (line.text[:99] for line in holders if LONG_CELL.search(line.text[:99]))
        return not any(_mostly_single(_split(text, " ")) for text in rows)
    rests = [line.text.lstrip(separator) for line in holders]
    return not any(separator in rest for rest in rests) and max(map(len, rests)) > 1


def _split(text: str, separator: str) -> list[str]:
    cells = text.split() if separator == " " else text.split(separator)
    symbols = {cell: symbol_of(cell) for cell in set(cells)}
    return [symbols[cell] for cell in cells]


def _mostly_single(cells: list[str]) -> bool:
    long = sum(len(cell) > 1 for cell in cells[:99])
    return not long or long * 2 < len(cells[:99]) - cells[:99].count(" ")


def _kind(line: Line, cells: list[str], width: int) -> Kind:
    filled = [cell for cell in cells if cell != " "]
    if not filled:
        return "blank"
    if filled[:5] in (list("01234"), list("12345")):
        return "words"  # the columns' numbers
    if len(filled) <= 4 and all(cell.isdecimal() for cell in filled):
        is_padded_size = len(filled) == 2 < width and cells[:2] == filled and min(filled) > "3"
        if is_padded_size or len(cells) < min(width, 3) or max(map(len, filled)) > 1:
            return "numbers"
    is_more_than_a_title = len(cells) == width > 2 and len(cells[0]) == 1
    if _mostly_single(cells) or is_more_than_a_title:
        return "row"  # even with a word in one cell, which must be reported and not skipped
    return kind_alone(line.text.strip())
