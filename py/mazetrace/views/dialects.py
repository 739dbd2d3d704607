"""This module knows what a listing calls things, so that the stack and the locals match it."""

import re
from typing import Any, NamedTuple

from .textbook import ListingLine
from .wording import number

COMMENT = re.compile(r"(//|--|#) .*")
RESULTS = {
    "python": ("returned False", "returned True"),
    "pseudocode": ("returned failure", "returned success"),
    "cpp": ("returned false", "returned true"),
    "java": ("returned false", "returned true"),
    "ada": ("left Success False", "set Success to True"),
}
UNDER_A_LIMIT = "returned an f over the limit", "returned FOUND"
NEIGHBOUR_NAMES = {"r": "r={r} c={c}", "To": "To=({r}, {c})", "to": "to=({r}, {c})"}
ENGLISH = {"to", "cell", "start", "facing", "lowest"}  # in pseudocode these are only words


class Frame(NamedTuple):
    """This says how the page writes a frame of the call stack."""

    name: str  # of the recursive function
    neighbour: str  # a template, with {r} and {c}
    results: tuple[str, str]  # on failure, and on success
    caller: str  # the function that begins the recursion, if the listing has one


class Dialect:
    """This writes names and values as one listing, in one language, has them."""

    def __init__(self, language: str, lines: list[ListingLine]) -> None:
        self.language = language
        self.code = [line._replace(text=COMMENT.sub("", line.text)) for line in lines]
        self.names = self._names(self.code)

    @property
    def frame(self) -> Frame:
        """Returns the words in which the page shows this code listing's calls on the stack.

        Those are its recursive function's name, its caller's, how it names a neighbour, and its
        words for failure and success.
        """
        header = next((line.text for line in self.code if "enter" in line.markers), "")
        found = re.search(r"(\w+) ?\(", header)
        name = found[1] if found else "solve"
        templates = (each for word, each in NEIGHBOUR_NAMES.items() if word in self.names)
        results = UNDER_A_LIMIT if "FOUND" in self.names else RESULTS[self.language]
        caller = "solve" if name != "solve" and "solve" in self.names else ""
        return Frame(name, next(templates, ""), results, caller)

    def variables(self, marker: str, values: dict[str, Any]) -> list[str]:
        """Lists "name=value" for each of `values` that the code listing names by a given line.

        That line is the first with the tag `marker`, such as "enter".
        """
        at = next((at for at, line in enumerate(self.code) if marker in line.markers), -1)
        declared = self._names(self.code[: at + 1 + (marker == "enter")])  # a header may wrap
        return [f"{name}={self.written(values[name])}" for name in values if name in declared]

    def written(self, value: object) -> str:
        """Returns a value as text in the code listing's language, such as {1, 2} in C++."""
        if isinstance(value, tuple) and self.language == "cpp":
            return "{{{}, {}}}".format(*value)
        if value is None and self.language != "python":
            return "{}" if self.language == "cpp" else "none"
        return number(value) if isinstance(value, float) else str(value)

    def _names(self, lines: list[ListingLine]) -> set[str]:
        """Returns the set of words in those lines of code, less pseudocode's plain English."""
        words = {word for line in lines for word in re.findall(r"\w+", line.text)}
        return words - ENGLISH if self.language == "pseudocode" else words
