"""This module holds a rectangle of symbols, one for each cell, before any has a role."""

from collections import Counter
from collections.abc import Set
from functools import cached_property

from mazetrace.mazes.maze import Position

from .lines import Line, without

COMMON = "# .01"


class SymbolGrid:
    """This is a maze's rows of symbols. Short rows are padded with spaces."""

    def __init__(self, rows: list[str], lines: list[Line], thin: bool = False) -> None:
        self.size = len(rows), max(map(len, rows), default=0)  # rows and columns
        self.rows = [row.ljust(self.size[1]) for row in rows]
        self.flat = "".join(self.rows)
        self.lines = lines  # where each row came from
        self.thin = thin

    @cached_property
    def counts(self) -> Counter[str]:
        """Counts how often each symbol occurs in the whole grid."""
        counts = Counter(without(self.flat, COMMON))
        counts.update({each: self.flat.count(each) for each in COMMON[1:] if each in self.flat})
        return counts + Counter({COMMON[0]: len(self.flat) - counts.total()})

    @cached_property
    def ring(self) -> list[Position]:
        """Lists the row and the column of each cell of the border, clockwise from the top left."""
        bottom, right = self.size[0] - 1, self.size[1] - 1
        ring = [(0, col) for col in range(right)] + [(row, right) for row in range(bottom)]
        ring += [(bottom, col) for col in range(right, 0, -1)]
        return list(dict.fromkeys(ring + [(row, 0) for row in range(bottom, -1, -1)]))

    @cached_property
    def border(self) -> Counter[str]:
        """Counts how often each symbol occurs on the grid's border."""
        return Counter(self.rows[row][col] for row, col in self.ring)

    @cached_property
    def has_blank_floor(self) -> bool:
        """Says whether any row has a space in it, other than at its right-hand end."""
        return any(" " in row.rstrip() for row in self.rows)

    def border_share(self, symbols: Set[str]) -> float:
        """Returns the fraction of the border that has those symbols."""
        return sum(self.border[symbol] for symbol in symbols) / len(self.ring)

    def inner_share(self, symbol: str) -> float:
        """Returns the fraction of the cells inside the border that have that symbol."""
        inside = len(self.flat) - len(self.ring)
        return (self.counts[symbol] - self.border[symbol]) / max(inside, 1)

    def find(self, symbols: Set[str]) -> list[Position]:
        """Lists the position of every cell that holds one of those symbols, in reading order."""
        places = []
        for symbol in symbols:
            at = -1
            while (at := self.flat.find(symbol, at + 1)) >= 0:
                places.append(divmod(at, self.size[1]))
        return sorted(places)

    def place(self, position: Position) -> tuple[int, int]:
        """Returns the line and the column of the text that a cell came from. Both count from 1."""
        row, col = position
        symbol, line = self.rows[row][col], self.lines[row]
        earlier = line.source.split(symbol)[: self.rows[row].count(symbol, 0, col) + 1]
        return line.number, len(symbol.join(earlier)) + 1
