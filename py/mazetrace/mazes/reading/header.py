"""This module reads the size and the coordinates that are written beside a grid."""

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
    """Checks the grid against any size written beside it, and returns [draft] with that noted.

    It raises Misfit if the grid has another size, unless the size only counts the line ends too, or
    the user has named the walls or said that every character is a cell.
    """
    numbers = _numbers_beside(draft)
    if not _starts_with_size(draft, numbers):
        return [draft]
    (rows, cols), line = draft.grid.size, _lines_of_numbers(draft)[0]
    draft = draft._replace(has_size_line=True)
    if _matches_size(draft, numbers):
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
    """Returns the coordinates that the text gives for the start and the finish, as written.

    It looks in code, then beside words such as "start", and then among the numbers after the size.
    If there are none, `points` is empty.
    """
    block = draft.block
    if block.stated and block.stated.points:
        return block.stated
    named = _ends_in_words("\n".join(line.text[:200] for line in block.words))
    if named.points:
        return named
    named = _ends_in_words(block.comments)
    if named.points:
        return named._replace(source="a comment")
    numbers = _numbers_beside(draft)
    if _starts_with_size(draft, numbers):
        numbers = numbers[2 - len(numbers) % 2 :]
    pairs = zip(numbers[::2], numbers[1::2], strict=False)
    return Ends(dict(zip(("start", "finish"), pairs, strict=False)))


def point_readings(draft: Draft) -> list[Option]:
    """Lists the ways to read the start's and finish's coordinates that put them on open cells.

    They may count from 0 or 1, with the row or x first, and each option has the positions that
    result. If there is no such way, it raises MisplacedEnds, unless the coordinates were only a
    guess, as from a comment.
    """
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
            max(_lines_of_numbers(draft), default=None),
        )
    return readings


def _ends_in_words(words: str) -> Ends:
    """Finds the start's and finish's coordinates in prose such as "start at (1, 2)".

    It also notes any sign of whether they count from 0 or 1, and of which axis comes first.
    """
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
    """Returns the pairs of numbers that follow words for "start" and "finish", by those names.

    `point` is the pattern that must follow the word. One that is not found is left out.
    """
    named = {end: re.search(name + point, words) for end, name in END_WORDS.items()}
    return {end: (int(at[1]), int(at[2])) for end, at in named.items() if at}


def _lines_of_numbers(draft: Draft) -> list[int]:
    """Lists the line numbers of the lines beside the maze that hold only numbers.

    A first line that only counts the mazes in the file is left out.
    """
    lines = draft.block.numbers
    counts = len(lines) > 1 and draft.first_of > 0 and lines[0].text.strip() == str(draft.first_of)
    return [line.number for line in lines[counts:]]


def _numbers_beside(draft: Draft) -> list[int]:
    """Lists, in order, the numbers on the lines of numbers beside the maze."""
    texts = [line.text for line in draft.block.numbers if line.number in _lines_of_numbers(draft)]
    return [int(number) for number in re.findall(r"\d{1,9}", " ".join(texts))]


def _starts_with_size(draft: Draft, numbers: list[int]) -> bool:
    """Says whether the numbers written beside a maze are meant to begin with its size.

    They are, even if that size is wrong, unless there are none, or there are exactly four that do
    not begin with the grid's size, as those are a start and a finish.
    """
    return bool(numbers) and (len(numbers) != 4 or _matches_size(draft, numbers))


def _matches_size(draft: Draft, numbers: list[int]) -> bool:
    """Says whether the first two numbers are the grid's size, in either order.

    With an odd count of numbers, the first need only match one side. Thin walls may count rooms.
    """
    rows, cols = draft.grid.size
    sizes = [(rows, cols), (rows // 2, cols // 2)] if draft.grid.thin else [(rows, cols)]
    if len(numbers) % 2:
        return any(numbers[0] in size for size in sizes)
    return any(sorted(numbers[:2]) == sorted(size) for size in sizes)
