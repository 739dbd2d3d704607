"""The forms of Python, Java and C source: nested lists of cells, and a string for each row."""

import re

from .kinds import Sorted
from .lines import Line
from .tables import joined, symbol_of

CHARACTER = r"""'[^'\n]?'|"[^"\n]?\""""
INNERMOST = re.compile(rf"""[\[{{(]((?:{CHARACTER}|[^\[\]{{}}()'"]++)++)[\]}})]""")
CELL = re.compile(rf"{CHARACTER}|[-+.\w]+")
LIST_ENDS = re.compile(r"(?<![\[\w])\]|\}")  # but not the brackets of int[] or maze[3]
ONLY_NUMBERS = re.compile(r"(?:[^=]*=)?[\s\d,;\[\]{}()]*")

QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")
DECLARATION = re.compile(r"^\s*[A-Za-z_][\w\s\[\]<>:*.,]*=")
FILLER = re.compile(r"//.*|/\*.*?\*/|#.*|\.toCharArray|list|[\s\[\]{}(),;+\\]+")
PUNCTUATION = re.compile(r"""\s*([\]});]+,?|[\[{(]+|\"{3}\)?;?|'{3})\s*""")


def sort_literal(lines: list[Line]) -> Sorted:
    """A row for each innermost list, or nothing if there is no list of lists."""
    text = "\n".join(line.text for line in lines)
    if not any(bracket in text for bracket in "[{("):
        return []
    narrowest = 2 if ONLY_NUMBERS.fullmatch(text) else 3  # pairs are usually coordinates
    found: Sorted = []
    seen = at = 0
    for group in INNERMOST.finditer(text):
        cells = _cells(group[1])
        if len(cells) >= narrowest:
            passed = text.count("\n", seen, group.start())
            if not seen or LIST_ENDS.search(text, seen, group.start()):
                before = [*lines[at + bool(seen) : at + passed], lines[at].saying("")]
                found += [("words", line) for line in before]
            at += passed
            found.append(("row", lines[at].saying("\t".join(cells))))
            seen, at = group.end(), at + group[0].count("\n")
    if sum(kind == "row" for kind, _ in found) < 2:
        return []
    found += [("words", line) for line in lines[at + 1 :]]
    return [
        (kind, joined(line, line.text.split("\t")) if kind == "row" else line)
        for kind, line in found
    ]


def unquoted(line: Line) -> list[Line]:
    """The rows that a line's strings hold, or the line itself if it is not code."""
    text = line.text
    if not any(mark in text for mark in "[]{}()\"'"):
        return [line]
    if PUNCTUATION.fullmatch(text):
        return [line.saying("")]
    code = DECLARATION.sub("", text)
    strings = [(double or single).removesuffix("\\n") for double, single in QUOTED.findall(code)]
    if not strings or FILLER.sub("", QUOTED.sub("", code)):
        return [line.saying(re.sub(r"""^.*= *("{3}|'{3})\\?|("{3}|'{3});?$""", "", text))]
    return [line.saying(row) for string in strings for row in string.split("\\n")]


def _cells(inside: str) -> list[str]:
    """Nothing, unless most of what stands in the brackets are single symbols."""
    tokens = CELL.findall(inside)
    symbols = {token: symbol_of(token) for token in set(tokens)}
    cells = [symbols[token] for token in tokens]
    sample = cells[:99]
    is_list = not CELL.sub("", inside[:999]).strip(", \t\n'\"")
    return cells if is_list and sum(len(cell) == 1 for cell in sample) * 2 > len(sample) else []
