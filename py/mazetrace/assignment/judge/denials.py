"""This module finds where a text says that a maze has no path."""

import re
from typing import Literal, NamedTuple

ROOM_AROUND = 10  # characters beside a phrase that still stands alone, as in "Sorry: no path."


class Denial(NamedTuple):
    """This is a phrase that says a maze has no path, and how prominently a text says it."""

    phrase: str
    form: Literal["alone", "in a sentence", "in a log"]


def find_denial(phrases: tuple[str, ...], lines: list[str]) -> Denial | None:
    """Finds the first of the phrases that appears as whole words, in any letter case.

    It returns None if none does.
    """
    for phrase in phrases:
        words = r"\s+".join(map(re.escape, phrase.split()))
        pattern = re.compile(rf"(?<!\w){words}(?!\w)", re.I)
        if pattern.search("\n".join(lines)):
            saying = [line.strip() for line in lines if pattern.search(line)]
            return Denial(phrase, _form_of(phrase, saying))
    return None


def _form_of(phrase: str, saying: list[str]) -> Literal["alone", "in a sentence", "in a log"]:
    """Says how prominently a phrase such as "no path" appears in `saying`, the lines with it.

    It is "alone" if a line has little else, "in a sentence" if just one longer line has it, and
    otherwise "in a log". Lines with other numbers do not count. A phrase with no letters, such as
    -1, is "alone" if it is a whole line, and otherwise "in a log".
    """
    if not re.search(r"[^\W\d]", phrase):
        # A number such as -1 or 0 is also found among coordinates and in grids.
        return "alone" if phrase in saying else "in a log"
    # A line such as "No path from (3, 4)" is about one cell, and not about the maze.
    without_numbers = [line for line in saying if not re.search(r"\d", line.replace(phrase, ""))]
    if any(len(line) < 2 * len(phrase) + ROOM_AROUND for line in without_numbers):
        return "alone"
    return "in a sentence" if len(without_numbers) == 1 else "in a log"
