"""Takes the indent off a picture, and gives the first row back one that it lost in copying."""

from mazetrace.mazes.errors import MazeError

from .blocks import Block
from .edges import cut, has_own_floor, is_walled
from .lines import Line, filled, indent_of, without_row_numbers

SMALLEST_INDENT = 2


def dedented(block: Block) -> list[Line]:
    """Returns a maze's rows without row numbers, and without what is surely an indent.

    That is leading tabs, and the spaces that a title has too. It raises MazeError for a tab inside
    a row.
    """
    rows = without_row_numbers(block.rows)
    texts = [row.text for row in filled(rows)]
    indents = [text[: indent_of(text)].expandtabs() for text in texts]
    margin = min(map(len, indents))
    tabs = min(len(text[: text.rfind("\t", 0, indent_of(text)) + 1].expandtabs()) for text in texts)
    titles = [indent_of(line.text) for line in block.numbers + block.words]
    indent = max([tabs] + [title for title in titles if title <= margin and not block.is_quoted])

    def dedent(row: Line) -> Line:
        """Returns one row without the indent. It raises MazeError for a tab inside the row."""
        if not row.text.strip():
            return row.saying(row.text.replace("\t", ""))
        left, text = row.text[: indent_of(row.text)], row.text.lstrip().rstrip("\t")
        if "\t" in text.rstrip():
            column = len(left) + text.find("\t") + 1
            raise MazeError("A tab could be any number of cells. Use spaces.", row.number, column)
        return row.saying(left.expandtabs()[indent:] + text)

    return [dedent(row) for row in rows]


def lost_indents(rows: list[Line]) -> list[int]:
    """Lists how many leading blanks the first row may have lost in copying, the likeliest first.

    It is [0] if the row seems to be in place.
    """
    first, *others = [row.text for row in filled(rows)]
    lost = min(map(indent_of, others), default=0) - indent_of(first)
    width = max(map(len, others), default=0)
    shortfall, blank_rows = width - len(first), sum(row.text == " " * width for row in rows)
    if len(others) + blank_rows < 2 or min(lost, shortfall) < SMALLEST_INDENT:
        return [0]
    restored = cut(indented(rows, lost), "trim")
    lines_up = len(first.rstrip()) + lost == max(len(text.rstrip()) for text in others)
    if lines_up and (is_walled(restored) or has_own_floor(restored)):
        return [lost]
    if is_ragged(rows):
        return list(dict.fromkeys([0, lost, shortfall]))  # the handouts allow short rows
    is_untrimmed = any(text.endswith(" ") for text in [first, *others])
    return [shortfall] if is_untrimmed else [0, shortfall]


def is_ragged(rows: list[Line]) -> bool:
    """Says whether the rows below the first differ in length. Blank rows do not count."""
    return len({len(row.text) for row in filled(rows)[1:]}) > 1


def indented(rows: list[Line], blanks: int) -> list[Line]:
    """Returns the rows, with that many blanks put before the first row that is not blank."""
    first = filled(rows)[0]
    return [row.saying(" " * blanks + row.text) if row is first else row for row in rows]
