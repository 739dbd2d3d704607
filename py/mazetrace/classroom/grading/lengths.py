"""Finds the lengths that a program's output states, among all the numbers that it prints."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mazetrace.views.wording import TERMINAL_CODE

LAST_LINES, LONGEST_LINE = 200, 300
MOST_ALIKE = 3  # any more lines of one form are a log
MOST_APART = 3  # of two guesses at one length
NUMBER = re.compile(r"(?<!\d)(\d{1,9})(?:\.0+)?(?!\d)")
# A percentage, a fraction, a cell, a size and a name.
NO_LENGTH = re.compile(r"\d+ ?%|\d+\.\d*[1-9]\d*|[(\[] *\d+, *\d+ *[)\]]|\d+ ?(x|by) ?\d+|\w+\.txt")
LENGTH = re.compile(r"\blen\b|leng[th]|\blong|distan|l[äa]e?nge|lunghezza|comprimento")
UNIT = re.compile(
    r"step|move|cell|char|space|square|tile|block|path|route|solution|cost|\bx('?s)?\b"
    r"|pasos|camino|schritt|chemin|[^\W\x00-\x7f]"
)
OF_THE_MAZE = re.compile(r"(maze|row|col|line|name)\w* length")
COUNTED_OTHERWISE = re.compile(r"move|step|includ|with |counting|total|edge|visit|explor")
HEDGE = re.compile(r"\W*((or|to|maybe|perhaps|possibly)\W*)*")


class Stated(NamedTuple):
    """This is a number that a program's output may be giving as the length of its path."""

    number: int
    is_plain: bool  # it is called the length, with no word of its being counted in another way


def stated_in(text: str) -> list[Stated]:
    """Lists the numbers that the end of a program's output gives as the length of its route.

    It reads the last LAST_LINES lines. A line that recurs with other numbers is a log, and only its
    last copy can count.
    """
    lines = TERMINAL_CODE.sub("", text).lower().splitlines()[-LAST_LINES:]
    lines = [NO_LENGTH.sub(" ", line) for line in lines if len(line) < LONGEST_LINE]
    lines = _with_labels_joined(lines)
    forms = [NUMBER.sub("0", line) for line in lines]
    counts, last = Counter(forms), dict(zip(forms, lines, strict=True))
    found: list[Stated] = []
    for line, form in zip(lines, forms, strict=True):
        if counts[form] <= MOST_ALIKE:
            found += _in_line(line)
    for form, line in last.items():
        if counts[form] > MOST_ALIKE:  # such as the best so far, of which only the last stands
            found += [each._replace(is_plain=False) for each in _in_line(line) if each.is_plain]
    return found


def _with_labels_joined(lines: list[str]) -> list[str]:
    """Returns the lines, with a label such as "the length is" joined to a number on the next."""
    joined: list[str] = []
    for line in lines:
        is_after_a_label = joined and LENGTH.search(joined[-1]) and not NUMBER.search(joined[-1])
        if is_after_a_label and NUMBER.match(line.strip()):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _in_line(line: str) -> Iterator[Stated]:
    """Yields each number in a lower-case line of output that may be the length of a route.

    It may be called a length, have a unit such as "steps", or be alone on the line.
    """
    words, is_after_a_length = NUMBER.split(line), False
    for at in range(1, len(words), 2):
        before, number, after = words[at - 1], int(words[at]), words[at + 1]
        if re.fullmatch(r" ?(is|:|=) *", after) and at + 2 < len(words):  # as in "path 1 is 15"
            words[at + 1] = before + after
            continue
        own = before + re.split(r"[,;()]|\. ", after)[0]
        is_near = is_after_a_length and abs(number - int(words[at - 2])) <= MOST_APART
        is_hedge = is_near and bool(HEDGE.fullmatch(before))
        is_length = is_hedge or bool(LENGTH.search(own) and not OF_THE_MAZE.search(own))
        if at + 2 < len(words) and after.rstrip().endswith((":", "=")):
            is_length = is_hedge or bool(LENGTH.search(before))  # what follows is the next label
        is_after_a_length = is_length or bool(UNIT.search(own)) or line.strip() == words[at]
        if is_after_a_length:
            yield Stated(number, is_length and not COUNTED_OTHERWISE.search(own))
