"""This module says why a grid is not the maze that was set."""

from .cutting import USUAL_LAYOUTS, wall_pattern
from .grids import GridFinder
from .verdict import Fault

SPACES_DROPPED = "The maze's spaces were dropped. In C++, >> skips them and getline does not."
MOST_BANNER_ROWS = 2


def fault_of_another_grid(finder: GridFinder, lines: list[str], has_echo: bool) -> Fault | None:
    """Returns what is wrong with a printed grid that is not the maze, or None if none is seen.

    `lines` must hold no copy of the maze. The grid may be transposed, have lost its spaces, or be
    another maze. `has_echo` says that the real maze was printed elsewhere, so that a row or two of
    walls is only a banner. It is always None if walls are letters, digits or blanks.
    """
    wall = finder.usual_wall
    if wall.isalnum() or wall.isspace():  # any sentence would pass for a row
        return None
    rows = [line.strip() for line in lines if line.count(wall) > 1]
    if _is_transposed(finder, rows):
        return Fault("swapped", None, "The maze is printed with its rows and columns swapped.")
    inner = [row for row in rows if row.strip(wall) and row[0] == row[-1] == wall]
    if inner and _has_lost_its_spaces(finder, rows):
        return Fault("spaces-dropped", None, SPACES_DROPPED)
    if len(inner) > (MOST_BANNER_ROWS if has_echo else 0):
        return Fault("another-maze", None, "This is another maze, or only part of the one set.")
    return None


def _is_transposed(finder: GridFinder, rows: list[str]) -> bool:
    """Says whether these printed lines show the maze's walls with rows and columns swapped."""
    columns = ["".join(column) for column in zip(*finder.drawn, strict=True)]
    wanted = [wall_pattern(column, "#").strip() for column in columns if column.count("#") > 1]
    for layout in USUAL_LAYOUTS:
        shown = [wall_pattern(layout(row), finder.usual_wall).strip() for row in rows]
        if wanted and "\n".join(["", *wanted, ""]) in "\n".join(["", *shown, ""]):
            return True
    return False


def _has_lost_its_spaces(finder: GridFinder, rows: list[str]) -> bool:
    """Says whether these printed lines have all the maze's walls, by count, but not one space.

    Rows with lower-case letters are ignored. It is False unless the maze's floor is a space.
    """
    drawing = "".join(row for row in rows if not any(map(str.islower, row)))
    has_every_wall = drawing.count(finder.usual_wall) >= finder.wall_count
    return finder.own["floor"] == {" "} and " " not in drawing and has_every_wall
