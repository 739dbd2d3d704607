"""Finds the mazes among the literals of a program."""

import re
from collections import Counter
from dataclasses import replace

from mazetrace.mazes.errors import MazeError

from .blocks import CODE, Block, drawn_blocks
from .choices import Choices
from .kinds import kind_alone
from .legend import legend
from .lines import Line, filled
from .literals import Literal, find_literals
from .statements import assignments, constants, ends_in_call, ends_in_code
from .tables import MINUS_ONE, joined, mostly_single, symbol_of
from .tokens import STRING, split_comments

NEARBY = 20_000  # characters of code on each side of a literal that are searched for statements
MOST_LITERALS = 100
ONLY_NUMBERS = re.compile(r"(?:[^=]*=)?[\s\d,;\[\]{}()]*")
LONE_PAIR = re.compile(r"\s*[\[(]? *\d{1,4}[ ,]+\d{1,4} *[\])]?,?\s*")
GIVEN_TO = re.compile(r"(\w+) *(?:\[[^\]\n]*\] *)*(?::[^=\n]+)?=[^=;]*$")
STATEMENT = re.compile(r"^\s*(?:def |class |import |return\b|#include\b)|\w ?\(.*\)(?:;|:| *\{) *$")
NO_PICTURE = re.compile(r"[(){};=]|^\s*(import|from|#include)\b")


def blocks_in_program(lines: list[Line], choices: Choices) -> list[Block]:
    """Finds the mazes in a text that is code or JSON. It finds none in any other text.

    It raises MazeError for a program that has no maze in it.
    """
    pairs = _pairs_beside_the_rows(lines)
    lines = [line.saying("") if line in pairs else line for line in lines]
    source = "\n".join(line.text for line in lines)
    blocks = _literal_blocks(source, lines, choices)
    for block in blocks:
        block.pairs_left_out = pairs
    if any(block.is_likely for block in blocks):
        return blocks
    if _is_program(lines):
        return [block for block in blocks if block.layout] or _pictures_in(lines, choices)
    is_mostly_literal = sum(len(block.rows) for block in blocks) * 2 >= len(filled(lines))
    return blocks if is_mostly_literal else []


def _pairs_beside_the_rows(lines: list[Line]) -> list[Line]:
    """Finds lines such as [8, 5] above or below wider rows, where no code says what they are."""
    lines = filled(lines)
    pairs = [line for line in lines[:2] + lines[2:][-2:] if LONE_PAIR.fullmatch(line.text)]
    others = [line for line in lines if line not in pairs]
    if not pairs or _is_program(lines) or any(LONE_PAIR.fullmatch(line.text) for line in others):
        return []
    return pairs


def _literal_blocks(source: str, lines: list[Line], choices: Choices) -> list[Block]:
    """Returns a block of rows for each list or string in a program that could be a maze.

    `source` is the program's text, which is `lines` joined. Literals of one row are used only if
    there are no taller ones. Lists of cells are skipped if the user's settings, `choices`, say how
    wide a cell is.
    """
    code, comments = split_comments(source)
    literals = [each for each in find_literals(code, lines) if _could_be_a_maze(each, code)]
    if choices.plain or choices.form:
        literals = [each for each in literals if not each.rows[0].cells]
    tall = [each for each in literals if len(each.rows) > 1]
    return [
        block
        for literal in (tall or literals)[:MOST_LITERALS]
        for block in _blocks_of_literal(literal, code, comments, choices)
    ]


def _pictures_in(lines: list[Line], choices: Choices) -> list[Block]:
    """Finds the mazes drawn among a program's lines, as in comments, or raises MazeError."""
    drawn = [line.saying("") if NO_PICTURE.search(line.text) else line for line in lines]
    blocks = drawn_blocks(drawn, choices._replace(plain=True))
    found = [each for each in blocks if _is_picture(each.rows)]
    if found:
        return found
    raise MazeError(
        "This is a program, but no maze is written in it. Paste the file that it opens."
    )


def _is_picture(rows: list[Line]) -> bool:
    """Says whether rows look like a drawn maze, on nearby lines, and not scattered bits of code."""
    drawn = filled(rows)
    is_together = len(drawn) > 2 and drawn[-1].number - drawn[0].number < 2 * len(drawn)
    return is_together and _is_grid(drawn)


def _is_program(lines: list[Line]) -> bool:
    """Says whether at least two of the first 500 lines look like statements of code."""
    return sum(bool(STATEMENT.search(line.text[:200])) for line in lines[:500]) > 1


def _is_grid(rows: list[Line]) -> bool:
    """Says whether rows look like a maze: roughly a rectangle, made of a few symbols.

    They do not if each row is only one symbol repeated, as in an array that is yet to be filled.
    """
    texts = [row.text for row in rows[:99]]
    width, alike = Counter(map(len, texts)).most_common(1)[0]
    is_ruled = all(len({*text}) == 1 for text in texts)
    is_of_few = len({*"".join(texts)}) <= max(4, len("".join(texts)) / 3)
    is_even = alike * 2 > len(texts) or len(texts) > 4
    return len(texts) > 1 and width > 2 and is_even and is_of_few and not is_ruled


def _could_be_a_maze(literal: Literal, code: str) -> bool:
    """Says whether a list or a string in code could be a maze.

    It could not if it seems to be prose, a list of directions or a list of coordinates.
    """
    rows = literal.rows
    if literal.is_one_string:
        return True
    if not rows[0].cells:
        return sum(kind_alone(row.line.text.strip()) == "words" for row in rows) * 2 < len(rows)
    width = max(len(row.cells) for row in rows)
    if min(len(rows), width) <= 3:
        cells = Counter(cell for row in rows for cell in row.cells)
        if cells[MINUS_ONE] == cells["1"] > 0:
            return False  # directions
    is_coordinates = width == 2 and not ONLY_NUMBERS.fullmatch(code)
    return len(rows) > 1 and not is_coordinates


def _blocks_of_literal(literal: Literal, code: str, comments: str, choices: Choices) -> list[Block]:
    """Returns the mazes in one list or string of a program, with what the nearby code adds.

    That is the variable's name, the start and the finish, and what the symbols mean.
    """
    start, end = literal.rows[0].start, literal.rows[-1].end
    above, below = map(_without_strings, (code[:start][-NEARBY:], code[end : end + NEARBY]))
    assigned = assignments(above, below)
    known = constants(assigned)
    given_to = GIVEN_TO.search(above[-200:])
    name = given_to[1] if given_to else ""
    blocks = []
    for block in _as_written(literal, known, choices):
        rows = filled(block.rows)
        ends = ends_in_code(
            above + below, assigned, (len(block.rows if block.layout else rows), len(rows[0].text))
        )
        if name and not ends.points:
            ends = ends_in_call(below, name)
        block = replace(block, name=name, stated=ends, comments=comments[:NEARBY])
        block.legend = block.legend | legend(block.comments, known)
        block.is_likely = _is_grid(rows if literal.is_one_string else block.rows)
        block.left_out = literal.left_out
        blocks.append(block)
    return blocks


def _as_written(literal: Literal, known: dict[str, str], choices: Choices) -> list[Block]:
    """Returns the mazes, as blocks of rows, that a list or a string in code holds, or [].

    `known` has the code's constants by name, and a cell such as WALL becomes that constant's
    symbol. A string of several lines is searched as any drawn text is, with the user's settings,
    `choices`.
    """
    lines = [row.line for row in literal.rows]
    if literal.is_one_string:
        try:
            return drawn_blocks(lines, choices)
        except MazeError:
            return []  # prose with commas in it
    if not literal.rows[0].cells:
        return [Block(lines, "", is_quoted=True)] if filled(lines) else []
    named = {
        name: symbol_of(value) for name, value in known.items() if len(name) > 1 or name.isupper()
    }
    rows = [row.cells for row in literal.rows]
    if any(named.keys() & cells for cells in rows):
        rows = [[named.get(cell, cell) for cell in cells] for cells in rows]
    if sum(map(mostly_single, rows)) * 2 <= len(rows):
        return []
    lines = list(map(joined, lines, rows))
    return [Block(lines, CODE)] if filled(lines) else []


def _without_strings(code: str) -> str:
    """Returns the code with each string emptied to "".

    A string of one character is kept, and a dict key such as "start": only loses its quotes.
    """

    def emptied(string: re.Match[str]) -> str:
        """Returns what takes the place of one string: "", or a dict key's name, or itself."""
        inside, after = string[0][1:-1], code[string.end() : string.end() + 2]
        if inside.isidentifier() and after.lstrip().startswith(":"):
            return inside
        return string[0] if len(inside) == 1 else '""'

    return re.sub(STRING, emptied, code, flags=re.S)
