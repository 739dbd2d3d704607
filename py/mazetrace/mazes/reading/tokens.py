"""Splits source in Python, C, C++, Java or JavaScript into comments, strings and brackets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .tables import WORDS

STRING = "|".join(
    [
        r'"""(?:\\.|[^\\])*?"""',
        r"'''(?:\\.|[^\\])*?'''",
        r'\bR"\w*\(.*?(?:\)\w*"|\Z)',  # raw, in C++
        r"`[^`]*`",
        r'(?<!\\)"(?:\\.|[^"\\\n])*+"',
        r"(?<!\\)'(?:\\.|[^'\\\n])*+'",
    ]
)
COMMENT = r"//[^\n]*|#(?!define )[^\n]*|/\*.*?(?:\*/|\Z)"
CODE_THEN_COMMENT = re.compile(
    rf"""((?:{STRING}|[^"'`#/R]++|(?!{COMMENT}).)*+)({COMMENT})?""", re.S
)
CELL = rf"""'[^'\n]?'|"[^"\n]?"|["'](?i:{"|".join(WORDS)})["']|-?\w(?:[.\w]|e\+|::)*+"""
TOKEN = re.compile(
    rf"(?P<cells>[\[{{(]\s*+(?:(?:{CELL})[\s,]*+){{2,}}+[\]}})])"
    rf"|(?P<string>{STRING})|(?P<opening>[\[{{(])|(?P<closing>[\]}})])|(?P<separator>[,;\n])",
    re.S,
)
ESCAPE = re.compile(r"""\\(u[0-9a-fA-F]{4}|[nrt\\"'])""")
ESCAPED = {"n": "\n", "r": "", "t": "\t"}


class Token(NamedTuple):
    """This is a string, a flat list, a bracket or a separator in code, with its span of indexes."""

    kind: str  # a group of TOKEN
    text: str
    start: int
    end: int


def split_comments(source: str) -> tuple[str, str]:
    """Returns a program's text with blanks in place of its comments, and then those comments."""
    code, comments = [], []
    for before, comment in CODE_THEN_COMMENT.findall(source):
        code += [before, "\n".join(" " * len(line) for line in comment.split("\n"))]
        comments.append(comment)
    return "".join(code), "\n".join(comments)


def tokens_of(code: str) -> Iterator[Token]:
    """Yields the strings, brackets and separators in code, and skips everything else.

    A flat list such as {1, 0, 1} is one token, which is quick.
    """
    for found in TOKEN.finditer(code):
        yield Token(found.lastgroup or "", found[0], *found.span())


def string_rows(string: str) -> list[tuple[int, str]]:
    """Lists the lines of a string literal, without its quotes and with its escapes undone.

    Each is a pair of how many lines of source it is below the opening quote, and its text.
    """
    if string.startswith("R"):
        inside = string[string.index("(") + 1 : string.rfind(")")]
    elif string[:3] in ('"""', "'''"):
        inside = string[3:-3]
    else:
        inside = string[1:-1]
    rows = []
    for down, line in enumerate(inside.split("\n")):
        if line != "\\":  # which only joins two lines
            text = ESCAPE.sub(_unescaped, line.removesuffix("\\")).removesuffix("\n")
            rows += [(down, row) for row in text.split("\n")]
    return rows


def _unescaped(escape: re.Match[str]) -> str:
    """Returns the character that a backslash escape stands for, or "" for a carriage return."""
    if escape[1].startswith("u"):
        return chr(int(escape[1][1:], 16))
    return ESCAPED.get(escape[1], escape[1])
