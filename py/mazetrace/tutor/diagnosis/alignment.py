"""Lines a program's tables up with its maze.

An array is often larger than the maze in it, and may be by columns or count from 1.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from mazetrace.mazes.maze import Maze, Position, is_open
from mazetrace.runners.contract import Called, Grid, Put, Table, Visit

from .calls import Call, Step


class Layout(NamedTuple):
    rows: int
    cols: int
    is_turned: bool = False
    margin: int = 0

    def cut(self, table: Table) -> Table | None:
        """The maze's part of a table, if the table has room for it."""
        down, across = (self.cols, self.rows) if self.is_turned else (self.rows, self.cols)
        part = [row[self.margin :][:across] for row in table[self.margin :][:down]]
        if [len(row) for row in part] != [across] * down:
            return None
        return [list(row) for row in zip(*part, strict=True)] if self.is_turned else part

    def leaves(self, table: Table) -> bool:
        """Whether none of the table's cells would move, or be cut off."""
        part = self.cut(table)
        return not part or (part == table and not self.is_turned)

    def cell(self, first: int, second: int) -> Position | None:
        """Where in the maze two indexes are."""
        row, col = (second, first) if self.is_turned else (first, second)
        row, col = row - self.margin, col - self.margin
        return (row, col) if 0 <= row < self.rows and 0 <= col < self.cols else None


def aligned(
    steps: list[Step], tables: dict[int, Table], given: Maze | None, search: list[Call]
) -> list[Step]:
    """`tables` are as they were when the search began. It is the same list if nothing moves."""
    layouts = {number: _holding(table, given) for number, table in tables.items() if given}
    known = {number: layout for number, layout in layouts.items() if layout}
    # A plain copy may be only the file's lines, so any other layout is the search's.
    usual = max(known.values(), default=None) or _used_part(tables)
    if given and not (usual and usual.margin) and _counts_from_one(search, given):
        usual = Layout(given.rows, given.cols, margin=1)
    if not usual:
        return steps
    grids = [step for step in steps if type(step) is Grid]
    if not usual.margin and all(known.get(it.number, usual).leaves(it.rows) for it in grids):
        return steps
    return list(_rewritten(steps, known, usual))


def _counts_from_one(search: list[Call], maze: Maze) -> bool:
    """For a search whose grid was not seen: it keeps to the floor only if it is read so."""
    went = [call.at for call in search if call.at and call.children]
    shifted = [(row - 1, col - 1) for row, col in went]
    is_on_the_floor = shifted[:1] == [maze.start] and all(is_open(maze, at) for at in shifted)
    return is_on_the_floor and not all(is_open(maze, at) for at in went)


def _holding(table: Table, maze: Maze) -> Layout | None:
    ways = product((0, 1), (False, True))
    layouts = (Layout(maze.rows, maze.cols, is_turned, margin) for margin, is_turned in ways)
    return next((each for each in layouts if has_the_walls(each.cut(table), maze)), None)


def _used_part(tables: dict[int, Table]) -> Layout | None:
    """Of the newest array of characters that has zeros where it is not used."""
    for table in reversed(tables.values()):
        used = [(r, c) for r, row in enumerate(table) for c, s in enumerate(row) if type(s) is str]
        if used and table[-1][-1:] == [0]:
            rows, cols = zip(*used, strict=True)
            return Layout(max(rows) + 1, max(cols) + 1)
    return None


def has_the_walls(table: Table | None, maze: Maze) -> bool:
    walls, others = set[Any](), set[Any]()
    for row, cells in enumerate(table or []):
        for col, value in enumerate(cells):
            (others if maze.grid[maze.cell(row, col)] else walls).add(value)
    return bool(walls) and len(walls) <= 3 and len(others) <= 12 and walls.isdisjoint(others)


def _rewritten(steps: list[Step], known: dict[int, Layout], usual: Layout) -> Iterator[Step]:
    margin, is_moved = usual.margin, dict[int, bool]()
    for step in steps:
        if type(step) is Grid:
            part = known.get(step.number, usual).cut(step.rows)
            is_moved[step.number] = bool(part)
            yield Grid(step.number, part or step.rows)
        elif type(step) is Put and is_moved.get(step.number):
            if at := known.get(step.number, usual).cell(step.row, step.col):
                yield Put(step.number, *at, step.value)
        elif type(step) is Called and margin:
            yield replace(step, numbers=[number - margin for number in step.numbers])
        elif type(step) is Visit and margin:
            yield Visit(step.first - margin, step.second - margin, step.is_added)
        else:
            yield step
