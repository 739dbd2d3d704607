"""A program's lines are numbered through all its files, so that a line is one integer."""

from collections.abc import Sequence

LINES_PER_FILE = 100_000


def file_of(line: int, files: Sequence[str]) -> str:
    """Its name, unless the program has only one."""
    return files[line // LINES_PER_FILE] if len(files) > 1 and line else ""


def described(line: int, file: str) -> str:
    return f"line {line % LINES_PER_FILE}" + (f" of {file}" if file else "")
