"""This module splits a text into clean, numbered lines."""

import re
from typing import NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import MAX_SIDE

MAX_TEXT = 20_000_000  # the largest grid, written as a literal
MAX_LINES = 50 * MAX_SIDE
OTHER_FILES = {
    "%PDF": "a PDF",
    "\ufffdPNG": "a picture",
    "GIF8": "a picture",
    "\ufffd\ufffd\ufffd\ufffd\0": "a picture",
    "RIFF": "a picture",
    "<svg": "a picture",
    "PK\3\4": "a Word, Excel or zip file",
    "{\\rtf": "a rich-text (RTF) file",
}
ODD_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\u00ad\x1a"
CLEAN = {**dict.fromkeys(map(ord, ODD_SPACES), " "), **dict.fromkeys(map(ord, INVISIBLE))}
FENCED = re.compile(r"(\s*)```\w*+(.*[\r\n])```\s*", re.DOTALL)


class Line(NamedTuple):
    """This is one line of the pasted text."""

    number: int  # from 1
    text: str
    source: str  # as it was typed, before any quotes or separators came off

    def saying(self, text: str) -> "Line":
        """Returns a copy of this line with another text, but the same number and original text."""
        return Line(self.number, text, self.source)


def clean_lines(text: str) -> list[Line]:
    """Splits a text into numbered lines, without invisible characters or terminal colours.

    It raises MazeError if the text is too long, or is really another kind of file, such as a PDF.
    """
    for signature, kind in OTHER_FILES.items():
        if text.startswith(signature):
            raise MazeError(f"This is {kind}, not plain text. Copy the maze as text and use that.")
    if "\0" in text:
        raise MazeError(
            "This is not plain text: it may be a picture, or UTF-16 without a byte order mark. "
            "Save the maze as UTF-8 text."
        )
    if len(text) > MAX_TEXT or text.count("\n") > MAX_LINES:
        raise MazeError(f"This text is too long. The limit is {MAX_SIDE:,}×{MAX_SIDE:,} cells.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[\d;]*m", "", text)  # colours copied from a terminal
    if not text.isascii() or "\x1a" in text:
        text = text.translate(CLEAN)
    return [Line(number, line, line) for number, line in enumerate(text.splitlines(), 1)]


def without_fence(text: str) -> str:
    """Returns the text without any Markdown ``` round the whole of it. No line moves."""
    fenced = FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def without(text: str, symbols: str) -> str:
    """Returns the text without any of those symbols."""
    if text.isascii() and symbols.isascii():
        return text.encode().translate(None, symbols.encode()).decode()
    return text.translate(dict.fromkeys(map(ord, symbols)))


def filled(rows: list[Line]) -> list[Line]:
    """Lists the rows that are not blank."""
    return [row for row in rows if row.text and not row.text.isspace()]


def span(rows: list[Line]) -> slice:
    """Returns the slice from the first row that is not blank to the last."""
    at = [number for number, row in enumerate(rows) if row.text.strip()]
    return slice(at[0], at[-1] + 1)


def indent_of(text: str) -> int:
    """Counts the whitespace characters at the start of a text. A tab counts as one."""
    return len(text) - len(text.lstrip())


def without_row_numbers(rows: list[Line]) -> list[Line]:
    """Returns the rows without the numbers before them, if those count up from 0 or 1.

    They must count past 3, as 0 to 3 are also cells. Otherwise the rows are unchanged.
    """
    matches = [re.match(r"\s*(\d{1,4})(?:[ :\t,;]|$)", row.text) for row in rows]
    numbers = [int(match[1]) for match in matches if match]
    last = max(numbers, default=0)
    if last < 4 or numbers not in ([*range(last + 1)], [*range(1, last + 1)]):
        return rows
    pairs = zip(rows, matches, strict=True)
    return [row.saying(row.text[match.end() :]) if match else row for row, match in pairs]
