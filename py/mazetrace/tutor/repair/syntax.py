"""This module makes one kind of syntax tree from the parsers of Python, C, C++ and Java.

The kinds of node, with their children:

    file, class, block, case    what they hold
    function                    variables, and a block
    declaration                 variables, each with its sizes and its value
    if                          the test, a branch, and any other branch
    while, do, for, each        the head's parts and the body, in the order written
    effect, return, jump        any expression. A jump is break or continue
    assign, logic, compare, arithmetic, shift, bits, choice      two operands or more
    not, negative, step         one operand. A step is ++ or --
    call, index, field, list    what is called or looked into, and then the rest
    name, number, text, truth, nothing
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from mazetrace.runners.languages import strings_and_comments

LOOPS = "while", "do", "for", "each"
LEAVES = "return", "jump"
STATEMENTS = "effect", *LEAVES, "if", "declaration", "switch", *LOOPS
OPERATOR = re.compile(r"\b(?:not in|is not|and|or|in|is)\b|[-+*/%<>=!&|^@?:]+")
LOOSEST_FIRST = [
    ("assign", "= += -= *= /= //= %= |= &= ^= <<= >>="),
    ("choice", "? :"),
    ("logic", "|| or"),
    ("logic", "&& and"),
    ("bits", "| ^"),
    ("bits", "&"),
    ("compare", "== != in is not"),
    ("compare", "< > <= >="),
    ("shift", "<< >> >>>"),
    ("arithmetic", "+ -"),
    ("arithmetic", "* / // % ** @"),
]
LEVELS = {sign: at for at, (_, signs) in enumerate(LOOSEST_FIRST) for sign in signs.split()}
OPERATIONS = tuple({kind for kind, _ in LOOSEST_FIRST})


class SourceFile(NamedTuple):
    """This is one file of a student's program, with its text and its language."""

    name: str
    text: str
    language: str
    lines_before: int  # as lines are numbered through all the files

    @property
    def is_python(self) -> bool:
        """Says whether the file is in Python."""
        return self.language == "python"

    def line_at(self, place: int) -> int:
        """Returns the line of the character at index `place`, numbered through all the files."""
        return self.lines_before + self.text.count("\n", 0, place) + 1


@dataclass(eq=False, repr=False)
class Node:
    """This is one part of a program's syntax tree, from `start` to `end` in its file's text.

    The kinds of node are listed at the top of this module.
    """

    kind: str
    file: SourceFile
    start: int
    end: int
    name: str = ""
    type: str = ""  # as it is declared, with [], * and & at its end
    children: list["Node"] = field(default_factory=list)
    signs: list["Node"] = field(default_factory=list)  # the operators between its children
    parent: "Node" = field(init=False)  # a file is its own

    @property
    def text(self) -> str:
        """Returns the node's source code."""
        return self.file.text[self.start : self.end]

    @property
    def sign(self) -> str:
        """Returns the first operator between this syntax node's children, such as "+", or ""."""
        return self.signs[0].text if self.signs else ""

    def walk(self, *kinds: str) -> list["Node"]:
        """Lists this syntax node and all within it, in source order, or only those of `kinds`."""
        found, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            waiting += reversed(node.children)
            if not kinds or node.kind in kinds:
                found.append(node)
        return found

    def outwards(self) -> Iterator["Node"]:
        """Yields this node, and then each node around it, up to and including its file."""
        node = self
        while node.kind != "file":
            yield node
            node = node.parent
        yield node

    def around(self, *kinds: str) -> "Node | None":
        """Returns the nearest enclosing syntax node of those kinds, which may be this, or None."""
        return next((node for node in self.outwards() if node.kind in kinds), None)

    @property
    def scope(self) -> "Node":
        """Returns the nearest function, from this node outwards, or else the file."""
        return next(node for node in self.outwards() if node.kind in ("function", "file"))

    @property
    def bodies(self) -> list["Node"]:
        """Lists the branches of an `if`, or the body of a loop or a function, or else nothing."""
        if self.kind == "if":
            return self.children[1:]
        if self.kind not in (*LOOPS, "function"):
            return []
        if self.kind == "do":
            return self.children[:1]
        if self.file.is_python or self.kind == "function":
            return [child for child in self.children if child.kind == "block"][:1]
        return self.children[-1:]

    @property
    def statements(self) -> list["Node"]:
        """Lists the statements in a block. For any other node, it lists just the node itself."""
        return self.children if self.kind == "block" else [self]

    @property
    def is_statement(self) -> bool:
        """Says whether the node is a whole statement: in a block or a case, or as a bare body."""
        if self.parent.kind == "case":
            return self.kind in STATEMENTS
        return self.parent.kind == "block" or (self.kind != "block" and self in self.parent.bodies)

    @property
    def statement(self) -> "Node":
        """Returns the nearest statement, from this node outwards, or else the file."""
        return next(node for node in self.outwards() if node.is_statement or node.kind == "file")

    @property
    def is_test(self) -> bool:
        """Says whether the node is the whole condition of an `if` or a loop."""
        parent, text = self.parent, self.file.text
        if parent.kind == "for" and self not in parent.bodies:
            return text[parent.start : self.start].count(";") == 1
        return (
            parent.kind in ("if", "while", "do") and self is parent.children[-(parent.kind == "do")]
        )

    @property
    def value(self) -> "Node | None":
        """Returns the node's last child, such as the value that is assigned or returned.

        It is None if there are no children, or for a variable that is declared with no value.
        """
        if not self.children:
            return None
        last = self.children[-1]
        is_a_size = self.kind == "variable" and "=" not in self.file.text[self.start : last.start]
        return None if is_a_size else last


def tree_from(file: SourceFile, parsed: list[Any]) -> Node:
    """Turns a parser's nested lists into a tree of Nodes, and returns its root.

    Each list is [kind, start, end, name, type, children]. Every Node gets its `parent`, and those
    that are only brackets are left out.
    """
    root = _without_groups(_node(file, parsed))
    root.parent = root
    for node in root.walk():
        for child in *node.children, *node.signs:
            child.parent = node
    return root


def _node(file: SourceFile, parsed: list[Any]) -> Node:
    """Turns one of a runner's nested lists into a Node with its children, but no parents yet.

    `parsed` is [kind, start, end, name, type, children].
    """
    kind, start, end, name, type_, _ = parsed
    if kind == "operation":
        return _operation([_node(file, each) for each in _operands(file, parsed)], start, end)
    node = Node(kind, file, start, end, name, type_, [_node(file, each) for each in parsed[5]])
    if kind == "unary":
        node.kind = {"!": "not", "n": "not", "-": "negative"}.get(file.text[start], "other")
    if file.language == "java" and kind in ("block", "class", "case"):
        node.children = [*_with_declarations(node.children)]
    if file.language == "java" and kind == "for":  # its head has statements, where C's has none
        *head, body = node.children
        node.children = [*(it.children[0] if it.kind == "effect" else it for it in head), body]
    return node


def _operands(file: SourceFile, parsed: list[Any]) -> list[Any]:
    """Lists an operation's operands, each still in the parser's form of nested lists.

    Outside Python, operations within it are flattened too, as the parser may have grouped them
    wrongly.
    """
    if file.is_python:
        return list(parsed[5])
    parts = (_operands(file, each) if each[0] == "operation" else [each] for each in parsed[5])
    return [operand for part in parts for operand in part]


def _operation(operands: list[Node], start: int, end: int) -> Node:
    """Builds the tree of an operation from its operands, by their operators' precedence.

    `start` and `end` are its span in the file. If an operator is unknown, the result is one flat
    node of the kind "other".
    """
    file, signs = operands[0].file, [_sign_between(*pair) for pair in pairwise(operands)]
    levels = [LEVELS.get(sign.text.partition(" ")[0], -1) for sign in signs]
    if not levels or min(levels) < 0:
        return Node("other", file, start, end, children=operands)
    cuts = [at for at, level in enumerate(levels) if level == min(levels) or file.is_python]
    parts = [operands[first + 1 : last + 1] for first, last in pairwise([-1, *cuts, len(signs)])]
    children = [_operation(it, it[0].start, it[-1].end) if it[1:] else it[0] for it in parts]
    kind = LOOSEST_FIRST[min(levels)][0]
    return Node(kind, file, start, end, children=children, signs=[signs[at] for at in cuts])


def _sign_between(left: Node, right: Node) -> Node:
    """Returns a node for the operator between two operands. It is empty if none is found."""
    file = left.file
    gap = file.text[left.end : right.start]
    gap = strings_and_comments(file.name).sub(lambda comment: " " * len(comment[0]), gap)
    start, end = [(0, 0), *(found.span() for found in OPERATOR.finditer(gap))][-1]
    return Node("sign", file, left.end + start, left.end + end)


def _with_declarations(nodes: list[Node]) -> Iterator[Node]:
    """Yields the nodes, with Java's variables wrapped in "declaration" nodes.

    Variables that are declared together, as in `int a, b;`, start at one place and share a node.
    """
    for _, together in groupby(nodes, lambda node: node.start):
        first, *others = group = list(together)
        if first.kind == "variable":
            yield Node("declaration", first.file, first.start, group[-1].end, children=group)
        else:
            yield from (first, *others)


def _without_groups(node: Node) -> Node:
    """Returns a syntax tree, changed in place, without the nodes that are only round brackets."""
    node.children = [*map(_without_groups, node.children)]
    return node.children[0] if node.kind == "group" and len(node.children) == 1 else node
