"""Stage 1: text to clean, numbered lines."""

import re
from typing import NamedTuple

from ..errors import MazeError
from ..maze import MAX_SIDE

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


class Line(NamedTuple):
    number: int
    text: str


def clean_lines(text: str) -> list[Line]:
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
    return [Line(number, line) for number, line in enumerate(text.splitlines(), 1)]


def without(text: str, symbols: str) -> str:
    if text.isascii() and symbols.isascii():
        return text.encode().translate(None, symbols.encode()).decode()
    return text.translate(dict.fromkeys(map(ord, symbols)))
