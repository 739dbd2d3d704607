"""Stage 2: finds each grid in the lines, with the numbers that belong to it."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from ..errors import MazeError, Option
from .choices import Choices
from .kinds import classify, is_solid
from .lines import Line, without
from .literals import unwrap

MOVING_AI = re.compile(r"\s*type octile")
HEX_ROW = re.compile(r"[0-9A-Fa-f]{4,}")
OPTIONS_SHOWN = 12


@dataclass
class Block:
    rows: list[Line]
    header: list[Line] = field(default_factory=list)
    footer: list[Line] = field(default_factory=list)
    moving_ai: bool = False

    @property
    def width(self) -> float:
        """The median. Importing `statistics` would slow the page's start."""
        widths = sorted(len(row.text.rstrip()) for row in self.rows)
        return (widths[len(widths) // 2] + widths[~(len(widths) // 2)]) / 2

    def has(self, symbols: str) -> bool:
        return any(symbol in row.text for row in self.rows for symbol in symbols)


def find_blocks(lines: list[Line]) -> list[Block]:
    _refuse_wall_codes(lines)
    lines = [row for line in lines for row in unwrap(line)]
    blocks: list[Block] = []
    numbers: list[Line] = []
    gap: list[Line] | None = None  # the blank lines since the last grid, if nothing else came
    for kind, pairs in groupby(zip(classify(lines), lines, strict=True), lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if kind == "blank":
            gap = None if gap is None else run
        elif kind == "numbers":
            numbers, gap = numbers + run, None
        elif kind == "words" or not (run := _without_rules(run)):
            gap = None
        elif gap and _continues(blocks[-1], Block(run)):
            blocks[-1].rows += _floor_rows(blocks[-1], gap, run) + run
        else:
            blocks.append(Block(run, numbers))
            numbers, gap = [], []
    if not blocks:
        found = "only words or numbers" if any(line.text.strip() for line in lines) else "no text"
        raise MazeError(f"There is no maze here, {found}. A maze is a grid: # for walls, S and F.")
    blocks = [block for block in blocks if len(block.rows) > 1] or blocks[:1]
    blocks[-1].footer = numbers
    blocks[0].moving_ai = any(MOVING_AI.match(line.text) for line in lines[:5])
    return blocks


def choose_block(blocks: list[Block], choices: Choices) -> int:
    """Which maze to read, counting from 1."""
    count = len(blocks)
    if choices.maze is None and (count == 1 or (choices.start and choices.finish)):
        return 1
    if choices.maze is not None and 1 <= choices.maze <= count:
        return choices.maze
    options = [
        Option(f"Maze {number}, from line {block.rows[0].number}", {"maze": number})
        for number, block in enumerate(blocks[:OPTIONS_SHOWN], 1)
    ]
    holds = f"{count} mazes" if count > 1 else "only one maze"
    raise MazeError(f"This text holds {holds}. Which one do you want?", options=options)


def _refuse_wall_codes(lines: list[Line]) -> None:
    coded = [line for line in lines[:12] if HEX_ROW.fullmatch(line.text.strip())]
    symbols = set("".join(line.text[:64] for line in coded).upper())
    if len(coded) >= 3 and len(symbols) >= 10 and {"C", "D"} & symbols:
        raise MazeError(
            "These look like hexadecimal wall codes, which each course defines differently. "
            "Draw the maze with a symbol for each wall.",
            coded[0].number,
        )


def _without_rules(run: list[Line]) -> list[Line]:
    """Drops lines such as ------ that frame a grid or underline its title."""
    if len(run) == 1:
        text = run[0].text.strip()
        return [] if len(set(text)) == 1 and text[0] in "=~" else run
    width = Block(run).width

    def is_rule(line: Line, body: list[Line]) -> bool:
        text = line.text.strip()
        if text[0] not in "-=_*~" or without(text, text[0]):
            return False
        misfit = abs(len(line.text.rstrip()) - width)
        if Block(body).has(text[0]):
            return misfit > width / 2
        return misfit > 1 or (len(body) > 2 and is_solid(body[0].text) and is_solid(body[-1].text))

    inner = run[1:-1] or run
    return run[is_rule(run[0], inner) : len(run) - is_rule(run[-1], inner)]


def _sided(rows: list[Line]) -> bool:
    """Whether the rows have a wall down their left side."""
    firsts = [row.text.strip()[:1] for row in rows[-8:]]
    wall = "+|o│├" if {"|", "│"} & set(firsts) else firsts[0]
    return sum(first in wall for first in firsts) >= 0.7 * len(firsts)


def _continues(before: Block, after: Block) -> bool:
    """Whether blank lines fall inside one grid rather than between two."""
    near = Block(before.rows[-8:])
    if len(before.rows) > 1 and len(after.rows) > 1:
        if before.has("S") and after.has("S"):
            return False
        if before.has("S") and not before.has("FEG") and after.has("FEG"):
            return True
        seam = is_solid(before.rows[-1].text) and is_solid(after.rows[0].text)
        return not seam and abs(near.width - after.width) <= 1 and _sided(near.rows + after.rows)
    closed = len(before.rows) > 2 and is_solid(before.rows[-1].text) and before.has("FE")
    if closed and before.rows[-1].number - before.rows[-2].number == 1:
        return False
    if len(before.rows) == 1 and len(after.rows) > 2 and is_solid(after.rows[0].text):
        return False
    return not near.has("#") or not after.has("#") or abs(near.width - after.width) < near.width / 2


def _floor_rows(before: Block, gap: list[Line], after: list[Line]) -> list[Line]:
    """In a maze with no border, an empty line is a row of floor."""
    near = before.rows[-2:] + after[:2]
    if any(separator in gap[0].text for separator in "\t,;"):
        return [] if _sided(near) else gap
    double_spaced = len(after) == 1 and len(near) > 2 and near[1].number - near[0].number > 1
    if len(before.rows) == len(after) == 1:
        double_spaced = is_solid(near[0].text) and len(near[0].text.strip()) > 2
    has_other_floor = Block(near).has("._-0")
    return [] if double_spaced or has_other_floor or (_sided(near) and len(near) > 2) else gap
