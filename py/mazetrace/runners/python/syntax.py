"""This module gives a Python program's syntax trees, in the kinds that every language shares."""

import ast
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from mazetrace.runners.contract import Syntax
from mazetrace.runners.languages import language_of

Tree = list[Any]
KINDS: dict[type, str] = {
    ast.Module: "file", ast.ClassDef: "class", ast.FunctionDef: "function", ast.arg: "variable",
    ast.If: "if", ast.While: "while", ast.For: "each", ast.Return: "return", ast.Expr: "effect",
    ast.Break: "jump", ast.Continue: "jump", ast.Global: "global", ast.Nonlocal: "global",
    ast.BoolOp: "operation", ast.BinOp: "operation", ast.Compare: "operation",
    ast.Call: "call", ast.Subscript: "index", ast.Attribute: "field", ast.Name: "name",
    ast.List: "list", ast.Tuple: "list", ast.Set: "list", ast.Dict: "dict", ast.Slice: "slice",
    ast.IfExp: "choice", ast.UnaryOp: "unary", ast.JoinedStr: "format",
}  # fmt: skip
CONSTANTS = {bool: "truth", int: "number", str: "text", type(None): "nothing"}
BLOCKS = "body", "orelse", "finalbody"
LEFT_OUT = "annotation", "returns", "decorator_list"


def syntax_of(files: dict[str, str]) -> Iterator[Syntax]:
    """Yields the syntax tree of each Python file, and skips any that does not parse."""
    for name, text in files.items():
        try:
            if language_of(name) == "python":
                yield Syntax(name, Converter(text).tree_of(ast.parse(text.replace("\xa0", " "))))
        except (SyntaxError, ValueError, RecursionError):
            continue


class Converter:
    """This turns the `ast` nodes of one file's text into the trees that all languages share."""

    def __init__(self, text: str) -> None:
        self.text = text.replace("\xa0", " ")
        self.lines = self.text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def tree_of(self, node: Any) -> Tree:
        """Turns a node of `ast` into the list [kind, start, end, name, type, children].

        `start` and `end` are indexes into the text, the type is always "", and each child is such a
        list too.
        """
        start, end = 0, len(self.text)
        if hasattr(node, "lineno"):
            start = self._place(node.lineno, node.col_offset)
            end = self._place(node.end_lineno, node.end_col_offset)
        children = sorted(self._children(node), key=lambda tree: tree[1])
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
            return ["effect", start, end, "", "", [["operation", start, end, "", "", children]]]
        kind = KINDS.get(type(node), "other")
        if isinstance(node, ast.Constant):
            kind = CONSTANTS.get(type(node.value), "other")
        names = (getattr(node, field, None) for field in ("id", "attr", "name", "arg"))
        return [kind, start, end, next(filter(None, names), ""), "", children]

    def _children(self, node: ast.AST) -> Iterator[Tree]:
        """Yields the trees of a node's children, with each list of statements as one block.

        Annotations and decorators are left out.
        """
        for field, value in ast.iter_fields(node):
            if field in BLOCKS and isinstance(value, list):
                yield from self._block([*map(self.tree_of, value)])
            elif field not in LEFT_OUT:
                for child in value if isinstance(value, list) else [value]:
                    if hasattr(child, "lineno"):
                        yield self.tree_of(child)
                    elif isinstance(child, ast.AST):
                        yield from self._children(child)

    def _block(self, statements: list[Tree]) -> list[Tree]:
        """Returns a list of one block that holds the statements, or [] if there are none.

        An `elif` is returned unwrapped: as in C, it is an `if` that stands in no block.
        """
        if not statements or self.text.startswith("elif", statements[0][1]):
            return statements
        return [["block", statements[0][1], statements[-1][2], "", "", statements]]

    def _place(self, line: int, byte: int) -> int:
        """Turns a line number, from 1, and a UTF-8 byte offset in it into an index in the text."""
        return self.starts[line - 1] + len(self.lines[line - 1].encode()[:byte].decode())
