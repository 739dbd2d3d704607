"""This module makes edits that look as a person would have typed them."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .syntax import OPERATIONS, Node

REST_OF_LINE = re.compile(r"[ \t]*((#|//).*)?$", re.M)
GONE = "\0"  # stands where a statement was, until its line is tidied


class Splice(NamedTuple):
    """This replaces the text from `start` to `end` in one file. An edit is one or more of these."""

    node: Node  # the smallest that holds it. For a new statement, the block
    start: int
    end: int
    text: str

    @property
    def line(self) -> int:
        """Returns the source line on which this replacement begins, numbered through all files."""
        return self.node.file.line_at(self.start)


Edit = tuple[Splice, ...]  # the first says where the mistake is


def replaced(node: Node, text: str) -> Edit:
    """Makes the edit that puts a text in place of a node."""
    return (Splice(node, node.start, node.end, text),)


def rewritten(statement: Node, text: str) -> Edit:
    """Makes the source edit that replaces a whole statement with `text`.

    `text` may have several lines, written without indent, and is indented to suit. It is given a
    line of its own in Python, or braces elsewhere, if it needs them.
    """
    if statement.file.is_python and ":" in text and not _begins_its_line(statement):
        indent = f"\n{indent_of(statement)}    "
        start = len(statement.file.text[: statement.start].rstrip())
        return (Splice(statement, start, statement.end, f"\n{text}".replace("\n", indent)),)
    if statement in statement.parent.bodies[:-1] and text.startswith("if"):
        text = f"{{ {text} }}"  # or it would take the else that follows
    return replaced(statement, _indented(text, statement))


def swapped(one: Node, other: Node) -> Edit:
    """Makes the edit that puts two nodes in each other's places."""
    return replaced(one, other.text) + replaced(other, one.text)


def removed(statement: Node) -> Edit:
    """Makes the edit that takes a statement away, leaving `pass` or `{}` if a body needs one."""
    if statement.file.is_python and len(statement.parent.children) == 1:
        return replaced(statement, "pass")
    return replaced(statement, "" if statement.parent.kind in ("block", "case") else "{}")


def before(statement: Node, text: str) -> Edit:
    """Makes the edit that inserts a statement before this one."""
    if statement.parent.kind not in ("block", "case"):
        return replaced(statement, f"{{ {text} {statement.text} }}")
    text = _indented(text, statement) + _between(statement)
    return (Splice(statement.parent, statement.start, statement.start, text),)


def after(statement: Node, text: str) -> Edit:
    """Makes the edit that inserts a statement after this one."""
    if statement.parent.kind not in ("block", "case"):
        return replaced(statement, f"{{ {statement.text} {text} }}")
    rest = REST_OF_LINE.match(statement.file.text, statement.end)
    end = rest.end() if rest and _begins_its_line(statement) else statement.end
    return (Splice(statement.parent, end, end, _between(statement) + _indented(text, statement)),)


def together(edits: Iterable[Edit]) -> Edit:
    """Joins several source edits into one, which makes all of their replacements."""
    return tuple(splice for edit in edits for splice in edit)


def bracketed(node: Node, looser: tuple[str, ...] = (*OPERATIONS, "not")) -> str:
    """Returns a node's text, in brackets if its kind is one of `looser`.

    By default those are the operators, such as +, < and `not`.
    """
    return f"({node.text})" if node.kind in looser else node.text


def from_the_margin(statement: Node) -> str:
    """Returns a statement's source, with its own indent taken off each of its later lines."""
    return statement.text.replace(f"\n{indent_of(statement)}", "\n")


def indent_of(node: Node) -> str:
    """Returns the blanks at the beginning of the line on which a node starts."""
    line = node.file.text[node.file.text.rfind("\n", 0, node.start) + 1 : node.start]
    return line[: len(line) - len(line.lstrip())]


def _begins_its_line(node: Node) -> bool:
    """Says whether only blanks come before a node on its line."""
    return not node.file.text[node.file.text.rfind("\n", 0, node.start) + 1 : node.start].strip()


def _between(statement: Node) -> str:
    """Returns the text to put between this statement and a new one beside it.

    That is a newline and the indent, or "; " in Python and a space elsewhere if it is in mid-line.
    """
    if _begins_its_line(statement):
        return f"\n{indent_of(statement)}"
    return "; " if statement.file.is_python else " "


def _indented(text: str, like: Node) -> str:
    """Returns the text with each line after the first indented as the node `like` is."""
    return text.replace("\n", f"\n{indent_of(like)}")


def overlaps(edit: Edit) -> bool:
    """Says whether two of a source edit's replacements cover some of the same text."""
    spans = sorted((splice.node.file.name, splice.start, splice.end) for splice in edit)
    return any(a[0] == b[0] and a[2] > b[1] for a, b in pairwise(spans))


def spliced(text: str, splices: Iterable[Splice], offset: int = 0) -> str:
    """Returns the text with the splices made. `offset` is where the text begins in its file."""
    for _, start, end, new in sorted(splices, key=lambda it: (it.start, it.end), reverse=True):
        text = text[: start - offset] + new + text[end - offset :]
    return text


def applied(edit: Edit) -> dict[str, str]:
    """Returns, by name, the new text of each file that the edit changes.

    A line that the edit empties is dropped.
    """
    changed = {}
    for file in {splice.node.file for splice in edit}:
        own = (it._replace(text=it.text or GONE) for it in edit if it.node.file == file)
        text = re.sub(rf"(?m)^[ \t]*{GONE}[ \t]*\n", "", spliced(file.text, own))
        changed[file.name] = text.replace(GONE, "")
    return changed
