"""In a maze with no border, spaces at the edge are floor, not an indent or a blank line."""

import re

from ..maze import check_size
from .cells import Grid
from .lines import Line, without

WIDEST_MARGIN = 3  # more blank columns than this are an indent or padding
WALLED = 0.75  # with this share of wall round its edge, a maze has a border


def borderless_grid(lines: list[Line]) -> Grid | None:
    """The grid, if the whole text is one exact rectangle in the handouts' symbols."""
    lines = [line for line in lines if line.text]
    rows = [line.text for line in lines]
    if not rows or lines[-1].number - lines[0].number >= len(rows) or len({*map(len, rows)}) > 1:
        return None
    if not rows[0].strip("#") and not rows[-1].strip("#") and rows[len(rows) // 2][0] == "#":
        return None
    marks = without("".join(rows), "# ")
    if marks.replace("F", "") != "S" or "F" not in marks:
        return None
    filled = [row for row in rows if row.strip()]
    left = min(len(row) - len(row.lstrip()) for row in filled)
    right = max(len(row.rstrip()) for row in filled)
    trimmed = Grid([row[left:right] for row in filled], [])
    is_spaced = not any(re.search(r"\S\S", row) for row in rows) and "# # #" in filled[0]
    if max(left, len(rows[0]) - right) > WIDEST_MARGIN or is_spaced:
        return None
    if min(trimmed.size) > 2 and trimmed.border_share({"#"}) >= WALLED:
        return None
    check_size(len(rows), len(rows[0]))
    return Grid(rows, lines)
