"""This module reads what the code beside a maze says about it: its constants, and its ends."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from mazetrace.mazes.maze import Position

NAMES = {
    "start": "start|begin|entry|entrance|source|src|origin|spawn|player",
    "finish": "end|finish|goal|exit|target|dest|destination|dst",
}
AXES = dict.fromkeys(["row", "r", "i"], "row") | dict.fromkeys(["col", "column", "c", "j"], "col")
AXES |= {"x": "x", "y": "y"}
AXIS, NOUN = "|".join(AXES), "pos|position|point|cell|node|loc|location|coords?|state"
INITIALS = {"start": "s", "finish": "[efg]"}  # as in sr and sc

# These are compiled on first use. Most mazes need none, and the page starts sooner.
NUMBER = r"\d{1,4}|[A-Za-z_]\w*+(?: *- *\d)?"
LABEL = r"(?:\.?(\w+) *[=:] *)?"
PAIR = rf"[(\[{{] *{LABEL}({NUMBER}) *, *{LABEL}({NUMBER}) *[)\]}}]"
VALUE = (
    rf"(?:new +)?(?:\w++(?:(?:::|\.)\w++)*+(?:<[^>\n]*>|\[\])? *)?[(\[{{][^()\[\]{{}}\n]*[)\]}}]"
    rf"""|(?:{NUMBER}|'.'|".")(?= *(?:[,;)}}\n]|$))"""
)
NAME = r"[A-Za-z_][\w.]*+"
ASSIGNMENT = (
    rf"(?<![\w.])(?P<names>{NAME}(?: *, *{NAME}){{0,3}})(?:\[\d?\])? *(?::[\w\[\], ]+=|[=:]) *"
    rf"(?P<values>(?:{VALUE})(?: *, *(?:{VALUE})){{0,3}})"
)
# Other ways to give a name a value, and how to rewrite each as an assignment.
REWRITES = {
    r"#define +(\w+) +": r"\1 = ",
    r"""\w\[(\d+)\]\[(\d+)\] *= *["']S["']""": r"_; start_row = \1; start_col = \2",
    r"""\w\[(\d+)\]\[(\d+)\] *= *["'][EFG]["']""": r"_; end_row = \1; end_col = \2",
    r"(?m)^( *(?:const )?[\w:]+(?:<[^>\n]*>)? \w+) *(?=[({][^()\n]*[)}];)": r"\1 = ",
    r"len\(\w+\[0\]\)|\w+\[0\]\.(?:length\b|size)(?:\(\))?": "_COLS",
    r"len\(\w+\)|\w+\.(?:length\b|size)(?:\(\))?": "_ROWS",
}
ENUM = r"\benum\b[\w :]*\{([\w\s,=]+)\}"
ROW_FIRST = r"(?i)\[(?:\w*row|n?[rxi])\]\[(?:\w*col|n?[cyj])\]"
X_FIRST = r"(?i)\[[\w.]*y *(?:[-+][^\]\n]*)?\]\[[\w.]*x *(?:[-+][^\]\n]*)?\]"
X_IS_THE_ROW = r"(?i)\[[\w.]*x *(?:[-+][^\]\n]*)?\]\[[\w.]*y *(?:[-+][^\]\n]*)?\]"
UNPACKED = r"(?i)\b\w*([xy]) *, *\w*[xy][\])]? *= *\w*(?:start|begin|src|end|goal|finish|exit)"


class Ends(NamedTuple):
    """These are the coordinates that a text gives for the start and the finish, as written."""

    points: dict[str, Position]  # by "start" and "finish". Either may be missing
    first: str = ""  # "row" or "x", if the names or the grid's indexes show which a pair has first
    count_from: int | None = None  # 0 or 1, if the text says
    source: str = ""  # what they were taken from, if that does not surely state them


class NamedValue(NamedTuple):
    """This is one assignment in the code beside a maze, with its value as it is written."""

    name: str
    value: str
    is_above: bool  # it comes before the maze


def assignments(above: str, below: str) -> list[NamedValue]:
    """Lists each name that the code above and below a maze gives a simple value."""
    found = []
    for code, is_above in (above, True), (below, False):
        code = re.sub(ENUM, _enum_as_assignments, code)
        for pattern, replacement in REWRITES.items():
            code = re.sub(pattern, replacement, code)
        found += [NamedValue(name, value, is_above) for name, value in _names_and_values(code)]
    return found


def _names_and_values(code: str) -> Iterator[tuple[str, str]]:
    """Yields each name that is given a simple value, with its text: "r, c = 1, 2" gives two."""
    for each in re.finditer(ASSIGNMENT, code):
        names, values = re.findall(NAME, each["names"]), re.findall(VALUE, each["values"])
        for name, value in zip(names[-len(values) :], values, strict=False):
            yield name, value
            if value.startswith("{"):  # such as a table of codes, {WALL: 1, GOAL: 2}
                yield from _names_and_values(value[1:])


def _enum_as_assignments(enum: re.Match[str]) -> str:
    """Rewrites an enum as assignments: "enum { A, B }" becomes "A = 0; B = 1;".

    An enum with a value that is not a plain number is returned as it is.
    """
    lines, number = [], 0
    for name, given in re.findall(r"(\w+)(?:\s*=\s*(\w+))?", enum[1]):
        if given and not given.isdecimal():
            return enum[0]
        number = int(given[:9] or number)
        lines.append(f"{name} = {number};")
        number += 1
    return " ".join(lines)


def constants(assigned: list[NamedValue]) -> dict[str, str]:
    """Returns the names that are only ever given one value, with that value."""
    values = defaultdict(set)
    for name, value, _ in assigned:
        values[name].add(value)
    return {name: min(given) for name, given in values.items() if len(given) == 1}


def ends_in_code(code: str, assigned: list[NamedValue], size: Position) -> Ends:
    """Finds the start's and finish's coordinates in variables such as start_row or goal.

    `assigned` lists the code's assignments, and `size` is the maze's, for values such as len(maze)
    - 1. Of several values for one, the first below the maze is taken, or else the last above it.
    """
    known = constants(assigned) | {"_ROWS": str(size[0]), "_COLS": str(size[1])}
    # Of several values, the likeliest is the first below the maze, or else the last above it.
    nearest = [each for each in assigned if not each.is_above]
    nearest += [each for each in reversed(assigned) if each.is_above]
    values: dict[str, list[Position]] = {}
    axes = set()
    for end in "start", "finish":
        given: dict[str, list[int]] = defaultdict(list)
        for axis, number in _coordinates(end, nearest, known):
            given[axis].append(number)
        for first, second in ("row", "col"), ("x", "y"), ("first", "second"):
            if given[first] and given[second] and end not in values:
                values[end] = _pairs(given[first], given[second])
                axes.add(first)
    # Ends that begin at the same cell only hold a place, until the program sets them.
    for shared in set(values.get("start", [])) & set(values.get("finish", [])):
        values["finish"].remove(shared)
        if values["start"][1:] or not values["finish"]:
            values["start"].remove(shared)
    points = {end: given_to_it[0] for end, given_to_it in values.items() if given_to_it}
    has_several = any(given_to_it[1:] for given_to_it in values.values())
    source = "the nearest of several statements" if has_several else ""
    return Ends(points, _first_axis(code, axes), 0, source)


def _pairs(firsts: list[int], seconds: list[int]) -> list[Position]:
    """Pairs the numbers into points, in order and without repeats.

    The shorter list repeats its last number: [1, 2] and [5] give (1, 5) and (2, 5).
    """
    count = max(len(firsts), len(seconds))
    firsts, seconds = (it + it[-1:] * (count - len(it)) for it in (firsts, seconds))
    return list(dict.fromkeys(zip(firsts, seconds, strict=True)))


def _first_axis(code: str, axes: set[str]) -> str:
    """Returns "row" or "x" for which comes first in the code's start and finish, or "" if unsure.

    `axes` has the name of each pair's first number: "row", "x", or "first" if it has none. Unless
    that is always "row", it goes by how the code indexes its grid, as in maze[y][x].
    """
    if axes == {"row"}:
        return "row"
    y_is_the_row = re.search(X_FIRST, code)
    # Only an index that names x shows which x is. For a pair with no names, [row][col] will do.
    first_is_the_row = re.search(X_IS_THE_ROW if axes == {"x"} else ROW_FIRST, code)
    if first_is_the_row:
        return "" if y_is_the_row else "row"
    if not y_is_the_row:
        return ""
    firsts = {letter.lower() for letter in re.findall(UNPACKED, code)}  # as in `x, y = start`
    if axes == {"x"} or firsts == {"x"} or (not firsts and "java.awt.Point" in code):
        return "x"
    return "row" if firsts == {"y"} else ""


def ends_in_call(code: str, maze_name: str) -> Ends:
    """Returns the start and the finish from a call in code such as solve(maze, (0, 0), (4, 4)).

    Two numbers are the start alone. With no such call, `points` is empty.
    """
    call = re.search(rf"\w\( *{maze_name} *,((?:[\s,()\[\]{{}}]|\d+|new \w+){{4,60}})", code)
    numbers = [int(each) for each in re.findall(r"\b\d{1,4}\b", call[1])] if call else []
    if len(numbers) not in (2, 4):
        return Ends({})
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    points = dict(zip(("start", "finish"), pairs, strict=False))
    return Ends(points, "" if re.search(X_FIRST, code) else "row", 0, "a call's arguments")


def _coordinates(
    end: str, assigned: list[NamedValue], known: dict[str, str]
) -> Iterator[tuple[str, int]]:
    """Yields each coordinate that the code gives to "start" or "finish", such as ("row", 3).

    The axis is "row", "col", "x" or "y", or "first" or "second" in a pair with no names. `known`
    has the code's constants by name.
    """
    spelled = rf"(?:maze|player)?({AXIS})?(?:{NAMES[end]})(?:ing)?(?:{NOUN})?({AXIS})?"
    naming = re.compile(rf"{spelled}|{INITIALS[end]}([rcxy])")
    for name, value, _ in assigned:
        named = naming.fullmatch(re.sub(r"[\d_.]|self|this", "", name.lower()))
        if not named:
            continue
        axis, pair = "".join(named.groups("")), re.search(PAIR, value)
        parts = [(AXES[axis], value)] if axis in AXES else []
        if pair and not axis:
            parts = [(AXES.get(pair[1], "first"), pair[2]), (AXES.get(pair[3], "second"), pair[4])]
        for axis, written in parts:
            number = _evaluated(written, known)
            if number is not None:
                yield axis, number


def _evaluated(written: str, known: dict[str, str]) -> int | None:
    """Works out a coordinate in code, such as "3", "SIZE" or "n - 1", or returns None.

    `known` has the values of names. A name in lower case is looked up only if a digit is subtracted
    from it.
    """
    name, _, less = written.replace(" ", "").partition("-")
    if less or name.isupper():
        name = known.get(name, name)
    name = known.get(name, name) if name in ("_ROWS", "_COLS") else name
    return int(name) - int(less or 0) if name.isdecimal() and re.fullmatch(r"\d?", less) else None
