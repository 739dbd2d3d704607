"""What a runner is given."""

from typing import Any, NamedTuple

Ending = dict[str, Any]
LANGUAGES = {"py": "python", "c": "c", "java": "java"} | dict.fromkeys(
    ["cpp", "cc", "cxx", "c++"], "cpp"
)


class Program(NamedTuple):
    files: dict[str, str]  # by bare name, the main one first
    given: str  # the text of any file that it opens and that is missing
    arguments: list[str]
    typed: str
    offers: list[list[Any]]  # arguments to try on a file that defines a function and never calls it
    insists: bool  # on making that call, even if the file has already made one
    max_depth: int
    is_watched: bool = True  # False is far quicker, and gives little but the ending

    @property
    def main(self) -> str:
        return next(iter(self.files))

    @property
    def language(self) -> str:
        return language_of(self.main)


def language_of(name: str) -> str:
    """Empty for a header, and for anything else that is not compiled or run by itself."""
    return LANGUAGES.get(name.rpartition(".")[2].lower(), "") if "." in name else ""
