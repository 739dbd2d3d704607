"""Names why a grid is not the maze that was set."""

from mazetrace.mazes.maze import Maze, padded
from mazetrace.views.wording import counted

from .locate import Copy, find_copies
from .verdict import Fault

FEW_CHANGES = 0.04  # of the cells; two mazes of one size differ in about a quarter


def grid_fault(maze: Maze, lines: list[str], copies: list[Copy]) -> Fault | None:
    """The fault of any grid in `lines` other than a faithful copy of the maze."""
    faithful = {number for copy in copies if not copy.changed for number in copy.lines}
    rest = [line for number, line in enumerate(lines) if number not in faithful]
    rows = [line.strip() for line in rest if line.count("#") > 1]
    closest = min((c for c in copies if c.changed), key=lambda c: len(c.changed), default=None)
    cell = maze.position(min(closest.changed)) if closest else None
    if any(not copy.changed for copy in find_copies(_transposed(maze), rest)):
        return Fault("swapped", cell, "The maze is printed with its rows and columns swapped.")
    has_walls_inside = sum(bool(row.strip("#")) and row[0] + row[-1] == "##" for row in rows)
    if has_walls_inside and _lost_spaces(maze, rows, closest):
        message = "The maze's spaces were dropped. In C++, >> skips them and getline does not."
        return Fault("spaces-dropped", cell, message)
    if closest and len(closest.changed) <= max(3, FEW_CHANGES * maze.rows * maze.cols):
        message = f"The walls or ends were changed in {counted(len(closest.changed), 'cell')}"
        return Fault("walls-changed", cell, f"{message}, first at {cell}.")
    if has_walls_inside > bool(faithful) * 2:
        return Fault("another-maze", cell, "This is another maze, or only part of the one set.")
    return None


def _lost_spaces(maze: Maze, rows: list[str], closest: Copy | None) -> bool:
    inner = [row for row in rows if not any(map(str.islower, row))]
    if " " in "".join(inner) or "".join(inner).count("#") < maze.text().count("#"):
        return False
    return not closest or len(closest.changed) != 1 or len({*map(len, inner)}) > 1


def _transposed(maze: Maze) -> Maze:
    def turn(cell: int) -> int:
        row, col = divmod(cell, maze.width)
        return col * (maze.rows + 2) + row

    columns = [maze.grid[maze.cell(0, col) :: maze.width][: maze.rows] for col in range(maze.cols)]
    finishes = frozenset(map(turn, maze.finish_cells))
    grid, start = padded(columns), turn(maze.start_cell)
    return Maze(maze.cols, maze.rows, grid, start, finishes, reading=maze.reading)
