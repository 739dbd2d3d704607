"""Text to Maze: each stage proposes every plausible reading, and then one place decides."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..errors import MazeError
from ..maze import Maze, Position
from .blocks import choose_block, find_blocks
from .choices import Choices
from .decide import decide
from .draft import Draft, Stage
from .ends import propose_ends
from .header import check_size_line
from .leftovers import propose_leftovers
from .lines import clean_lines
from .pictures import propose_grids
from .roles import propose_walls

STAGES = propose_grids, propose_walls, check_size_line, propose_ends, propose_leftovers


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
) -> Maze:
    """Reads a maze in any format of docs/formats.md. The keywords overrule what is worked out.

    Raises MazeError, whose `options` hold the keywords that would settle a question.
    """
    choices = Choices(wall, start, finish, maze, weights, plain, roles or {}, form, edges, lines)
    choices.validate()
    blocks = find_blocks(clean_lines(text), choices)
    number = choose_block(blocks, choices)
    remarks = (f"maze {number} of {len(blocks)}",) if len(blocks) > 1 else ()
    first_of = len(blocks) if number == 1 < len(blocks) else 0
    found = decide(list(_readings(Draft(blocks[number - 1], choices, remarks, first_of), STAGES)))
    return replace(found, reading=found.reading._replace(maze_count=len(blocks)))


def _readings(draft: Draft, stages: Sequence[Stage]) -> Iterator[Draft | MazeError]:
    """Every way to finish the draft, the likeliest first, or what stopped it."""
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
