"""The source that ran, and the lines to light for each kind of event."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from .. import trace


class Listing(NamedTuple):
    text: str
    lines: dict[int, int]  # index into EFFECTS: the line that records it, from 1


@cache
def listing(function: Callable[..., Any]) -> Listing:
    text = "\n\n".join(inspect.getsource(each) for each in _with_helpers(function))
    lines = {}
    for number, line in enumerate(text.splitlines(), 1):
        for name in re.findall(r"\b[A-Z_]{4,}\b", line) if "record(" in line else ():
            lines[getattr(trace, name) >> trace.KIND_SHIFT] = number
    return Listing(text, lines)


def _with_helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The function, then every function of ours that it calls."""
    found = [function]
    for each in found:
        for node in ast.walk(ast.parse(inspect.getsource(each))):
            helper = each.__globals__.get(node.id) if isinstance(node, ast.Name) else None
            ours = inspect.isfunction(helper) and helper.__module__.startswith("mazetrace.")
            if helper and ours and helper not in found:
                found.append(helper)
    return found
