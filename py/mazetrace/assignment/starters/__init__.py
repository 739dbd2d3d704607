"""Programs that read an assignment's maze and give its answer, with the search left to write."""

from mazetrace.assignment.table import Assignment
from mazetrace.runners.languages import family_of

from . import cpp, python


def starters(assignment: Assignment, supplied: dict[str, str]) -> dict[str, str]:
    """By language. Where code is supplied, only that can say what a student is to write."""
    return {
        "python": _quoted(supplied, "python", "#") or python.starter(assignment),
        "cpp": _quoted(supplied, "c", "//") or cpp.starter(assignment),
    }


def _quoted(supplied: dict[str, str], family: str, mark: str) -> str:
    """The supplied files of one language, as a comment."""
    lines = []
    for name, text in supplied.items():
        if family_of(name) == family:
            lines += ["", f"{name}:", *(f"    {line}".rstrip("\\ ") for line in text.splitlines())]
    if lines:
        lines.insert(0, "Write what your instructor's code needs from you.")
    return "".join(f"{mark} {line}".rstrip() + "\n" for line in lines)
