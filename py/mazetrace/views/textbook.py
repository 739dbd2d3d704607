"""This module reads static/listings. A marker such as @look ties a line to what a search does."""

import re
from typing import NamedTuple

from mazetrace.mazes import trace as kind
from mazetrace.mazes.solvers.solution import Solution

MARKERS = re.compile(r"\s+(?:#|//|--) (@.*)$")


class Language(NamedTuple):
    """This is a language of the listings: its name on the page, and its files' suffix."""

    title: str
    suffix: str


LANGUAGES = {
    "python": Language("Python", "py"),
    "pseudocode": Language("Pseudocode", "txt"),
    "cpp": Language("C++", "cpp"),
    "java": Language("Java", "java"),
    "ada": Language("Ada", "adb"),
    "engine": Language("Engine", ""),
}
MARKER_OF_KIND = {
    kind.CALL: "enter",
    kind.DEAD_END: "dead-end",
    kind.FORGET: "erase",
    kind.DISCOVER: "add",
    kind.DISCOVER_BACK: "add",
    kind.EXPAND: "take",
    kind.EXPAND_BACK: "take",
    kind.MARK: "path",
    kind.FILL: "fill",
    kind.DEEPEN: "deepen",
    kind.WALK: "walk",
    kind.RUB_OUT: "rub-out",
}


class ListingLine(NamedTuple):
    """This is one line of a listing, with its markers taken off the text and without their @."""

    text: str
    markers: list[str]


def parse_listing(source: str, algorithm: str) -> list[ListingLine]:
    """Splits a listing's text into lines, and takes off each one's trailing tags, such as @look.

    The tags are kept as the line's `markers`. A line tagged for one algorithm, as by @only-astar,
    is left out for any other.
    """
    lines = []
    for line in source.splitlines():
        found = MARKERS.search(line)
        markers = re.findall(r"@(\S+)", found[1]) if found else []
        only = [marker for marker in markers if marker.startswith("only-")]
        if not only or f"only-{algorithm}" in only:
            lines.append(ListingLine(MARKERS.sub("", line), [m for m in markers if m not in only]))
    return lines


def marker_at(solution: Solution, step: int) -> str:
    """Returns the tag, such as "enter", of the line of code that made this step of a search.

    It is "" for step 0, and for any step past the end.
    """
    if not 0 < step <= len(solution.trace):
        return ""
    event, maze = solution.trace.events[step - 1], solution.maze
    what, cell = event & kind.KIND_MASK, event & kind.CELL_MASK
    if what == kind.FOUND:
        if not solution.method.recursive:
            return "path"
        return "found" if cell in maze.finish_cells else "mark"
    if what == kind.DISCOVER and cell == maze.start_cell:
        return "begin"
    if what == kind.DISCOVER_BACK and cell in maze.finish_cells:
        return "begin-back"
    return MARKER_OF_KIND[what]
