"""One syntax tree for Python, C, C++ and Java, made from what each runner's parser gives.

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

LOOPS = "while", "do", "for", "each"
LEAVES = "return", "jump"
STATEMENTS = "effect", *LEAVES, "if", "declaration", "switch", *LOOPS
COMMENT = {True: re.compile("#.*"), False: re.compile(r"//.*|/\*(?s:.*?)\*/")}  # by is_python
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


class File(NamedTuple):
    name: str
    text: str
    language: str
    lines_before: int  # as lines are numbered through all the files

    @property
    def is_python(self) -> bool:
        return self.language == "python"

    def line_at(self, place: int) -> int:
        return self.lines_before + self.text.count("\n", 0, place) + 1


@dataclass(eq=False, repr=False)
class Node:
    kind: str
    file: File
    start: int
    end: int
    name: str = ""
    type: str = ""  # as it is declared, with [], * and & at its end
    children: list["Node"] = field(default_factory=list)
    signs: list["Node"] = field(default_factory=list)  # the operators between its children
    parent: "Node" = field(init=False)  # a file is its own

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def sign(self) -> str:
        return self.signs[0].text if self.signs else ""

    def walk(self, *kinds: str) -> list["Node"]:
        """It and all within it, in the order written. With `kinds`, only those."""
        found, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            waiting += reversed(node.children)
            if not kinds or node.kind in kinds:
                found.append(node)
        return found

    def outwards(self) -> Iterator["Node"]:
        node = self
        while node.kind != "file":
            yield node
            node = node.parent
        yield node

    def around(self, *kinds: str) -> "Node | None":
        return next((node for node in self.outwards() if node.kind in kinds), None)

    @property
    def scope(self) -> "Node":
        """Its function, or else its file."""
        return next(node for node in self.outwards() if node.kind in ("function", "file"))

    @property
    def bodies(self) -> list["Node"]:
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
        """Those of a body, with braces or without."""
        return self.children if self.kind == "block" else [self]

    @property
    def is_statement(self) -> bool:
        if self.parent.kind == "case":
            return self.kind in STATEMENTS
        return self.parent.kind == "block" or (self.kind != "block" and self in self.parent.bodies)

    @property
    def statement(self) -> "Node":
        """The one that it is part of, or else its file."""
        return next(node for node in self.outwards() if node.is_statement or node.kind == "file")

    @property
    def is_test(self) -> bool:
        parent, text = self.parent, self.file.text
        if parent.kind == "for" and self not in parent.bodies:
            return text[parent.start : self.start].count(";") == 1
        return (
            parent.kind in ("if", "while", "do") and self is parent.children[-(parent.kind == "do")]
        )

    @property
    def value(self) -> "Node | None":
        """What a variable is declared with, a statement gives, or an assignment assigns."""
        if not self.children:
            return None
        last = self.children[-1]
        is_a_size = self.kind == "variable" and "=" not in self.file.text[self.start : last.start]
        return None if is_a_size else last


def tree_from(file: File, parsed: list[Any]) -> Node:
    root = _without_groups(_node(file, parsed))
    root.parent = root
    for node in root.walk():
        for child in *node.children, *node.signs:
            child.parent = node
    return root


def _node(file: File, parsed: list[Any]) -> Node:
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


def _operands(file: File, parsed: list[Any]) -> list[Any]:
    """All that no brackets hold, as the grammar for C++ does not always bind them rightly."""
    if file.is_python:
        return list(parsed[5])
    parts = (_operands(file, each) if each[0] == "operation" else [each] for each in parsed[5])
    return [operand for part in parts for operand in part]


def _operation(operands: list[Node], start: int, end: int) -> Node:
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
    file = left.file
    gap = file.text[left.end : right.start]
    gap = COMMENT[file.is_python].sub(lambda comment: " " * len(comment[0]), gap)
    start, end = [(0, 0), *(found.span() for found in OPERATOR.finditer(gap))][-1]
    return Node("sign", file, left.end + start, left.end + end)


def _with_declarations(nodes: list[Node]) -> Iterator[Node]:
    """Java's parser has only the variables, and those of one declaration all start at its type."""
    for _, together in groupby(nodes, lambda node: node.start):
        first, *others = group = list(together)
        if first.kind == "variable":
            yield Node("declaration", first.file, first.start, group[-1].end, children=group)
        else:
            yield from (first, *others)


def _without_groups(node: Node) -> Node:
    """As in Python, brackets are then only text."""
    node.children = [*map(_without_groups, node.children)]
    return node.children[0] if node.kind == "group" and len(node.children) == 1 else node
