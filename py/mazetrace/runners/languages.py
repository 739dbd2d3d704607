"""What the text of a program shows without being run."""

import re

from mazetrace.mazes.errors import MazeError

from .contract import language_of

QUOTED = r'''""".*?"""|R"\(.*?\)"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
IN_C = re.compile(rf"{QUOTED}|(?P<comment>//[^\n]*|/\*.*?(?:\*/|$))", re.S)
IN_PYTHON = re.compile(rf"'''.*?'''|{QUOTED}|(?P<comment>#[^\n]*)", re.S)


def without_comments(name: str, text: str) -> str:
    """No line moves."""
    tokens = IN_PYTHON if language_of(name) == "python" else IN_C
    return tokens.sub(lambda each: "\n" * each[0].count("\n") if each["comment"] else each[0], text)


def has_main(text: str) -> bool:
    return bool(re.search(r"\b(_t)?main\s*\(", IN_C.sub("", text)))


def is_imported(name: str, files: dict[str, str]) -> bool:
    module = re.escape(bare_name(name).rpartition(".")[0])
    others = (text for other, text in files.items() if other != name and language_of(other))
    use = rf"^\s*(from [\w.]*|import ([\w.]+, *)*[\w.]*|from \. import .*)\b{module}(?![\w.])"
    return any(re.search(use, text, re.M) for text in others)


def bare_name(path: str) -> str:
    return re.split(r"[\\/]", path)[-1]


def family_of(name: str) -> str:
    """Files of one family can be built together. A file that is not code has none."""
    is_c = language_of(name) in ("c", "cpp") or re.search(r"\.(h|hh|hpp|hxx)$", name, re.I)
    return "c" if is_c else language_of(name)


def main_first(files: dict[str, str]) -> dict[str, str]:
    """The main file is the compiled one with main(), or the Python one that no other imports."""
    for languages in ("c", "cpp"), ("python",), ("java",):
        if names := [name for name in files if language_of(name) in languages]:
            main = max(names, key=lambda name: begins_a_program(name, files))
            return {main: files[main]} | files
    raise MazeError("None of these is a program, whose name ends in .py, .c, .cpp or .java.")


def begins_a_program(name: str, files: dict[str, str]) -> bool:
    if language_of(name) == "python":
        return not is_imported(name, files)
    return bool(language_of(name)) and has_main(files[name])
