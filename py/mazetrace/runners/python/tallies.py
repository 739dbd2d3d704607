"""Counts the values in a program's variables, so that its maze can be found in any shape."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from enum import Enum
from itertools import islice
from types import SimpleNamespace
from typing import Any

from mazetrace.runners.contract import COMMONEST, Tally

from .values import fields_of, is_array, is_students, pair_in

MOST_VALUES = 40_000
OUTSIDE = ""


def tallies_of(variable: object) -> Iterator[Tally]:
    """Yields counts of the values inside a variable, however deeply they are nested.

    Each Tally has how many values there are and how often the commonest occur, but not the values.
    There is one for each field of the student's objects, and one for all the rest. One that counts
    fewer than two values is left out.
    """
    counts: defaultdict[str, Counter[object]] = defaultdict(Counter)
    waiting, seen = deque([(OUTSIDE, variable)]), {}
    for _ in range(MOST_VALUES):
        if not waiting:
            break
        field, value = waiting.popleft()
        if value is None or isinstance(value, int | float | Enum):
            counts[field][value] += 1
        elif isinstance(value, str | bytes | bytearray):
            counts[field].update(value[:MOST_VALUES])
        elif isinstance(value, set | frozenset):
            counts[field].update(map(id, value))
        elif id(value) not in seen:
            seen[id(value)] = value
            if isinstance(value, dict):
                counts[field and f"{field} keys"].update(map(id, value))
            waiting += islice(_parts(field, value), MOST_VALUES)
    for field, count in counts.items():
        if count.total() > 1:
            yield Tally(field != OUTSIDE, count.total(), sorted(count.values())[::-1][:COMMONEST])


def is_point(value: object) -> bool:
    """Says whether a value is an object of the student's own class that may be a position.

    It must hold two integers, and have no field that is a list, a set or a dict.
    """
    kind: Any = type(value)
    return (
        is_students(kind)
        and bool(pair_in(value))
        and all(map(_is_not_a_collection, fields_of(value)))
    )


def _is_not_a_collection(value: object) -> bool:
    """Says whether a value is anything but a list, a set or a dict."""
    return not isinstance(value, list | set | dict)


def _parts(field: str, value: Any) -> Iterator[tuple[str, object]]:
    """Yields what a container or a student's object holds, each after the name to count it under.

    An attribute's name is such as "Cell.wall". A plain container's items keep `field`, the name of
    the container itself.
    """
    kind: Any = value if isinstance(value, type) else type(value)
    if is_students(kind) or kind is SimpleNamespace:
        slots = {name: getattr(value, name, None) for name in getattr(kind, "__slots__", ())}
        named = (slots | dict(getattr(value, "__dict__", {}))).items()
        yield from ((f"{kind.__name__}.{name}", part) for name, part in named if name[:2] != "__")
        field = kind.__name__  # for the items of a named tuple, or of a subclass of list
    if is_array(value):
        yield field, value.tolist()
    elif isinstance(value, list | tuple | deque | dict):
        parts = value.values() if isinstance(value, dict) else value
        is_named = hasattr(kind, "_fields")
        yield from ((f"{field}.{at}" if is_named else field, it) for at, it in enumerate(parts))
