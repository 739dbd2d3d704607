"""Rewrites the rows of a Python, Java or C literal as ordinary rows."""

import re

from .lines import Line

CELL = r"""(?:'[^']'|"[^"]"|\d(?:\.0?)?|[A-Za-z]|[Tt]rue|[Ff]alse)"""
BRACKETED = re.compile(rf"[\[{{(]\s*+({CELL}(?:[,\s]++{CELL})++)[,\s]*+[\]}})]")
FLOATS = re.compile(
    r"\s*+(?:\d(?:\.0++(?:[eE]\+00)?|[eE]\+00)(?:[\s,;]++|$)){3,}+"
)  # as NumPy saves
QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")
DECLARATION = re.compile(r"^[A-Za-z_][\w\s\[\]<>:*.,]*=")
FILLER = re.compile(r"//.*|/\*.*?\*/|#.*|\.toCharArray|list|[\s\[\]{}(),;+\\]+")
PUNCTUATION = re.compile(r"""\s*([\]});]+,?|[\[{(]+|\"{3}\)?;?|'{3}|(`{3}|~{3}\w).*)\s*""")


def unwrap(line: Line) -> list[Line]:
    """The rows that a line of code holds, or the line itself if it is not code."""
    number, text = line
    if FLOATS.fullmatch(text):
        return [Line(number, "\t".join(re.findall(r"(?<![\d.+])\d", text)))]
    if not any(mark in text for mark in "[]{}()\"'`~"):
        return [line]
    if PUNCTUATION.fullmatch(text):
        return [Line(number, "")]
    groups = BRACKETED.findall(text)
    rows = ["\t".join(map(_symbol, re.findall(CELL, group))) for group in groups]
    is_coordinate = len(rows) == 1 and len(rows[0]) == 3 and not re.match(r"\s*[\[{]", text)
    if rows and not is_coordinate:
        return [Line(number, row) for row in rows]
    code = DECLARATION.sub("", text)
    strings = [(double or single).removesuffix("\\n") for double, single in QUOTED.findall(code)]
    if not strings or FILLER.sub("", QUOTED.sub("", code)):
        return [Line(number, re.sub(r"""^.*= *("{3}|'{3})\\?|("{3}|'{3});?$""", "", text))]
    if max(map(len, strings)) <= 1:
        return [Line(number, "\t".join(strings))]
    return [Line(number, row) for string in strings for row in string.split("\\n")]


def _symbol(cell: str) -> str:
    return {"true": "1", "false": "0"}.get(cell.lower(), cell[cell[0] in "'\""])
