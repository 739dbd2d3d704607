"""This package turns a pasted text into a Maze.

Begin with `read`, below. Each of its stages proposes every plausible reading of one thing, such as
the walls or the ends. `decide.py` then takes the likeliest, or asks.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze, Position

from .blocks import Block, choose_block, drawn_blocks, refuse_wall_codes
from .choices import Choices
from .decide import decide
from .draft import Draft, Stage
from .ends import propose_ends
from .header import check_size_line
from .leftovers import propose_leftovers
from .lines import Line, clean_lines
from .pictures import propose_grids, propose_indents
from .roles import propose_walls

FENCE = re.compile(r"\s*(```|~~~\w|sep=.\s*$)")
STAGES = (
    propose_indents,
    propose_grids,
    propose_walls,
    check_size_line,
    propose_ends,
    propose_leftovers,
)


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
    form: str | None = None,
    edges: str | None = None,
    lines: tuple[int, int] | None = None,
    indent: int | None = None,
) -> Maze:
    """Reads a maze in any format of docs/formats.md. The keywords overrule what is worked out.

    Parameters:
        wall, roles: the symbols for walls, or each symbol's role.
        start, finish: a row and a column, from 0.
        maze, lines: which of several mazes, or which lines, to read. Both count from 1.
        weights: digits are the cost of entering a cell.
        plain: every character is one cell.
        form: cells are drawn "single", "spaced" or "double" width.
        edges: what blanks at the edges are: "floor", "indent", "padding" or "trim".
        indent: how many blanks the first row lost in copying.

    It raises MazeError if the text is no maze, or is ambiguous. The error's `options` then hold the
    keywords that would settle the question.

    >>> read("#####\\n#S F#\\n#####").start
    (1, 1)
    """
    shape = form, edges, lines, indent
    choices = Choices(wall, start, finish, maze, weights, plain, roles or {}, *shape)
    choices.validate()
    blocks = _find_blocks(clean_lines(text), choices)
    number = choose_block(blocks, choices)
    remarks = (f"maze {number} of {len(blocks)}",) if len(blocks) > 1 else ()
    first_of = len(blocks) if number == 1 < len(blocks) else 0
    found = decide(list(_readings(Draft(blocks[number - 1], choices, remarks, first_of), STAGES)))
    return replace(found, reading=found.reading._replace(maze_count=len(blocks)))


def _find_blocks(lines: list[Line], choices: Choices) -> list[Block]:
    """Finds the lines of each maze in the text. It raises MazeError if there is none.

    `choices` are the user's settings for the reader, and may limit the search to a range of lines.
    Mazes in code are looked for first, and then drawn ones.
    """
    if choices.lines:
        lines = lines[max(choices.lines[0] - 1, 0) : choices.lines[1]]
    lines = [line.saying("") if FENCE.match(line.text) else line for line in lines]
    refuse_wall_codes(lines)
    blocks = _blocks_in_code(lines, choices) or drawn_blocks(lines, choices)
    if blocks:
        return blocks
    found = "only words or numbers" if any(line.text.strip() for line in lines) else "no text"
    raise MazeError(f"There is no maze here, {found}. A maze is a grid: # for walls, S and F.")


def _blocks_in_code(lines: list[Line], choices: Choices) -> list[Block]:
    """Finds the mazes that are written in code or JSON. Any other text gives an empty list."""
    text = "".join(line.text for line in lines)
    if not any(mark in text for mark in "[{(\"'`"):
        return []
    from .programs import blocks_in_program  # the page starts sooner without it

    return blocks_in_program(lines, choices)


def _readings(draft: Draft, stages: Sequence[Stage]) -> Iterator[Draft | MazeError]:
    """Takes a partial parse of the text through the stages, and yields each finished parse.

    A stage may propose several ways to go on. Each is followed, the likeliest first. If a stage
    raises MazeError, that error is yielded in place of a parse.
    """
    if not stages:
        yield draft
        return
    try:
        proposals = stages[0](draft)
    except MazeError as error:
        yield error
    else:
        for proposal in proposals:
            yield from _readings(proposal, stages[1:])
