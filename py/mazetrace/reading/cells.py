"""Stage 3: splits the rows into cells, one symbol each."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ..errors import MazeError
from ..maze import Position, check_size
from .lines import Line, without
from .thin import thin_tiles

SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons"}
COMMON = "# .01"
ROW_NUMBER = re.compile(r"\s*(\d+)[ :\t,;]")


@dataclass
class Grid:
    rows: list[str]
    lines: list[Line]  # where each row came from
    layout: str = ""
    thin: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @cached_property
    def flat(self) -> str:
        return "".join(self.rows)

    @cached_property
    def counts(self) -> Counter[str]:
        counts = Counter(without(self.flat, COMMON))
        counts.update({each: self.flat.count(each) for each in COMMON[1:] if each in self.flat})
        return counts + Counter({COMMON[0]: len(self.flat) - counts.total()})

    @cached_property
    def ring(self) -> list[Position]:
        """The border cells, clockwise from the top left."""
        bottom, right = len(self.rows) - 1, len(self.rows[0]) - 1
        ring = [(0, col) for col in range(right)] + [(row, right) for row in range(bottom)]
        ring += [(bottom, col) for col in range(right, 0, -1)]
        return list(dict.fromkeys(ring + [(row, 0) for row in range(bottom, -1, -1)]))

    @cached_property
    def border(self) -> Counter[str]:
        return Counter(self.rows[row][col] for row, col in self.ring)

    def border_share(self, symbols: set[str]) -> float:
        return sum(self.border[symbol] for symbol in symbols) / len(self.ring)

    def find(self, symbols: set[str]) -> list[Position]:
        places = []
        for symbol in symbols:
            at = -1
            while (at := self.flat.find(symbol, at + 1)) >= 0:
                places.append(divmod(at, len(self.rows[0])))
        return sorted(places)

    def place(self, position: Position) -> tuple[int, int]:
        """The line and column of the text that a cell came from."""
        row, col = position
        symbol, line = self.rows[row][col], self.lines[row]
        earlier = line.text.split(symbol)[: self.rows[row].count(symbol, 0, col) + 1]
        return line.number, len(symbol.join(earlier)) + 1


def split_cells(rows: list[Line], source: list[Line], plain: bool) -> Grid:
    texts = [row.text for row in rows]
    lines = [source[row.number - 1] for row in rows]
    if plain:
        return _grid(_dedent(texts), lines)
    texts = _without_row_numbers(texts)
    for separator, name in SEPARATORS.items():
        if cells := _separated(texts, lines, separator):
            as_typed = any(separator in line.text.strip() for line in lines)
            layout = f"cells separated by {name}" if as_typed else "written as code"
            return _grid(_dedent(cells), lines, layout)
    texts = _dedent(texts)
    for text, line in zip(texts, lines, strict=True):
        if "\t" in text:
            column = len(line.text) - len(line.text.lstrip()) + line.text.lstrip().find("\t") + 1
            raise MazeError("A tab could be any number of cells. Use spaces.", line.number, column)
    if tiles := thin_tiles(texts, lines[0].number):
        return _grid(tiles, lines, "thin walls", thin=True)
    if cells := _spaced(texts):
        return _grid(cells, lines, "cells separated by spaces")
    if cells := _two_wide(texts):
        return _grid(cells, lines, "cells two symbols wide")
    return _grid(texts, lines)


def _grid(rows: list[str], lines: list[Line], layout: str = "", thin: bool = False) -> Grid:
    width = max(map(len, rows))
    check_size(len(rows), width)
    if not width:
        raise MazeError("There is no maze here, only empty cells.")
    return Grid([row.ljust(width) for row in rows], lines, layout, thin)


def _dedent(texts: list[str]) -> list[str]:
    trimmed = [text.rstrip() for text in texts]
    trimmed = [
        text[: -len(text.lstrip())].expandtabs() + text.lstrip() if "\t" in text else text
        for text in trimmed
    ]
    indent = min((len(text) - len(text.lstrip()) for text in trimmed if text), default=0)
    return [text[indent:] for text in trimmed]


def _without_row_numbers(texts: list[str]) -> list[str]:
    matches = [ROW_NUMBER.match(text[:12]) for text in texts]
    numbers = [int(match[1]) for match in matches if match]
    if len(texts) < 4 or numbers not in ([*range(len(texts))], [*range(1, len(texts) + 1)]):
        return texts
    return [text[match.end() :] for text, match in zip(texts, matches, strict=True) if match]


def _separated(texts: list[str], lines: list[Line], separator: str) -> list[str]:
    if sum(separator in text.strip() for text in texts) * 3 < len(texts):
        return []
    rows = []
    for text, line in zip(texts, lines, strict=True):
        cells = [
            cell.strip(' "').removesuffix(".0").removesuffix("E+00") or " "
            for cell in text.split(separator)
        ]
        rows.append("".join(cells))
        if len(rows[-1]) > len(cells):
            if separator == "\t" and "##" in text:
                return []
            long = next(cell for cell in cells if len(cell) > 1)
            message = f"The cell “{long[:20]}” holds more than one symbol."
            raise MazeError(message, line.number, line.text.find(long) + 1)
    return rows


def _spaced(texts: list[str]) -> list[str]:
    if len(texts) < 2 or any(re.search(r"\S\S", text) for text in texts):
        return []
    packed = [text.replace(" ", "") for text in texts]
    has_floor_symbol = len(set(without("".join(packed), "SFEsfe"))) > 1 or "0" in packed[0]
    if has_floor_symbol and len(set(map(len, packed))) == 1:
        return packed
    aligned = not any(text[1::2].strip() for text in texts)
    has_walls = any(re.search(r"(\S) \1 \1", text) for text in texts)
    return [text[::2] for text in texts] if aligned and (has_walls or has_floor_symbol) else []


def _two_wide(texts: list[str]) -> list[str]:
    wall = texts[0].strip()[:1].replace("[", "█")
    # A small maze in the handouts' format can have only doubled walls by chance.
    if len(texts) < (5 if wall == "#" else 3) or wall.isdigit() or len(texts[0]) < 6:
        return []
    rows = []
    for text in texts:
        text = text.replace("[]", "██") + " " * (len(text) % 2)
        left, right = text[::2], text[1::2]
        if left != right:
            odd = [a + b for a, b in zip(left, right, strict=True) if a != b]
            if any(wall in pair or not set(pair) & set(" .") for pair in odd):
                return []
            left = "".join(
                b if a in " ." and b != " " else a for a, b in zip(left, right, strict=True)
            )
        rows.append(left)
    inner_walls = any(wall in row[1:-1] for row in rows[1:-1])
    return rows if inner_walls or wall != "#" else []
