"""Finds the last grid in a program's output whose walls line up with a maze's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze

WIDEST_CELL, WIDEST_MARGIN = 6, 16  # in characters
MOST_BLOCKS = 500
MOST_SYMBOLS = 12  # in a grid whose walls are not drawn with the assignment's symbol
BETWEEN_LISTS = re.compile(r"(?<=[\]})]), ?(?=[\[{(])")
WORD = re.compile(r"(?<=['\"]) (?=['\"])|[^\s,;|\[\]{}()'\"]+")
Rows = Sequence[Sequence[str]]
# A matrix shows only path and not path. In a changed grid, a few walls have come or gone.
Fit = Literal["exact", "matrix", "changed"]


class Grid(NamedTuple):
    symbols: dict[int, str]  # by cell
    wall: str
    fit: Fit


def last_grid(maze: Maze, text: str) -> Grid | None:
    """One that fits loosely counts only if it comes after any marked one that fits exactly."""
    finder, loose = Finder(maze), None
    lines = BETWEEN_LISTS.sub("\n", text.replace("[[", "[")).splitlines()
    lines = [row for line in lines for row in _unfolded(maze, line)]
    for _, block in zip(range(MOST_BLOCKS), finder.blocks(lines), strict=False):
        grids = [grid for rows in finder.cuts(block) if (grid := finder.lined_up(rows))]
        exact = [grid for grid in grids if grid.fit == "exact"]
        if exact:
            grid = max(exact, key=finder.familiarity)
            return grid if not loose or _is_marked(maze, grid) else loose
        loose = loose or max(grids, key=finder.familiarity, default=None)
    return loose


def _unfolded(maze: Maze, line: str) -> list[str]:
    """A line may hold a whole grid, row after row."""
    count = maze.rows * maze.cols
    words = WORD.findall(line) if len(line) >= count else []
    cells = [*words[0]] if len(words) == 1 else words
    if len(cells) != count:
        return [line]
    return [" ".join(cells[at : at + maze.cols]) for at in range(0, count, maze.cols)]


def _is_marked(maze: Maze, grid: Grid) -> bool:
    return len({grid.symbols[at] for at in grid.symbols.keys() - maze.end_cells}) > 2


class Finder:
    def __init__(self, maze: Maze) -> None:
        self.maze, self.assignment = maze, assignment_of(maze)
        self.cells = [maze.cell(row, col) for row in range(maze.rows) for col in range(maze.cols)]
        drawn = maze.text().splitlines()
        self.walls = [[col for col, it in enumerate(row) if it == "#"] for row in drawn]
        self.wall_count = sum(map(len, self.walls))
        self.fullest = sorted(range(maze.rows), key=lambda row: -len(self.walls[row]))[:4]
        self.known = {*self.assignment.symbols, self.assignment.mark}
        # Blanks may have been trimmed from the end of a row.
        blank = {self.assignment.symbols.wall: "#", self.assignment.symbols.floor: " SF"}.get(
            " ", ""
        )
        self.widths = [len(row.rstrip(blank)) for row in drawn]

    def blocks(self, lines: list[str]) -> Iterator[list[str]]:
        """The last first. There may be a ruled line between two rows."""
        for last in reversed(range(len(lines))):
            for pitch in 1, 2:
                first = last - pitch * (self.maze.rows - 1)
                if first < 0 or len(lines[last]) < self.widths[-1]:
                    continue
                between = lines[first + 1 : last : 2] if pitch == 2 else []
                block = lines[first : last + 1 : pitch]
                is_wide = all(len(a) >= b for a, b in zip(block, self.widths, strict=True))
                if is_wide and len(set(between)) <= 1:
                    yield block

    def cuts(self, block: list[str]) -> Iterator[Rows]:
        """Cells of each width, from each margin. A prompt or a number may push a row along."""
        cols = self.maze.cols
        by_the_right = [line[-min(map(len, block)) :] for line in block]
        after_a_prompt = [block[0][-len(block[-1]) :], *block[1:]]
        for lines in {tuple(each): each for each in (block, by_the_right, after_a_prompt)}.values():
            width = max(map(len, lines[1:] or lines))
            for step in range(1, WIDEST_CELL + 1):
                spare = max(width - step * (cols - 1), step == 1)
                for margin in range(min(spare, WIDEST_MARGIN)):
                    yield [line[margin::step][:cols].ljust(cols) for line in lines]
        words = [WORD.findall(line) for line in block]
        for extra in range(min(3, min(map(len, words)) - cols + 1)):
            yield [row[len(row) - cols - extra :][:cols] for row in words]

    def lined_up(self, rows: Rows) -> Grid | None:
        if not any(len({rows[at][col] for col in self.walls[at]}) <= 1 for at in self.fullest):
            return None  # most cuts end here, which keeps a long output quick
        on_walls = Counter(rows[at][col] for at, walls in enumerate(self.walls) for col in walls)
        wall, kept = on_walls.most_common(1)[0] if on_walls else (self.assignment.symbols.wall, 0)
        counts = Counter(symbol for row in rows for symbol in row)
        if not (fit := self._fit(wall, kept, counts)):
            return None
        symbols = dict(zip(self.cells, (symbol for row in rows for symbol in row), strict=True))
        return Grid(symbols, wall, fit)

    def _fit(self, wall: str, kept: int, counts: Counter[str]) -> Fit | None:
        """`kept` is how many of the maze's walls show as `wall`."""
        lost, added, mark = self.wall_count - kept, counts[wall] - kept, self.assignment.mark
        is_usual = wall == self.assignment.symbols.wall and self.wall_count > 3
        if not (is_usual or self._could_be_a_grid(counts)):
            return None
        has_matrix = not lost and len(counts.keys() - self.assignment.symbols[2:]) == 2
        if not lost and not added and (wall.strip() or is_usual):
            return "exact"
        if (has_matrix and (mark in counts or wall.strip())) or (not lost and wall == mark):
            return "matrix"
        is_near = is_usual and wall.strip() and lost <= self.wall_count / 3 and not (lost and added)
        return "changed" if is_near else None

    def _could_be_a_grid(self, counts: Counter[str]) -> bool:
        if len(counts) > MOST_SYMBOLS:
            return False
        # A handful of walls would line up with many a text.
        return self.wall_count > 7 or len(counts.keys() - self.known) <= 2

    def familiarity(self, grid: Grid) -> int:
        return sum(symbol in self.known for symbol in grid.symbols.values())
