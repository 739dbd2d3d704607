"""Parses a program, or a piece of one, for the literals that are made of rows."""

import re
from bisect import bisect
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import NamedTuple

from .lines import Line
from .tables import symbol_of
from .tokens import CELL, Token, string_rows, tokens_of

MOST_TOKENS = 300_000  # more than any program with a maze in it has
CELLS = re.compile(CELL)
CALLED = re.compile(r"(\w+)[ >]*$")
LIST_MAKERS = "asList", "of"  # Java's
NAME = re.compile(r"[A-Za-z_]+")


class LiteralRow(NamedTuple):
    """This is a string or a flat list in code, which may be one row of a maze."""

    line: Line  # its text is a string's contents
    cells: list[str]  # empty for a string
    start: int  # an index into the code, as `end` is
    end: int


class Literal(NamedTuple):
    """This is a list of rows, or one string of several lines, which may be a maze."""

    rows: list[LiteralRow]
    is_one_string: bool = False
    left_out: int = 0  # the line of an item of the same list that is not a row


@dataclass
class Item:
    """This is what stands between two commas, semicolons or line ends."""

    start: int
    rows: list[LiteralRow] = field(default_factory=list)
    lead: str = ""  # the names before its row, as in maze.append(row)
    is_empty: bool = True


class Brackets(NamedTuple):
    """This is a bracket that is still open, with the items seen in it so far."""

    opening: str
    items: list[Item]


def find_literals(code: str, lines: list[Line]) -> list[Literal]:
    """Finds the lists and strings in code that could be a maze. Brackets need not be balanced.

    `code` is the text of `lines`, without its comments. Code of MOST_TOKENS tokens or more gives
    [].
    """
    tokens = list(islice(tokens_of(code), MOST_TOKENS))
    if len(tokens) == MOST_TOKENS:
        return []
    parser = Parser(code, lines)
    for token in tokens:
        parser.take(token)
    while parser.stack:
        parser.close()
    return sorted(parser.found, key=lambda literal: literal.rows[0].start)


class Parser:
    """This takes a program's tokens one by one, and gathers its literals in `found`."""

    def __init__(self, code: str, lines: list[Line]) -> None:
        self.code, self.lines = code, lines
        self.line_ends = list(accumulate(len(line.text) + 1 for line in lines))
        self.stack = [Brackets("", [Item(0)])]
        self.found: list[Literal] = []

    @property
    def item(self) -> Item:
        """Returns the item of code being read, which is the last in the innermost open brackets."""
        return self.stack[-1].items[-1]

    def take(self, token: Token) -> None:
        """Reads the next token of code, which may be a bracket, a separator or a maze's row."""
        if token.kind == "separator":
            self._end_item(token)
            self.stack[-1].items.append(Item(token.end))
        elif token.kind == "opening":
            self.stack.append(Brackets(token.text, [Item(token.end)]))
        elif token.kind == "string":
            self._take_string(token)
        elif token.kind == "cells":
            self._add_rows(self._row_of_cells(token))
        elif len(self.stack) > 1:
            self._end_item(token)
            self.close()
        else:
            self.stack[-1].items.extend([Item(token.end, is_empty=False), Item(token.end)])

    def close(self) -> None:
        """Closes the innermost brackets, and adds any lists of maze rows in them to `found`.

        Brackets round one row only wrap it, as in list("#S#"), so that row goes to the outer item.
        """
        opening, items = self.stack.pop()
        with_rows = [item for item in items if item.rows]
        if self.stack and len(with_rows) == 1:
            self._add_rows(with_rows[0].rows)
            return
        others = [item for item in items if not (item.rows or item.is_empty)]
        is_list = opening in ("[", "{") and not any(item.lead.endswith("=") for item in with_rows)
        left_out = self._line(others[0].start).number if others and is_list else 0
        self.found += [Literal(self._by_line(rows), False, left_out) for rows in _runs(items)]

    def _end_item(self, separator: Token) -> None:
        """Notes whether the item of code that ends at this token, such as a comma, is empty."""
        self.item.is_empty = not self.code[self.item.start : separator.start].strip(" \t+\\")

    def _add_rows(self, rows: list[LiteralRow]) -> None:
        """Adds maze rows to the item of code being read, and notes any names before its first.

        Those are such as `maze` and `append` in maze.append(row).
        """
        if rows and not self.item.rows:
            before = self.code[max(self.item.start, rows[0].start - 200) : rows[0].start]
            self.item.lead = " ".join(NAME.findall(before)) + "=" * ("=" in before)
        self.item.rows += rows

    def _take_string(self, token: Token) -> None:
        """Keeps a string in the code as a possible maze if it has several lines, or else as a row.

        A string of fewer than two characters is ignored.
        """
        rows = [
            LiteralRow(self._line(token.start, down).saying(text), [], token.start, token.end)
            for down, text in string_rows(token.text)
        ]
        if sum(bool(row.line.text.strip()) for row in rows) > 1:
            self.found.append(Literal(rows, is_one_string=True))
        else:
            self._add_rows([row for row in rows if len(row.line.text) > 1])

    def _row_of_cells(self, token: Token) -> list[LiteralRow]:
        """Returns a flat list such as {1, 0, 1} as one row, or [] if it is a call's arguments."""
        called = token.text[0] == "(" and CALLED.search(self.code, token.start - 40, token.start)
        if called and called[1] not in LIST_MAKERS:
            return []
        return [LiteralRow(self._line(token.start), cells_in(token.text), token.start, token.end)]

    def _by_line(self, rows: list[LiteralRow]) -> list[LiteralRow]:
        """Splits a maze written as one flat list into a row for each line of code that it spans.

        Those lines must have equally many cells. Any other rows are returned as they are.
        """
        if len(rows) > 1 or not rows[0].cells:
            return rows
        *_, start, end = rows[0]
        lines = enumerate(map(cells_in, self.code[start:end].split("\n")))
        laid_out = [
            LiteralRow(self._line(start, down), cells, start, end) for down, cells in lines if cells
        ]
        return laid_out if len({len(row.cells) for row in laid_out}) == 1 else rows

    def _line(self, at: int, down: int = 0) -> Line:
        """Returns the line that holds index `at` of the code, or the one `down` lines below it."""
        return self.lines[min(bisect(self.line_ends, at) + down, len(self.lines) - 1)]


def cells_in(text: str) -> list[str]:
    """Lists the symbol of each cell in a flat list: "{1, 0, 'S'}" gives 1, 0 and S."""
    written = CELLS.findall(text)
    symbols = {cell: symbol_of(cell) for cell in set(written)}
    return [symbols[cell] for cell in written]


def _runs(items: list[Item]) -> list[list[LiteralRow]]:
    """Groups the maze rows of neighbouring items of code into lists, each a possible maze.

    A group's rows are all strings or all lists, and have the same names before them, as in
    maze.append(row). An item that holds something other than a row ends a group.
    """
    runs: list[list[LiteralRow]] = []
    before = Item(0)
    for item in items:
        if not item.rows:
            before = before if item.is_empty else item
            continue
        is_alike = before.rows and bool(before.rows[0].cells) == bool(item.rows[0].cells)
        if is_alike and before.lead.endswith(item.lead):
            runs[-1] += item.rows
        else:
            runs.append(list(item.rows))
        before = item
    return runs
