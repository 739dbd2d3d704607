"""The form with walls drawn as lines. Each post, wall and room becomes a tile."""

import re
from math import gcd

from ..errors import MazeError, Option
from .grid import Grid
from .lines import Line, filled, indent_of, span

HORIZONTAL = "-─━═_=—"
VERTICAL = "|│┃║"
BOX = "".join(map(chr, range(0x2500, 0x2580)))
JOINTS = "".join(symbol for symbol in "+" + BOX if symbol not in HORIZONTAL + VERTICAL)


def thin_grid(rows: list[Line]) -> Grid | None:
    """The tiles, if this is a drawing of thin walls."""
    full = filled(rows)
    if any("#" in row.text for row in full):
        return None
    indent = min(indent_of(row.text) for row in full)
    for lines in rows[span(rows)], full:
        if tiles := _lattice([line.text[indent:].rstrip() for line in lines]):
            return Grid(tiles, lines, thin=True)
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


def _pitch(texts: list[str]) -> int:
    """How far apart the posts are, or 0 if these lines are no lattice."""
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
    if not (pitch := _pitch(texts)):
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
