"""Turns walls drawn as lines into tiles: a post, a wall or a room each."""

import re
from math import gcd

from ..errors import MazeError, Option

HORIZONTAL = "-─━═_=—"
VERTICAL = "|│┃║"
BOX = "".join(map(chr, range(0x2500, 0x2580)))
JOINTS = "".join(symbol for symbol in "+" + BOX if symbol not in HORIZONTAL + VERTICAL)


def thin_tiles(texts: list[str], first_line: int) -> list[str]:
    """The tiles, or nothing if this is not a drawing of thin walls."""
    whole = "\n".join(texts)
    if "#" in whole or not any(symbol in whole for symbol in VERTICAL + "!"):
        return []
    if tiles := _lattice(texts):
        return tiles
    boxes = "".join(sorted(set(whole) & set(BOX)))
    if boxes or "_" in whole:
        raise MazeError(
            "The corridors here run between the lines of text, and this style cannot be read. "
            "Give walls rows of their own, as in +--+.",
            first_line,
            options=[
                Option("Every line symbol is a wall", {"plain": True, "wall": boxes or "|_!"})
            ],
        )
    return []


def _lattice(texts: list[str]) -> list[str]:
    post_rows, room_rows = texts[::2], texts[1::2]
    if len(texts) % 2 == 0 or any(set(row) & set(JOINTS[1:] + HORIZONTAL) for row in room_rows):
        return []
    post = texts[0][:1] if texts[0][:1] in ("o", "O", ".", "*") else ""
    uprights = re.compile(f"[{VERTICAL}]")
    posts = re.compile(f"[{VERTICAL}{JOINTS}{post}]")
    pitch = gcd(
        *{match.start() for row in room_rows for match in uprights.finditer(row)},
        *{match.start() for row in post_rows for match in posts.finditer(row)},
    )
    width = max(map(len, texts))
    if pitch < 2 or (width - 1) % pitch:
        return []
    tiles = []
    for number, text in enumerate(texts):
        text, row = text.ljust(width), []
        for at in range(0, width, pitch):
            between = text[at + 1 : at + pitch].strip()[:1] or " "
            row.append(text[at] if number % 2 and text[at] not in VERTICAL else "#")
            row.append("#" if between in HORIZONTAL else between)
        tiles.append("".join(row[:-1]))
    return tiles
