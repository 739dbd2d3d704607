"""This module reads walls that are drawn as lines. Each post, wall and room becomes a tile."""

import re
from math import gcd

from mazetrace.mazes.errors import MazeError, Option

from .grid import SymbolGrid
from .lines import Line, filled, indent_of, span

HORIZONTAL = "-─━═_=—"
VERTICAL = "|│┃║"
BOX = "".join(map(chr, range(0x2500, 0x2580)))
JOINTS = "".join(symbol for symbol in "+" + BOX if symbol not in HORIZONTAL + VERTICAL)
WALLS = f"[{HORIZONTAL}{VERTICAL}{JOINTS}](.*[{HORIZONTAL}{VERTICAL}{JOINTS}])?"
END_LETTERS = "SFEGsfeg"


def thin_grid(rows: list[Line]) -> SymbolGrid | None:
    """Returns a drawing of thin walls, such as +--+, as a grid with # for wall, or else None.

    It raises MazeError for the style whose corridors run between the lines of text.
    """
    full = filled(rows)
    if any("#" in row.text for row in full):
        return None
    drawn = _with_ends_inside(rows[span(rows)])
    indent = min(indent_of(row.text) for row in filled(drawn))
    for lines in drawn, filled(drawn):
        tiles = _lattice([line.text[indent:].rstrip() for line in lines])
        if tiles:
            return SymbolGrid(tiles, lines, thin=True)
    symbols = set().union(*(row.text for row in full))
    inside = set().union(*(row.text.strip()[1:-1] for row in full[1:-1]))
    if symbols & set(VERTICAL + "!") and inside & set(BOX + "_"):
        wall = "".join(sorted(symbols & set(BOX))) or "|_!"
        raise MazeError(
            "The corridors here run between the lines of text, and this style cannot be read. "
            "Give walls rows of their own, as in +--+.",
            full[0].number,
            options=[Option("Every line symbol is a wall", {"plain": True, "wall": wall})],
        )
    return None


def _with_ends_inside(rows: list[Line]) -> list[Line]:
    """Returns a thin-walled maze cut to its border, with an S or F outside moved into its gap.

    If anything else stands outside the border, the rows are returned as they are.
    """
    pattern = re.compile(WALLS)
    walls = [(at, it.span()) for at, row in enumerate(rows) if (it := pattern.search(row.text))]
    if not walls:
        return rows
    top, bottom = walls[0][0], walls[-1][0]
    left, right = min(ends[0] for _, ends in walls), max(ends[1] for _, ends in walls) - 1
    texts = [row.text.ljust(right + 1) for row in rows]
    inside = [text[left : right + 1] for text in texts]
    for at, text in enumerate(texts):
        begin, end = (left, right + 1) if top <= at <= bottom else (0, 0)
        for mark in re.finditer(r"\S", text[:begin].ljust(end) + text[end:]):
            row, col = min(max(at, top), bottom), min(max(mark.start(), left), right) - left
            if mark[0] not in END_LETTERS or inside[row][col] != " ":
                return rows
            inside[row] = inside[row][:col] + mark[0] + inside[row][col + 1 :]
    return [rows[at].saying(inside[at]) for at in range(top, bottom + 1)]


def _pitch(texts: list[str]) -> int:
    """Returns how many characters apart the posts are, as 3 for +--+--+, or 0 if they are uneven.

    It is also 0 if the lines are not a drawing of thin walls.
    """
    post_rows, room_rows, width = texts[::2], texts[1::2], max(map(len, texts))
    if len(texts) % 2 == 0 or set("".join(room_rows)) & set(JOINTS[1:] + HORIZONTAL):
        return 0
    if not set("".join(post_rows)) & set(HORIZONTAL + VERTICAL):
        return 0
    post = texts[0][:1] if texts[0][:1] in ("o", "O", ".", "*") else ""
    uprights = re.compile(f"[{VERTICAL}]")
    posts = re.compile(f"[{VERTICAL}{JOINTS}{post}]")
    pitch = gcd(
        *{match.start() for row in room_rows for match in uprights.finditer(row)},
        *{match.start() for row in post_rows for match in posts.finditer(row)},
    )
    if pitch < 2 or (width - 1) % pitch or width - 1 == pitch:
        return 0
    lacks_posts = any(len(posts.findall(row)) * pitch < width for row in post_rows)
    return 0 if lacks_posts and not uprights.search("".join(texts)) else pitch


def _lattice(texts: list[str]) -> list[str]:
    """Turns a drawing's posts, walls and rooms into rows of one symbol each, with # for wall.

    It returns [] if the lines are not a drawing of thin walls.
    """
    pitch = _pitch(texts)
    if not pitch:
        return []
    width = max(map(len, texts))
    tiles = []
    for number, text in enumerate(texts):
        text, row = text.ljust(width), []
        for at in range(0, width, pitch):
            between, *others = set(text[at + 1 : at + pitch]) - {" "} or {" "}
            if others:
                return []
            row.append(text[at] if number % 2 and text[at] not in VERTICAL else "#")
            row.append("#" if between in HORIZONTAL else between)
        tiles.append("".join(row[:-1]))
    return tiles
