"""The maze itself: the handout's struct."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .errors import MazeError, Option

MAX_SIDE = 2048
WALL, FLOOR = 0, 1
SYMBOL_OF_TILE = bytes.maketrans(bytes(range(10)), b"# 23456789")

Position = tuple[int, int]


class Reading(NamedTuple):
    """How a text was understood."""

    summary: str = ""
    roles: tuple[tuple[str, str], ...] = ()
    notices: tuple[str, ...] = ()  # what was guessed. A sure reading has none
    maze_count: int = 1
    reason: str = ""  # why those are the walls
    lines: tuple[int, int] = (0, 0)  # the first and last that hold the maze
    separator: str = ""  # between the cells of a row
    is_doubled: bool = False  # each cell is two symbols wide
    has_size_line: bool = False
    others: tuple[Option, ...] = ()  # how else a guess could be read


@dataclass(frozen=True)
class Maze:
    """A grid with one start and at least one finish.

    A cell is an index into `grid`, which is padded with a ring of wall so that no search
    needs a bounds check. A tile is WALL, or the cost (1 to 9) of entering it.
    """

    rows: int
    cols: int
    grid: bytes = field(repr=False)
    start_cell: int
    finish_cells: frozenset[int]
    thin: bool = False
    reading: Reading = field(default=Reading(), compare=False, repr=False)

    @property
    def width(self) -> int:
        return self.cols + 2

    @property
    def start(self) -> Position:
        return self.position(self.start_cell)

    @property
    def finishes(self) -> list[Position]:
        return [self.position(cell) for cell in sorted(self.finish_cells)]

    @property
    def end_cells(self) -> frozenset[int]:
        return self.finish_cells | {self.start_cell}

    @property
    def weighted(self) -> bool:
        return bool(self.grid.translate(None, bytes([WALL, FLOOR])))

    @property
    def open_count(self) -> int:
        return len(self.grid) - self.grid.count(WALL)

    @property
    def sides(self) -> tuple[int, int, int, int]:
        """What to add to a cell to go right, left, up and down."""
        return 1, -1, -self.width, self.width

    def cell(self, row: int, col: int) -> int:
        return (row + 1) * (self.cols + 2) + col + 1

    def position(self, cell: int) -> Position:
        row, col = divmod(cell, self.width)
        return row - 1, col - 1

    def label(self, cell: int) -> str:
        return str(self.position(cell))

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols

    def symbols(self) -> bytearray:
        """The padded grid in the handouts' symbols, for a view to draw on."""
        symbols = bytearray(self.grid.translate(SYMBOL_OF_TILE))
        for cell in self.finish_cells:
            symbols[cell] = ord("F")
        symbols[self.start_cell] = ord("S")
        return symbols

    def text(self, symbols: bytearray | None = None) -> str:
        """The maze, or a drawing made on `symbols()`, in the handouts' format."""
        drawn = self.symbols() if symbols is None else symbols
        starts = (self.cell(row, 0) for row in range(self.rows))
        return b"".join(drawn[at : at + self.cols] + b"\n" for at in starts).decode()

    def __str__(self) -> str:
        return self.text()


def is_open(maze: Maze, at: Position) -> bool:
    row, col = at
    return maze.contains(row, col) and maze.grid[maze.cell(row, col)] != WALL


def adjacent(a: Position, b: Position) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def padded(rows: list[bytes]) -> bytes:
    """A flat grid from equal rows of tiles."""
    edge = bytes(len(rows[0]) + 3)
    return edge + bytes(2).join(rows) + edge


def from_drawing(text: str) -> Maze:
    """The reverse of `Maze.text`, for a text of our own. All but # is floor."""
    rows = text.splitlines()
    if len({*map(len, rows)}) != 1 or text.count("S") != 1 or "F" not in text:
        raise MazeError("A maze needs rows of one length, one S and an F.")
    symbols = padded([row.encode("ascii", "replace") for row in rows])
    grid = bytes(symbol not in b"#\0" for symbol in symbols)
    finishes = frozenset(cell for cell, symbol in enumerate(symbols) if symbol == ord("F"))
    return Maze(len(rows), len(rows[0]), grid, symbols.index(b"S"), finishes)


def check_size(rows: int, cols: int) -> None:
    if rows > MAX_SIDE or cols > MAX_SIDE:
        limit = f"{MAX_SIDE:,}×{MAX_SIDE:,}"
        raise MazeError(f"This maze is {rows:,}×{cols:,}. The limit is {limit} cells.")
