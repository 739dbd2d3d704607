"""Finds each maze in the text, with the lines that belong to it."""

import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from mazetrace.mazes.errors import MazeError, Option

from .choices import Choices
from .kinds import Sorted, is_solid, sort_picture
from .legend import legend
from .lines import Line, filled, without
from .statements import Ends
from .tables import SEPARATORS, sort_table

HEX_ROW = re.compile(r"[0-9A-Fa-f]{4,}")
# What is left of the code round a picture, when only a piece of it is copied.
SCRAPS = re.compile(
    r"""^\s*([\]});]+,?|[\[{(]+|/\*+|\*/)\s*$|^.*= *("{3}|'{3})\\?|("{3}|'{3})\)?;?$"""
)
CODE = "written as code"
OPTIONS_SHOWN = 12


@dataclass
class Block:
    rows: list[Line]  # with the blank lines among and around them
    layout: str  # what set the cells apart, or nothing in a picture
    numbers: list[Line] = field(default_factory=list)
    words: list[Line] = field(default_factory=list)
    separator: str = ""
    legend: dict[str, str] = field(default_factory=dict)  # the symbol that is stated for a role
    # The rest are of a literal in a program.
    name: str = ""
    is_quoted: bool = False  # row by row
    is_likely: bool = True  # to be a maze, and not some other table
    stated: Ends | None = None
    comments: str = ""
    left_out: int = 0  # the line of a row that is computed

    @property
    def is_moving_ai(self) -> bool:
        return any(line.text.strip() == "type octile" for line in self.words)


def drawn_blocks(lines: list[Line], choices: Choices) -> list[Block]:
    """Structure wins over looks: a picture is what is left when nothing delimits the cells."""
    if not (choices.plain or choices.form):
        for separator, name in SEPARATORS.items():
            if blocks := _group(sort_table(lines, separator), f"cells separated by {name}"):
                return [replace(block, separator=separator) for block in blocks]
    return _group(sort_picture([_without_scraps(line) for line in lines]), "")


def choose_block(blocks: list[Block], choices: Choices) -> int:
    """Which maze to read, counting from 1."""
    count = len(blocks)
    if choices.maze is not None and 1 <= choices.maze <= count:
        return choices.maze
    every = list(enumerate(blocks, 1))
    likely = [(number, block) for number, block in every if block.is_likely] or every
    if choices.maze is None and (len(likely) == 1 or (choices.start and choices.finish)):
        return likely[0][0]
    options = [Option(_label(*each), {"maze": each[0]}) for each in likely[:OPTIONS_SHOWN]]
    holds = f"{len(likely)} mazes" if len(likely) > 1 else "only one maze"
    raise MazeError(f"This text holds {holds}. Which one do you want?", options=options)


def _label(number: int, block: Block) -> str:
    return f"{block.name or f'Maze {number}'}, from line {filled(block.rows)[0].number}"


def _without_scraps(line: Line) -> Line:
    has_scraps = any(mark in line.text for mark in "[]{}()/\"'")
    return line.saying(SCRAPS.sub("", line.text)) if has_scraps else line


def _group(lines: Sorted, layout: str) -> list[Block]:
    blocks: list[Block] = []
    coming = Block([], layout)  # what has been passed since the last row
    touching = False  # whether that is nothing but blank lines
    for kind, pairs in groupby(lines, lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if kind == "row" and not layout:
            run = _without_rules(run)
        if kind == "blank":
            coming.rows = run
        elif kind == "row" and run:
            if touching and not _are_two_mazes(blocks[-1].rows, coming.rows, run):
                blocks[-1].rows += coming.rows + run
            else:
                blocks.append(Block(coming.rows + run, layout, coming.numbers, coming.words))
            coming, touching = Block([], layout), True
        else:
            if touching:
                blocks[-1].rows += coming.rows
            (coming.numbers if kind == "numbers" else coming.words).extend(run)
            coming.rows, touching = [], False
    if touching:
        blocks[-1].rows += coming.rows
    blocks = _tall_enough(blocks)
    if blocks:
        blocks[-1].words += coming.words
        is_two_points = len(re.findall(r"\d+", " ".join(n.text for n in coming.numbers))) == 4
        blocks[-1].numbers += coming.numbers if is_two_points else []
    for block in blocks:
        if block.words:
            block.legend = legend("\n".join(line.text[:200] for line in block.words[:50]), {})
    return blocks


def _tall_enough(blocks: list[Block]) -> list[Block]:
    blocks = [block for block in blocks if filled(block.rows)]
    return [block for block in blocks if len(filled(block.rows)) > 1] or blocks[:1]


def refuse_wall_codes(lines: list[Line]) -> None:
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
    body = run[1:-1] or run

    def is_rule(line: Line) -> bool:
        text = line.text.strip()
        if text[0] not in "-=_*~" or without(text, text[0]):
            return False
        if len(run) == 1:
            return text[0] in "=~"
        misfit = min(abs(len(line.text) - len(row.text)) for row in run if row is not line)
        if any(text[0] in row.text for row in body if row is not line):
            return misfit > len(body[0].text) / 2
        return misfit > 1 or (_is_closed(body) and not _has(body[:1], "._0S"))

    return run[is_rule(run[0]) : len(run) - is_rule(run[-1])]


def _has(rows: list[Line], symbols: str) -> bool:
    return any(symbol in row.text for row in rows for symbol in symbols)


def _is_sided(rows: list[Line]) -> bool:
    """Whether the rows have a wall down their left side."""
    firsts = [row.text.strip()[:1] for row in rows[-8:]]
    wall = "+|o│├" if {"|", "│"} & set(firsts) else firsts[0]
    return sum(first in wall for first in firsts) >= 0.7 * len(firsts)


def _is_closed(rows: list[Line]) -> bool:
    return len(rows) > 2 and is_solid(rows[0].text) and is_solid(rows[-1].text) and _is_sided(rows)


def _is_double_spaced(rows: list[Line]) -> bool:
    return rows[-1].number - rows[-2].number > 1


def _awaits_finish(rows: list[Line]) -> bool:
    return _has(rows, "S") and not _has(rows, "FEG")


def _differ_in_width(before: list[Line], after: list[Line]) -> bool:
    first, second = ({len(row.text) for row in rows} for rows in (before, after))
    return len(first) == len(second) == 1 and abs(min(first) - min(second)) > 1


def _are_two_mazes(above: list[Line], gap: list[Line], after: list[Line]) -> bool:
    """Whether blank lines fall between two mazes, rather than inside one."""
    if _has(after, "S") and _has(above, "S"):
        return True
    before = filled(above[:4] + above[4:][-16:])  # the top and the bottom tell enough
    near = before[-2:] + after[:2]
    has_floor_symbol = sum(row.text.count(each) for row in near for each in "._0⬜") > 1
    is_floor_row = len(gap[0].text) >= max(len(row.text.strip()) for row in near)
    if is_floor_row and not has_floor_symbol and not (_is_closed(before) and _is_closed(after)):
        return False
    if len(near) > 2 and _differ_in_width(before, after):
        return True
    if 1 in (len(before), len(after)):
        return _is_closed(after) or (_is_closed(before) and not _is_double_spaced(before))
    if _awaits_finish(above) and _has(after, "FEG"):
        return False
    seam = is_solid(before[-1].text) and is_solid(after[0].text)
    return seam or (has_floor_symbol and not _is_sided(before + after))
