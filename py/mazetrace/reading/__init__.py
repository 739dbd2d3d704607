"""Text to Maze: find the grid, split it into cells, give symbols their roles, find the ends."""

from collections.abc import Mapping
from dataclasses import replace

from ..maze import Maze, Position
from .assemble import MissingEnd, assemble
from .blocks import Block, choose_block, find_blocks
from .borderless import borderless_grid
from .cells import split_cells
from .choices import Choices
from .doubts import settle_digits, settle_leftovers
from .ends import find_ends
from .header import read_header
from .lines import clean_lines
from .roles import floor_symbols, wall_readings


def read(
    text: str,
    *,
    wall: str | None = None,
    start: Position | None = None,
    finish: Position | None = None,
    maze: int | None = None,
    weights: bool = False,
    plain: bool = False,
    roles: Mapping[str, str] | None = None,
) -> Maze:
    """Reads a maze in any format of docs/formats.md. The keywords overrule what is worked out.

    Raises MazeError, whose `options` hold the keywords that would settle a question.
    """
    choices = Choices(wall, start, finish, maze, weights, plain, roles or {})
    lines = clean_lines(text)
    exact = borderless_grid(lines)
    blocks = [Block(exact.lines)] if exact else find_blocks(lines)
    number = choose_block(blocks, choices)
    block = blocks[number - 1]
    grid = exact or split_cells(block.rows, lines, plain)
    overruled = wall is not None or bool(roles)
    header = read_header(block, grid, len(blocks), strict=not (overruled or plain))
    remarks = header.said + [f"maze {number} of {len(blocks)}"] * (len(blocks) > 1)
    remarks += ["digits are costs"] * weights

    def attempt(walls: set[str]) -> tuple[Maze, bool]:
        floors = floor_symbols(grid, walls, choices)
        ends = find_ends(grid, walls, floors, header, choices, guess=not block.moving_ai)

        def build(walls: set[str]) -> Maze:
            return assemble(grid, walls, ends, choices, remarks)

        found = [end for end in ends if end]
        left = grid.counts.keys() - walls - floors - {"E"} - choices.roles.keys()
        left = left.difference(*(end.symbols for end in found))
        if left and not overruled and (len(found) == 2 or len(left) > 2):
            settle_leftovers(grid, walls, floors, left, build)
        if len(found) < 2:
            raise MissingEnd(build(walls))
        return build(walls), any(end.shaky for end in found)

    readings = wall_readings(grid, choices, block.moving_ai)
    result = settle_digits(grid, attempt) if len(readings) > 1 else attempt(readings[0])[0]
    return replace(result, reading=result.reading._replace(maze_count=len(blocks)))
