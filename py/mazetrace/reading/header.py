"""The size and coordinate lines of a grid, checked against it."""

import re
from typing import NamedTuple

from ..errors import MazeError, Option
from ..maze import Position
from .blocks import Block
from .cells import Grid
from .lines import Line

START_LABEL = re.compile(r"start|entr|source", re.I)
FINISH_LABEL = re.compile(r"end|finish|goal|exit|target", re.I)


class Header(NamedTuple):
    said: list[str]
    points: list[Position]  # the start, then perhaps the finish, as written
    line: int = 0


def read_header(block: Block, grid: Grid, maze_count: int, strict: bool) -> Header:
    lines = block.header + (block.footer if len(_numbers(block.footer)) == 4 else [])
    if lines and maze_count > 1 and len(lines) > 1 and _numbers(lines[:1]) == [maze_count]:
        lines = lines[1:]
    lines.sort(key=lambda line: bool(START_LABEL.search(line.text)) + 2 * _is_finish(line))
    numbers = _numbers(lines)
    if not numbers:
        return Header([], [])
    rows, cols = grid.size
    sizes = {(rows, cols), (rows // 2, cols // 2) if grid.thin else (rows, cols)}
    size = numbers[:1] * 2 if len(numbers) % 2 else numbers[:2]
    fits = any(
        {*size} <= {*each} if len(numbers) % 2 else sorted(size) == sorted(each) for each in sizes
    )
    first = lines[0]
    if START_LABEL.search(first.text) or (len(numbers) == 4 and not fits):
        return Header([], _pairs(numbers), first.number)
    said = f"line {first.number} is the size"
    # Some programs count the end of the line as a column.
    if not fits and sorted(size) != sorted((rows, cols + 1)) and strict:
        raise MazeError(
            f"This looks like a size, {' by '.join(map(str, numbers[:2]))}, but the grid has "
            f"{rows} rows and {cols} columns. Is part of the maze missing?",
            first.number,
            options=[Option("Ignore the size", {"plain": not grid.layout} | _walls(grid))],
        )
    if not fits:
        said += f" (the grid has {rows} rows and {cols} columns)"
    points = _pairs(numbers[2 - len(numbers) % 2 :])
    return Header([said], points, lines[-1].number)


def header_ends(header: Header, grid: Grid, walls: set[str]) -> tuple[list[Position], str]:
    """The coordinates as cells. They may be row first or x first, and count from 0 or 1."""
    rows, cols = grid.size
    for base in (0, 1):
        readings: dict[tuple[Position, ...], str] = {}
        for name, turn in (("row and column", 1), ("x and y", -1)):
            cells = tuple((a - base, b - base) for a, b in (p[::turn] for p in header.points))
            inside = all(0 <= row < rows and 0 <= col < cols for row, col in cells)
            if inside and not any(grid.rows[row][col] in walls for row, col in cells):
                readings.setdefault(cells, f"{name} from {base}")
        if len({frozenset(cells) for cells in readings}) > 1:
            options = [
                Option(name.capitalize(), dict(zip(("start", "finish"), cells, strict=False)))
                for cells, name in readings.items()
            ]
            message = "Are these coordinates row and column, or x and y? Both fit."
            raise MazeError(message, header.line, options=options)
        for cells, name in readings.items():
            return list(cells), name
    raise MazeError(
        "These coordinates fall on a wall or outside the grid, whichever way they are read.",
        header.line,
    )


def _walls(grid: Grid) -> dict[str, str]:
    return {"wall": grid.border.most_common(1)[0][0]} if grid.layout else {}


def _is_finish(line: Line) -> bool:
    return bool(FINISH_LABEL.search(line.text))


def _numbers(lines: list[Line]) -> list[int]:
    return [int(number) for line in lines for number in re.findall(r"\d+", line.text)]


def _pairs(numbers: list[int]) -> list[Position]:
    return list(zip(numbers[:4:2], numbers[1:4:2], strict=False))
