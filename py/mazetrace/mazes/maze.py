"""This module has the maze itself, which is the handout's struct."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .errors import MazeError, Option

MAX_SIDE = 2048
WALL, FLOOR = 0, 1
SYMBOL_OF_TILE = bytes.maketrans(bytes(range(10)), b"# 23456789")

Position = tuple[int, int]


class Reading(NamedTuple):
    """This says how a text was understood as a maze."""

    summary: str = ""  # such as "Walls #, start S, finish F"
    # Each symbol, with "wall", "floor", "start" or "finish".
    roles: tuple[tuple[str, str], ...] = ()
    notices: tuple[str, ...] = ()  # what was guessed. A sure reading has none
    maze_count: int = 1  # how many mazes the text holds
    reason: str = ""  # why those symbols were taken for the walls
    lines: tuple[int, int] = (0, 0)  # the first and last lines that hold the maze, from 1
    separator: str = ""  # between the cells of a row
    is_doubled: bool = False  # each cell is two symbols wide
    has_size_line: bool = False
    others: tuple[Option, ...] = ()  # how else a guess could be read


@dataclass(frozen=True)
class Maze:
    """This is a grid with one start and at least one finish.

    A cell is an index into `grid`, which is padded with a ring of wall so that no search
    needs a bounds check. A tile is WALL, or the cost (1 to 9) of entering it.
    """

    rows: int
    cols: int
    grid: bytes = field(repr=False)
    start_cell: int
    finish_cells: frozenset[int]
    thin: bool = False  # the walls were drawn as lines, as in +--+
    reading: Reading = field(default=Reading(), compare=False, repr=False)

    @property
    def width(self) -> int:
        """Returns the length of a row of `grid`, with its padding."""
        return self.cols + 2

    @property
    def start(self) -> Position:
        """Returns the row and the column of the start."""
        return self.position(self.start_cell)

    @property
    def finishes(self) -> list[Position]:
        """Lists the row and the column of each finish, in reading order."""
        return [self.position(cell) for cell in sorted(self.finish_cells)]

    @property
    def end_cells(self) -> frozenset[int]:
        """Returns the indexes into `grid` of the start and of every finish."""
        return self.finish_cells | {self.start_cell}

    @property
    def weighted(self) -> bool:
        """Says whether any cell costs more than 1 to enter."""
        return bool(self.grid.translate(None, bytes([WALL, FLOOR])))

    @property
    def open_count(self) -> int:
        """Counts the cells that are not wall, including the start and the finishes."""
        return len(self.grid) - self.grid.count(WALL)

    @property
    def sides(self) -> tuple[int, int, int, int]:
        """Returns the four numbers to add to a grid index to go right, left, up and down."""
        return 1, -1, -self.width, self.width

    def cell(self, row: int, col: int) -> int:
        """Returns the index into `grid` of a row and a column."""
        return (row + 1) * (self.cols + 2) + col + 1

    def position(self, cell: int) -> Position:
        """Returns the row and the column of an index into `grid`."""
        row, col = divmod(cell, self.width)
        return row - 1, col - 1

    def label(self, cell: int) -> str:
        """Returns the text "(row, column)" for an index into `grid`."""
        return str(self.position(cell))

    def contains(self, row: int, col: int) -> bool:
        """Says whether a row and a column are inside the maze, on a wall or not."""
        return 0 <= row < self.rows and 0 <= col < self.cols

    def symbols(self) -> bytearray:
        """Returns a copy of the padded grid as characters, for a view to draw on.

        A wall is #, floor is a space, a cost from 2 to 9 is its digit, and the ends are S and F.
        """
        symbols = bytearray(self.grid.translate(SYMBOL_OF_TILE))
        for cell in self.finish_cells:
            symbols[cell] = ord("F")
        symbols[self.start_cell] = ord("S")
        return symbols

    def text(self, symbols: bytearray | None = None) -> str:
        """Returns the maze as lines of #, spaces, digits, S and F, without the padding.

        With `symbols`, which is the result of `symbols()` after drawing on it, it returns that
        drawing's lines instead.
        """
        drawn = self.symbols() if symbols is None else symbols
        starts = (self.cell(row, 0) for row in range(self.rows))
        return b"".join(drawn[at : at + self.cols] + b"\n" for at in starts).decode()

    def __str__(self) -> str:
        return self.text()


def is_open(maze: Maze, at: Position) -> bool:
    """Says whether a position is inside the maze and is not a wall."""
    row, col = at
    return maze.contains(row, col) and maze.grid[maze.cell(row, col)] != WALL


def adjacent(a: Position, b: Position) -> bool:
    """Says whether two positions are side by side, and not diagonal."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def padded(rows: list[bytes]) -> bytes:
    """Joins rows of one length, a byte for each cell, into a flat grid ringed with wall."""
    edge = bytes(len(rows[0]) + 3)
    return edge + bytes(2).join(rows) + edge


def from_drawing(text: str) -> Maze:
    """Builds a Maze from rows of text with # for wall, S for the start and F for a finish.

    Anything but # is floor, so costs are lost. It raises MazeError unless the rows have one length,
    one S and at least one F.
    """
    rows = text.splitlines()
    if len({*map(len, rows)}) != 1 or text.count("S") != 1 or "F" not in text:
        raise MazeError("A maze needs rows of one length, one S and an F.")
    symbols = padded([row.encode("ascii", "replace") for row in rows])
    grid = bytes(symbol not in b"#\0" for symbol in symbols)
    finishes = frozenset(cell for cell, symbol in enumerate(symbols) if symbol == ord("F"))
    return Maze(len(rows), len(rows[0]), grid, symbols.index(b"S"), finishes)


def check_size(rows: int, cols: int) -> None:
    """Raises MazeError if there are more than MAX_SIDE rows, or more than MAX_SIDE columns."""
    if rows > MAX_SIDE or cols > MAX_SIDE:
        limit = f"{MAX_SIDE:,}×{MAX_SIDE:,}"
        raise MazeError(f"This maze is {rows:,}×{cols:,}. The limit is {limit} cells.")
