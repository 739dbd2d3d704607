"""This module reads spreadsheets and saved matrices, in which something parts the cells."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import MAX_SIDE

from .kinds import LineKind, Sorted, kind_alone
from .lines import Line, without_row_numbers

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons", " ": "spaces"}
MINUS_ONE = "−"
WORDS = {"start": "S", "wall": "#"} | dict.fromkeys(["end", "finish", "goal", "exit"], "F")
WORDS |= dict.fromkeys(["open", "floor", "empty", "path"], " ")
SPELLED_OUT = WORDS | {"true": "1", "false": "0", "-1": MINUS_ONE, "": " "}
COLUMN_NAMES = [first + last for first in ["", *ascii_uppercase] for last in ascii_uppercase]
NUMBERS = [str(number) for number in range(MAX_SIDE + 1)]
LONG_CELL = re.compile(r"(?<!\S)(-1|\d\.0|\d\.\s|true|false)", re.I)


def sort_table(lines: list[Line], separator: str) -> Sorted:
    """Pairs each line of a CSV-like maze with its kind, and takes the separators out of its rows.

    A kind is "row", "numbers", "words" or "blank", and the order is kept. It returns [] if the
    lines are not a grid of cells parted by that separator, and raises MazeError if a row's cell
    holds several symbols.
    """
    holders = [line for line in lines if separator in line.text]
    if len(holders) < 2 or _is_picture(holders, separator):
        return []
    numbered = {line.number: line for line in _without_labels(holders, separator)}
    cells = [_split_into_symbols(numbered.get(line.number, line).text, separator) for line in lines]
    widths = Counter(len(row) for row in cells if len(row) > 1 and mostly_single(row))
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    kinds = [_kind(line, row, width) for line, row in zip(lines, cells, strict=True)]
    pairs = zip(kinds, cells, strict=True)
    drawn = sum(kind == "row" and len(r) != width and not mostly_single(r) for kind, r in pairs)
    if "row" not in kinds or widths.total() < 2 or drawn * 2 >= widths.total():
        return []
    return [
        (kind, _without_separators(line, row, kind))
        for kind, line, row in zip(kinds, lines, cells, strict=True)
    ]


def _without_labels(rows: list[Line], separator: str) -> list[Line]:
    """Returns a spreadsheet's rows without any column names, such as A B C, and row numbers.

    Those need not begin at A or 1, as the maze may have been copied from anywhere in the sheet.
    """
    for at, row in enumerate(rows[:3]):
        corner, *names = (cell.strip(' "') for cell in row.text.split(separator))
        numbers, _, rests = zip(
            *(each.text.partition(separator) for each in rows[at:]), strict=True
        )
        has_names = _counts_up(names, COLUMN_NAMES) or _counts_up(names, NUMBERS)
        if has_names and len(corner) != 1 and _counts_up(numbers[1:], NUMBERS):
            kept = [each.saying(rest) for each, rest in zip(rows[at:], rests, strict=True)]
            return [*rows[:at], row.saying(""), *kept[1:]]
        if len([*filter(None, names)]) > 1 and _counts_up([corner, *names], COLUMN_NAMES):
            return [*rows[:at], row.saying(""), *rows[at + 1 :]]
    return without_row_numbers(rows)


def _counts_up(cells: Sequence[str], labels: list[str]) -> bool:
    """Says whether the cells are two or more consecutive `labels`, such as B, C, D."""
    cells = [cell.strip(' "').upper() for cell in cells[: len(COLUMN_NAMES)]]
    while cells and not cells[-1]:
        cells.pop()
    first = labels.index(cells[0]) if len(cells) > 1 and cells[0] in labels else None
    return first is not None and cells == labels[first : first + len(cells)]


def _without_separators(line: Line, cells: list[str], kind: LineKind) -> Line:
    """Returns a row or a blank line with its cells run together, and any other line as it is."""
    if kind == "blank" and len(cells) < 2:
        return line.saying("")
    return joined(line, cells) if kind in ("row", "blank") else line


def symbol_of(cell: str) -> str:
    """Turns a cell's text into its symbol: "1.0" and "true" give "1", and "Cell.WALL" gives "#".

    An empty cell gives a space. Text that it does not know is returned without its quotes, and may
    be longer than one character.
    """
    bare = re.sub(r"(?<=\d)(\.0*)?([eE]\+00)?$", "", cell.strip().strip("\"'"))
    member = re.sub(r"^[A-Za-z]\w*(\.|::)(?=\w)", "", bare)  # as in Cell.WALL
    return SPELLED_OUT.get(member.lower(), member)


def joined(line: Line, cells: list[str]) -> Line:
    """Returns the line with the cells, run together, as its text.

    It raises MazeError if a cell has more than one symbol.
    """
    text = "".join(cells)
    if len(text) > len(cells):
        long = next(cell for cell in cells if len(cell) > 1)
        message = f"The cell “{long[:20]}” holds more than one symbol."
        raise MazeError(message, line.number, line.source.find(long) + 1)
    return line.saying(text)


def _is_picture(holders: list[Line], separator: str) -> bool:
    """Says whether a maze's lines should be read by character, and not split at the separator.

    `holders` are the lines that contain it. Spaces are split at only if a row has cells such as -1,
    1.0 or true. Any other separator is, unless it only indents the lines.
    """
    if separator == " ":
        rows = (line.text[:99] for line in holders if LONG_CELL.search(line.text[:99]))
        return not any(mostly_single(_split_into_symbols(text, " ")) for text in rows)
    rests = [line.text.lstrip(separator) for line in holders]
    return not any(separator in rest for rest in rests) and max(map(len, rests)) > 1


def _split_into_symbols(text: str, separator: str) -> list[str]:
    """Splits a line at the separator, and turns each cell into its symbol, as "1.0" into "1"."""
    cells = text.split() if separator == " " else text.split(separator)
    symbols = {cell: symbol_of(cell) for cell in set(cells)}
    return [symbols[cell] for cell in cells]


def mostly_single(cells: list[str]) -> bool:
    """Says whether most of a row's cells are a single character, and not words or long numbers.

    It looks at the first 99 cells, and ignores blank ones. A row with no long cell counts.
    """
    long = sum(len(cell) > 1 for cell in cells[:99])
    return not long or long * 2 < len(cells[:99]) - cells[:99].count(" ")


def _kind(line: Line, cells: list[str], width: int) -> LineKind:
    """Returns what a spreadsheet's line is: a maze's "row", "numbers", "words" or "blank".

    `width` is the usual number of cells in a row.
    """
    filled = [cell for cell in cells if cell != " "]
    if not filled:
        return "blank"
    if filled[:5] in (list("01234"), list("12345")):
        return "words"  # the columns' numbers
    if len(filled) <= 4 and all(cell.isdecimal() for cell in filled):
        is_padded_size = len(filled) == 2 < width and cells[:2] == filled and min(filled) > "3"
        if is_padded_size or len(cells) < min(width, 3) or max(map(len, filled)) > 1:
            return "numbers"
    is_more_than_a_title = len(cells) >= width > 2 and len(cells[0]) == 1
    if mostly_single(cells) or is_more_than_a_title:
        return "row"  # even with a word in one cell, which must be reported and not skipped
    return kind_alone(line.text.strip())
