"""What a runner is given."""

from typing import Any, NamedTuple

Ending = dict[str, Any]


class Program(NamedTuple):
    files: dict[str, str]  # by bare name, the main one first
    given: str  # the text of any file that it opens and that is missing
    arguments: list[str]
    typed: str
    offers: list[list[Any]]  # arguments to try on a file that defines a function and never calls it
    insists: bool  # on making that call, even if the file has already made one
    max_depth: int

    @property
    def main(self) -> str:
        return next(iter(self.files))
