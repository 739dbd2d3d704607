"""Reads a maze that is written as its assignment declares. Nothing here is guessed."""

import re
from dataclasses import replace

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze, Position, from_drawing
from mazetrace.mazes.reading import read

from .limits import gaps_in
from .table import Assignment, assigned, assignment_of
from .writing import FIELD, text_of

LONGEST, MOST_CELLS = 200_000, 250_000
PATTERNS = {"maze": r"(?:[^\n]*\n)+", "walls": r"(?:[ \t]*\d+[ \t]+\d+\s*?\n)*"}
Drawing = list[list[str]]


def read_for(assignment: Assignment, text: str) -> Maze:
    """A text in any other format is left to the usual reader."""
    found = read_as(assignment, text) if assignment.is_declared else None
    return assigned(found or read(text), assignment)


def read_as(assignment: Assignment, text: str) -> Maze | None:
    """None if it is not written so, or does not say where its ends are."""
    text = "\n".join(text.lstrip("\ufeff").splitlines()).strip("\n") + "\n"
    match = len(text) < LONGEST and re.fullmatch(_pattern(assignment.text), text)
    if not match:
        return None
    parts = match.groupdict()
    numbers = {name: int(parts[name]) for name in parts if name not in PATTERNS}
    if "maze" in parts:
        drawing = _drawn(assignment, parts["maze"])
    else:
        drawing = _from_walls(assignment, parts.get("walls", ""), numbers)
    if not drawing:
        return None
    size = {"rows": len(drawing), "cols": len(drawing[0])}
    if any(numbers.get(name, size[name]) != size[name] for name in size):
        return None
    for end, letter in ("start", "S"), ("finish", "F"):
        if not any(letter in row for row in drawing):
            row, col = _place(assignment, end, numbers, drawing) or (-1, -1)
            if not (0 <= row < size["rows"] and 0 <= col < size["cols"]):
                return None
            drawing[row][col] = letter if drawing[row][col] == " " else "?"
    try:
        return replace(from_drawing("\n".join(map("".join, drawing))), reading=assignment.reading)
    except MazeError:
        return None


def as_pasted(maze: Maze) -> str:
    """Text for the page's Maze box: the assignment's own, if that holds the whole maze."""
    text = text_of(maze)
    again = read_as(assignment_of(maze), text)
    return text if again and again.text() == maze.text() else maze.text().replace(" ", ".")


def _pattern(template: str) -> str:
    """Blanks may be wider than the template has them."""
    pattern, named = r"", set()
    for at, part in enumerate(FIELD.split(template.strip())):
        if at % 2:
            inner = PATTERNS.get(part, r"[ \t]*\d{1,4}")
            pattern += f"(?:{inner})" if part in named else f"(?P<{part}>{inner})"
            named.add(part)
        else:
            lines = (r"[ \t]+".join(map(re.escape, line.split(" "))) for line in part.split("\n"))
            pattern += r"[ \t]*\n".join(lines)
    return pattern + r"\s*"


def _drawn(assignment: Assignment, text: str) -> Drawing:
    letters = dict(zip(assignment.symbols, "# SF", strict=True))
    wall, floor, *_ = assignment.symbols
    may_be_blank = wall == " " or (floor == " " and not assignment.is_walled)
    rows = [_cells(assignment, line) for line in text.splitlines() if line.strip() or may_be_blank]
    width = max(map(len, rows), default=0)
    if " " in (wall, floor):  # an editor may have trimmed the rows
        rows = [row + [" "] * (width - len(row)) for row in rows]
    if not width or any(len(row) < width or {*row} - letters.keys() or "" in row for row in rows):
        return []
    return [[letters[cell] for cell in row] for row in rows]


def _cells(assignment: Assignment, line: str) -> list[str]:
    separator = assignment.separator
    if " " in assignment.symbols and not separator.strip():
        return list(line[:: len(separator) + 1])
    if not separator:
        return list(line.strip())
    cells = (
        line.removesuffix(separator)
        .removesuffix(separator.strip())
        .split(separator.strip() or None)
    )
    return [cell.strip() or " " for cell in cells]


def _from_walls(assignment: Assignment, text: str, numbers: dict[str, int]) -> Drawing:
    rows, cols = assignment.size or (0, 0)
    rows = numbers.get("rows", rows)
    cols = numbers.get("cols", cols or rows)
    if rows * cols > MOST_CELLS:
        return []
    drawing = [[" "] * cols for _ in range(rows)]
    places = [int(number) - assignment.count_from for number in text.split()]
    for row, col in zip(places[::2], places[1::2], strict=True):
        if not (0 <= row < rows and 0 <= col < cols):
            return []
        drawing[row][col] = "#"
    return drawing


def _place(
    assignment: Assignment, end: str, numbers: dict[str, int], drawing: Drawing
) -> Position | None:
    """Where an end is that has no symbol."""
    rows, cols, first = len(drawing), len(drawing[0]), assignment.count_from
    if {f"{end}_row", f"{end}_col"} <= numbers.keys():
        return numbers[f"{end}_row"] - first, numbers[f"{end}_col"] - first
    if assignment.ends == "corners":
        inset = int(assignment.border)
        return (inset, inset) if end == "start" else (rows - 1 - inset, cols - 1 - inset)
    if assignment.ends == "anywhere" or not assignment.is_walled:
        return None
    return next(iter(gaps_in(rows, cols, lambda row, col: drawing[row][col] == " ")), None)
