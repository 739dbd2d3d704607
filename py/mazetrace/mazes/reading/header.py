"""The size and the coordinates that are written beside a grid."""

import re

from mazetrace.mazes.errors import Option
from mazetrace.mazes.maze import Position

from .assemble import MisplacedEnds
from .draft import Draft, Misfit
from .statements import Ends

BEFORE_A_POINT = r"\w*(?: at| is| new \w+|\([a-z]+, ?[a-z]+\)|\b[xy] ?[=:]|[^\w\n])*+"
POINT = BEFORE_A_POINT + r"(\d{1,4})[\s,;]+(?:[a-z][a-z_ ]*[=:] *)?(\d{1,4})\b"
IN_WORDS = r"\w*[^\d\n.]{0,16}?\brow\W*(\d{1,4})\W+(?:and )?col\w*\W*(\d{1,4})\b"
END_WORDS = {
    "start": r"(?i)\b(?:start|begin|entr|source|src)",
    "finish": r"(?i)\b(?:end|finish|goal|exit|target|dest|reach)",
}
COUNTED_FROM = r"(?i)\b(?:(?:count|number|index)\w* from ([01])|([01])-(?:based|indexed))\b"
ROW_FIRST, X_FIRST = ("row and column", 1), ("x and y", -1)  # with the step that orders a pair


def check_size_line(draft: Draft) -> list[Draft]:
    numbers = _numbers(draft)
    if not _starts_with_size(draft, numbers):
        return [draft]
    (rows, cols), line = draft.grid.size, _lines(draft)[0]
    draft = draft._replace(has_size_line=True)
    if _fits(draft, numbers):
        return [draft.noting(f"line {line} is the size")]
    counts_line_end = sorted(numbers[:2]) == sorted((rows, cols + 1))
    if counts_line_end or draft.choices.names_walls or draft.choices.plain:
        actual = f"the grid has {rows} rows and {cols} columns"
        return [draft.noting(f"line {line} is the size ({actual})")]
    raise Misfit(
        f"This looks like a size, {' by '.join(map(str, numbers[:2]))}, but the grid has "
        f"{rows} rows and {cols} columns. Is part of the maze missing?",
        line,
        options=[Option("Ignore the size", {"wall": "".join(sorted(draft.walls))})],
    )


def given_ends(draft: Draft) -> Ends:
    """The start and the finish as written: in the code, beside their names, or after the size."""
    block = draft.block
    if block.stated and block.stated.points:
        return block.stated
    named = _ends_in_words("\n".join(line.text[:200] for line in block.words))
    if named.points:
        return named
    named = _ends_in_words(block.comments)
    if named.points:
        return named._replace(source="a comment")
    numbers = _numbers(draft)
    if _starts_with_size(draft, numbers):
        numbers = numbers[2 - len(numbers) % 2 :]
    pairs = zip(numbers[::2], numbers[1::2], strict=False)
    return Ends(dict(zip(("start", "finish"), pairs, strict=False)))


def point_readings(draft: Draft) -> list[Option]:
    """Coordinates may be row first or x first, and count from 0 or from 1."""
    grid, given, readings = draft.grid, given_ends(draft), []
    points, is_code = given.points, given is draft.block.stated
    if is_code:  # which often gives an end a value before it looks for the mark
        points = {end: at for end, at in points.items() if not getattr(draft, end)}
    points = {end: at for end, at in points.items() if not getattr(draft.choices, end)}
    orders = {"row": [ROW_FIRST], "x": [X_FIRST], "": [ROW_FIRST, X_FIRST]}[given.first]
    for base in (0, 1) if given.count_from is None else (given.count_from,):
        for name, turn in orders:
            cells = {end: (a - base, b - base)[::turn] for end, (a, b) in points.items()}
            if all(
                0 <= row < grid.size[0]
                and 0 <= col < grid.size[1]
                and grid.rows[row][col] not in draft.walls
                for row, col in cells.values()
            ):
                readings.append(Option(f"{name} from {base}".capitalize(), cells))
    if not readings and not given.source:
        raise MisplacedEnds(
            "These coordinates fall on a wall or outside the grid, whichever way they are read.",
            draft,
            max(_lines(draft), default=None),
        )
    return readings


def _ends_in_words(words: str) -> Ends:
    counted = re.search(COUNTED_FROM, words)
    count_from = int(counted[1] or counted[2]) if counted else None
    labelled = _named_points(words, IN_WORDS)
    if labelled:
        return Ends(_named_points(words, POINT) | labelled, "row", count_from)
    first = ""
    if re.search(r"(?i)\brow, *col", words):
        first = "row"
    elif re.search(r"(?i)\bcol\w*, *row\b", words):
        first = "x"
    may_go_up = re.search(r"(?i)\b(?:bottom|lower)[ -]left", words)
    source = "coordinates that may count from the bottom" if may_go_up else ""
    return Ends(_named_points(words, POINT), first, count_from, source)


def _named_points(words: str, point: str) -> dict[str, Position]:
    named = {end: re.search(name + point, words) for end, name in END_WORDS.items()}
    return {end: (int(at[1]), int(at[2])) for end, at in named.items() if at}


def _lines(draft: Draft) -> list[int]:
    """The lines of numbers, but for a first one that only counts the mazes in the file."""
    lines = draft.block.numbers
    counts = len(lines) > 1 and draft.first_of > 0 and lines[0].text.strip() == str(draft.first_of)
    return [line.number for line in lines[counts:]]


def _numbers(draft: Draft) -> list[int]:
    texts = [line.text for line in draft.block.numbers if line.number in _lines(draft)]
    return [int(number) for number in re.findall(r"\d{1,9}", " ".join(texts))]


def _starts_with_size(draft: Draft, numbers: list[int]) -> bool:
    return bool(numbers) and (len(numbers) != 4 or _fits(draft, numbers))


def _fits(draft: Draft, numbers: list[int]) -> bool:
    rows, cols = draft.grid.size
    sizes = [(rows, cols), (rows // 2, cols // 2)] if draft.grid.thin else [(rows, cols)]
    if len(numbers) % 2:
        return any(numbers[0] in size for size in sizes)
    return any(sorted(numbers[:2]) == sorted(size) for size in sizes)
