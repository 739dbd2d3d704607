"""This module cuts a program's output into cells, in each way that a grid may be printed.

A grid may be packed, spaced out, parted by commas or bars, written as lists, or all on one line.
"""

import re
from collections.abc import Callable, Iterator

WIDEST_CELL, WIDEST_MARGIN = 6, 16  # in characters
MOST_EXTRA_WORDS = 2  # after the last cell of a row
BETWEEN_LISTS = re.compile(r"(?<=[\]})]), ?(?=[\[{(])")
WORD = re.compile(r"(?<=['\"]) (?=['\"])|[^\s,;|\[\]{}()'\"]+")
SPACED_CELL = re.compile(r"(\S+| )(?: |$)")
# These are the commonest layouts. Each leaves one character for each cell of a line.
USUAL_LAYOUTS: list[Callable[[str], str]] = [
    lambda line: line.expandtabs(),
    lambda line: line[::2],
    lambda line: line[1::2],
    lambda line: "".join(cell.strip()[:1] or " " for cell in re.split("[\t,;]", line)),
]


def wall_pattern(line: str, wall: str) -> str:
    """Returns the line with # for each wall and a space for everything else."""
    return line.translate({ord(symbol): "#" if symbol == wall else " " for symbol in set(line)})


def unfolded(line: str, drawn: list[str], walls: set[str]) -> list[str]:
    """Splits a line that holds whole grids into their rows. Any other comes back as [line].

    `drawn` has the rows of the blank maze, and `walls` the symbols that a wall may have.
    """
    rows, cols = len(drawn), len(drawn[0])
    if rows == 1 or len(line) < rows * cols:
        return [line]
    lists = BETWEEN_LISTS.split(line.replace("[[", "["))
    if len(lists) >= rows:
        return lists
    words = WORD.findall(line)
    cells = list(words[0]) if len(words) == 1 else words
    if len(cells) == rows * cols:
        return [" ".join(cells[at : at + cols]) for at in range(0, len(cells), cols)]
    wanted = wall_pattern("".join(drawn), "#")
    for wall in sorted(walls):
        if "#" in wanted and wanted.strip() in wall_pattern(line, wall):
            return _split_at_walls(line, wall, wanted, cols)
    return [line]


def _split_at_walls(line: str, wall: str, wanted: str, cols: int) -> list[str]:
    """Cuts each copy of the maze in a line into rows, and keeps the text between as lines too.

    A copy is known by `wanted`: the maze's rows run together, with # for each wall and a space for
    all else. `wall` is the line's own symbol for a wall.
    """
    pattern = wall_pattern(line, wall).ljust(len(line) + len(wanted))
    pieces, done = [], 0
    while (first := pattern.find(wanted, done)) >= 0:
        pieces.append(line[done:first])
        done = first + len(wanted)
        pieces += [line[at : at + cols] for at in range(first, done, cols)]
    return [*pieces, line[done:]]


def alignments(block: list[str], first_walls: list[int], wall: str) -> list[list[str]]:
    """Lists ways to line up a block of lines, as a prompt, a tab or a number may push a row along.

    `first_walls` has the column of each row's first wall, or -1 if the row has none. Each way is
    the block with its lines trimmed or their tabs expanded, and the first is the block as it is.
    """
    shortest = min(map(len, block))
    ways = [
        block,
        [line[len(line) - shortest :] for line in block],
        [block[0][-len(block[-1]) :], *block[1:]],
        [line.expandtabs() for line in block],
    ]
    if set(first_walls) == {0} and all(wall in line for line in block):
        ways.append([line[line.index(wall) :] for line in block])
    return [way for at, way in enumerate(ways) if way not in ways[:at]]


def column_slices(lines: list[str], cols: int) -> Iterator[slice]:
    """Yields slices that each pick one character per cell from a printed row of `cols` cells.

    There is one for each cell width and left margin that the lines are long enough for.
    """
    width = max(map(len, lines[1:] or lines))
    for step in range(1, WIDEST_CELL + 1):
        spare = width - step * (cols - 1)
        if step == 1:
            spare = max(spare, 1)  # blanks may have been trimmed from the end of every row
        for margin in range(min(spare, WIDEST_MARGIN)):
            yield slice(margin, margin + step * cols, step)


def rows_of_words(block: list[str], cols: int) -> Iterator[list[list[str]]]:
    """Yields each way to split the lines into `cols` words each, for cells that differ in width."""
    words = [WORD.findall(line) for line in block]
    for extra in range(min(MOST_EXTRA_WORDS, min(map(len, words)) - cols) + 1):
        yield [row[len(row) - cols - extra :][:cols] for row in words]
    # With one space between cells, a blank cell is one more space.
    spaced = [SPACED_CELL.findall(line) for line in block]
    if max(map(len, spaced)) == cols > 1:
        yield [row + [" "] * (cols - len(row)) for row in spaced]
    # A spreadsheet leaves a blank cell empty.
    fields = [re.split("[\t,;]", line) for line in block]
    if min(map(len, fields)) >= cols > 1:
        yield [[field.strip() or " " for field in row[:cols]] for row in fields]
