"""Tells the rows of a picture from the numbers, words and rules around it."""

import re
from typing import Literal

from .lines import Line, without
from .thin import BOX

LineKind = Literal["blank", "row", "numbers", "words"]
Sorted = list[tuple[LineKind, Line]]

NUMBERS = re.compile(
    r"(?:(?:size|dimensions|rows|height|cols|columns|width)\s*[:=]?\s*)?"
    r"\(?(?:(?:0|[1-9]\d{0,3})(?!\d)[\s,;x×()]*+){1,6}",
    re.I,
)
GRID_LETTERS = set("sfegabpxowt")
COUNTING = "0123456789" * 205


def sort_picture(lines: list[Line]) -> Sorted:
    """Pairs each line of a text with its kind: a maze's "row", "numbers", "words" or "blank".

    The lines keep their order.
    """
    texts = [line.text.strip() for line in lines]
    kinds = [kind_alone(text) for text in texts]
    _find_rows_of_digits(texts, kinds)
    _find_walls_of_digits(lines, kinds)
    for i in range(1, len(texts) - 1):
        if kinds[i] in ("words", "numbers") and kinds[i - 1] == kinds[i + 1] == "row":
            kinds[i] = "row" if _is_mistyped_row(*texts[i - 1 : i + 2]) else kinds[i]
    return list(zip(kinds, lines, strict=True))


def is_solid(row: str) -> bool:
    """Says whether at least three quarters of a maze's row is wall, as the top or the bottom is."""
    symbols = row.strip()
    symbols = symbols[::2] if not symbols[1::2].strip() else symbols
    wall = "+-o" + BOX if symbols[:1] in "+o" + BOX else symbols[:1]
    return len(symbols) > 2 and len(without(symbols, wall)) <= len(symbols) / 4


def kind_alone(text: str) -> LineKind:
    """Returns what one line looks like by itself: a maze's "row", "numbers", "words" or "blank"."""
    unusual = without(text, "# ")
    if not unusual.strip(",;\t"):
        return "row" if "#" in text else "blank"
    digits = without(text, " \t,;")
    if len(digits) >= 5 and (COUNTING.startswith(digits) or COUNTING[1:].startswith(digits)):
        return "words"  # a ruler
    if len(text) < 60 and NUMBERS.fullmatch(text):
        return "numbers"
    has_word = len(unusual) > 2 and any(map(_is_word, re.findall(r"[^\W\d_]{3,}", text)))
    return "words" if has_word else "row"


def _is_word(run: str) -> bool:
    """Says whether a run of letters looks like a word, and not like cells such as "XXSX"."""
    letters = set(run.lower())
    capitalised = run.istitle() and len(set(run[1:])) >= 3
    return capitalised or (len(letters) >= 3 and not letters <= GRID_LETTERS)


def _find_rows_of_digits(texts: list[str], kinds: list[LineKind]) -> None:
    """Changes "numbers" to "row" in `kinds`, for lines of digits that form a small maze.

    Those are lines of one shape that are stacked, as in a matrix. `kinds` has the kind of each line
    in `texts`.
    """
    numeric = [i for i, kind in enumerate(kinds) if kind == "numbers"]
    nothing_else = "row" not in kinds

    def shape(i: int) -> str:
        """Returns that line with 0 for each letter and digit, or "" if it cannot be a row."""
        usable = 0 <= i < len(texts) and len(texts[i]) < 60 and kinds[i] != "words"
        return re.sub(r"\w", "0", texts[i]) if usable else ""

    for i in numeric:
        digits = re.findall(r"\d+", texts[i])
        cells = max(map(len, digits)) == 1 or len(digits) == 1
        alike = [j for j in range(i - 2, i + 3) if j != i and shape(j) == shape(i)]
        stacked = len(alike) >= 2 or any(abs(j - i) == 1 and kinds[j] == "row" for j in alike)
        if cells and len("".join(digits)) >= 3 and stacked:
            kinds[i] = "row"
    if nothing_else and "row" not in kinds and len({shape(i) for i in numeric}) == 1:
        for i in numeric:
            kinds[i] = "row"


def _find_walls_of_digits(lines: list[Line], kinds: list[LineKind]) -> None:
    """Changes "numbers" to "row" in `kinds`, for lines such as "1  11", with a digit for wall."""
    rows = [line.text for line, kind in zip(lines, kinds, strict=True) if kind == "row"]
    for digit in "10" if "numbers" in kinds else "":
        if not any(without(row, digit + " SFEGAB") for row in rows):
            for i, line in enumerate(lines):
                if kinds[i] == "numbers" and not without(line.text, digit + " "):
                    is_as_wide = not rows or len(line.text) in map(len, rows)
                    kinds[i] = "row" if is_as_wide else kinds[i]


def _is_mistyped_row(above: str, text: str, below: str) -> bool:
    """Says whether `text`, between two rows of a maze, is a row with a slip in it, not a caption.

    It goes by whether its symbols, its first character or its length match those rows'.
    """
    if NUMBERS.fullmatch(text):
        return set(text) <= set(above + below) and not (is_solid(above) and is_solid(below))
    if is_solid(above) and is_solid(below):
        return text[0] == text[-1] == above[0] and len(text) == len(above)
    return text[0] in (above[0], below[0]) or len(text) == len(above) == len(below)
