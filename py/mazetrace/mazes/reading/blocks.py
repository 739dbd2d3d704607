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
    """This is the part of a text that holds one maze: its rows, and what is written beside them."""

    rows: list[Line]  # with the blank lines among and around them
    layout: str  # what set the cells apart, or nothing in a picture
    numbers: list[Line] = field(default_factory=list)  # nearby lines of numbers, such as a size
    words: list[Line] = field(default_factory=list)  # nearby lines of words, such as a title
    separator: str = ""
    legend: dict[str, str] = field(default_factory=dict)  # the symbol that is stated for a role
    # The rest are of a literal in a program.
    name: str = ""  # the variable that it is assigned to
    is_quoted: bool = False  # each row is a string of its own
    is_likely: bool = True  # it looks like a maze, and not like some other 2D array
    stated: Ends | None = None  # the start and the finish that the code gives
    comments: str = ""
    left_out: int = 0  # the line number of a row that is computed, and so was skipped, or 0
    pairs_left_out: list[Line] = field(default_factory=list)  # of numbers, beside a literal

    @property
    def is_moving_ai(self) -> bool:
        """Says whether this is a map in the Moving AI format, which has a line "type octile"."""
        return any(line.text.strip() == "type octile" for line in self.words)


def drawn_blocks(lines: list[Line], choices: Choices) -> list[Block]:
    """Finds the mazes in a text that is not code.

    It first tries cells with a separator between them, as in CSV, and then plain pictures. It tries
    only pictures if the user's settings, `choices`, say how wide a cell is.
    """
    if not (choices.plain or choices.form):
        for separator, name in SEPARATORS.items():
            blocks = _group_into_blocks(sort_table(lines, separator), f"cells separated by {name}")
            if blocks:
                return [replace(block, separator=separator) for block in blocks]
    return _group_into_blocks(sort_picture([_without_scraps(line) for line in lines]), "")


def choose_block(blocks: list[Block], choices: Choices) -> int:
    """Returns which of the text's mazes to read, counting from 1.

    That is the one that the user's settings, `choices`, name. If they name none, it is the only
    likely maze, or the first likely one if both ends are placed. Otherwise it raises MazeError to
    ask, as it does for a number that is out of range.
    """
    count = len(blocks)
    if choices.maze is not None and 1 <= choices.maze <= count:
        return choices.maze
    every = list(enumerate(blocks, 1))
    likely = [(number, block) for number, block in every if block.is_likely] or every
    if choices.maze is None and (len(likely) == 1 or (choices.start and choices.finish)):
        return likely[0][0]
    options = [Option(_option_label(*each), {"maze": each[0]}) for each in likely[:OPTIONS_SHOWN]]
    holds = f"{len(likely)} mazes" if len(likely) > 1 else "only one maze"
    raise MazeError(f"This text holds {holds}. Which one do you want?", options=options)


def _option_label(number: int, block: Block) -> str:
    """Names a maze for the user to choose, such as "Maze 2, from line 14".

    A maze in code goes by its variable's name.
    """
    return f"{block.name or f'Maze {number}'}, from line {filled(block.rows)[0].number}"


def _without_scraps(line: Line) -> Line:
    """Returns a line of a drawn maze without any brackets and quotes copied from its code."""
    has_scraps = any(mark in line.text for mark in "[]{}()/\"'")
    return line.saying(SCRAPS.sub("", line.text)) if has_scraps else line


def _group_into_blocks(lines: Sorted, layout: str) -> list[Block]:
    """Gathers lines into mazes, each with the lines of numbers and words that belong to it.

    Each line comes paired with its kind. `layout` is words for what parts the cells, such as "cells
    separated by tabs", or "" for a picture.
    """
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
    """Returns the candidate mazes that have at least two rows that are not blank.

    If there are none, it returns only the first that has one such row, if any has.
    """
    blocks = [block for block in blocks if filled(block.rows)]
    return [block for block in blocks if len(filled(block.rows)) > 1] or blocks[:1]


def refuse_wall_codes(lines: list[Line]) -> None:
    """Raises MazeError if the lines look like a maze with a hexadecimal digit for each cell.

    Such a digit encodes the cell's walls, in a way that differs from course to course.
    """
    coded = [line for line in lines[:12] if HEX_ROW.fullmatch(line.text.strip())]
    symbols = set("".join(line.text[:64] for line in coded).upper())
    if len(coded) >= 3 and len(symbols) >= 10 and {"C", "D"} & symbols:
        raise MazeError(
            "These look like hexadecimal wall codes, which each course defines differently. "
            "Draw the maze with a symbol for each wall.",
            coded[0].number,
        )


def _without_rules(run: list[Line]) -> list[Line]:
    """Returns a maze's lines without the first or last, if it only underlines, as ------ does."""
    body = run[1:-1] or run

    def is_rule(line: Line) -> bool:
        """Says whether a line only frames or underlines the maze, and is not one of its rows."""
        text = line.text.strip()
        if text[0] not in "-=_*~" or without(text, text[0]):
            return False
        if len(run) == 1:
            return text[0] in "=~"
        misfit = min(abs(len(line.text) - len(row.text)) for row in run if row is not line)
        if any(text[0] in row.text for row in body if row is not line):
            return misfit > len(body[0].text) / 2
        return misfit > 1 or (_is_closed(body) and not _has_any(body[:1], "._0S"))

    return run[is_rule(run[0]) : len(run) - is_rule(run[-1])]


def _has_any(rows: list[Line], symbols: str) -> bool:
    """Says whether any of the symbols occurs in any of the rows."""
    return any(symbol in row.text for row in rows for symbol in symbols)


def _has_left_wall(rows: list[Line]) -> bool:
    """Says whether at least 70% of the last eight rows begin with the same kind of wall."""
    firsts = [row.text.strip()[:1] for row in rows[-8:]]
    wall = "+|o│├" if {"|", "│"} & set(firsts) else firsts[0]
    return sum(first in wall for first in firsts) >= 0.7 * len(firsts)


def _is_closed(rows: list[Line]) -> bool:
    """Says whether the rows have a wall at the top, the bottom and the left."""
    return (
        len(rows) > 2
        and is_solid(rows[0].text)
        and is_solid(rows[-1].text)
        and _has_left_wall(rows)
    )


def _is_double_spaced(rows: list[Line]) -> bool:
    """Says whether a maze's last two rows have another line of the text between them."""
    return rows[-1].number - rows[-2].number > 1


def _awaits_finish(rows: list[Line]) -> bool:
    """Says whether a maze's rows have an S for the start, but no F, E or G for a finish."""
    return _has_any(rows, "S") and not _has_any(rows, "FEG")


def _differ_in_width(before: list[Line], after: list[Line]) -> bool:
    """Says whether two groups of rows each have one width, and those differ by more than 1."""
    first, second = ({len(row.text) for row in rows} for rows in (before, after))
    return len(first) == len(second) == 1 and abs(min(first) - min(second)) > 1


def _are_two_mazes(above: list[Line], gap: list[Line], after: list[Line]) -> bool:
    """Says whether the blank lines `gap` part two mazes, and are not inside one.

    `above` and `after` are the rows on each side. It goes by their starts, widths and borders.
    """
    if _has_any(after, "S") and _has_any(above, "S"):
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
    if _awaits_finish(above) and _has_any(after, "FEG"):
        return False
    seam = is_solid(before[-1].text) and is_solid(after[0].text)
    return seam or (has_floor_symbol and not _has_left_wall(before + after))
