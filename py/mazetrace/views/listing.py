"""This module gives the source that ran, and the lines to light for each kind of event."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from mazetrace.mazes import trace

# The engine's recursions, in the terms of the other listings. The first line to match is taken.
MARKERS = {
    "enter": r"def explore",
    "found": r"return on_path",
    "next": r"for step in",
    "call": r"explore\((cell \+|to,)",
    "dead-end": r"record\(DEAD_END",
    "erase": r"record\(FORGET",
    "deepen": r"record\(DEEPEN",
    "round": r"limit = explore",
}


class Listing(NamedTuple):
    """This is the source of one of the engine's searches, with the lines to light."""

    text: str
    lines: dict[int, int]  # index into EFFECTS: the line that records it, from 1
    markers: dict[str, int]  # the line of each marker, from 1


@cache
def listing(function: Callable[..., Any]) -> Listing:
    """Returns the source code of a solver or a maze generator and its helpers, for display.

    It also gives the numbers of the lines to highlight: the one that records each kind of event,
    and the one that matches each of MARKERS.
    """
    text = "\n\n".join(inspect.getsource(each) for each in _with_helpers(function))
    lines = {}
    for number, line in enumerate(text.splitlines(), 1):
        for name in re.findall(r"\b[A-Z_]{4,}\b", line) if "record(" in line else ():
            lines[getattr(trace, name) >> trace.KIND_SHIFT] = number
    found = {marker: re.search(pattern, text) for marker, pattern in MARKERS.items()}
    markers = {marker: text.count("\n", 0, at.start()) + 1 for marker, at in found.items() if at}
    return Listing(text, lines, markers)


def _with_helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """Lists the function and each mazetrace function that it uses, directly or through others."""
    found = [function]
    for each in found:
        for node in ast.walk(ast.parse(inspect.getsource(each))):
            helper = each.__globals__.get(node.id) if isinstance(node, ast.Name) else None
            ours = inspect.isfunction(helper) and helper.__module__.startswith("mazetrace.")
            if helper and ours and helper not in found:
                found.append(helper)
    return found
