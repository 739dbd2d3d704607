"""This module knows the languages: their files' endings, comments, strings and main programs."""

import json
import re

from mazetrace.mazes.errors import MazeError

# static/js/languages.js has the same endings, and a test keeps the two alike.
LANGUAGES = {"py": "python", "ipynb": "python", "c": "c", "java": "java"}
LANGUAGES |= dict.fromkeys(["cpp", "cc", "cxx", "c++"], "cpp")
HEADERS = "h", "hh", "hpp", "hxx", "tpp", "inl"  # these are included, and never compiled alone

QUOTED = r'"(?:\\.|[^"\\\n])*"' + r"|'(?:\\.|[^'\\\n])*'"
TRIPLE_QUOTED = '""".*?"""'
IN_C = re.compile(
    rf'(?P<string>{TRIPLE_QUOTED}|R"\(.*?\)"|{QUOTED})|(?P<comment>//[^\n]*|/\*.*?(?:\*/|$))', re.S
)
IN_PYTHON = re.compile(
    rf"(?P<string>'{{3}}.*?'{{3}}|{TRIPLE_QUOTED}|{QUOTED})|(?P<comment>#[^\n]*)", re.S
)
MAIN = re.compile(r"(?<![\w.>])(_t)?main(?=\s*\()")
NOTEBOOK_COMMAND = re.compile(r"^([ \t]*)([%!][%\w].*)", re.M)


def bare_name(path: str) -> str:
    """Returns a file's name without its folders, whichever slash parts them."""
    return re.split(r"[\\/]", path)[-1]


def _suffix_of(name: str) -> str:
    """Returns what follows a name's last dot, in lower case, or "" if it has no dot."""
    return name.rpartition(".")[2].lower() if "." in name else ""


def language_of(name: str) -> str:
    """Returns "python", "c", "cpp" or "java" by a file's name, or "" for a header or other."""
    return LANGUAGES.get(_suffix_of(name), "")


def family_of(name: str) -> str:
    """Returns "c" for the name of a C or C++ file or header, and else "python", "java" or ""."""
    if _suffix_of(name) in HEADERS or language_of(name) == "cpp":
        return "c"
    return language_of(name)


def is_code(name: str) -> bool:
    """Says whether a file's name is that of source code or a header, in a language that is run."""
    return bool(family_of(name))


def is_notebook(name: str) -> bool:
    """Says whether a file's name ends in .ipynb, as a Jupyter notebook's does."""
    return _suffix_of(name) == "ipynb"


def script_name(name: str) -> str:
    """Returns a notebook's name with .py in place of .ipynb, and any other name as it is."""
    return name.rpartition(".")[0] + ".py" if is_notebook(name) else name


def code_of_notebook(text: str) -> str:
    """Joins a Jupyter notebook's code cells as Python, or raises MazeError if it is damaged.

    A line that is for Jupyter, such as "%matplotlib inline", becomes `pass`.
    """
    try:
        cells = json.loads(text)["cells"]
        code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise MazeError("This notebook is damaged. Export its code as a .py file.") from error
    # A line such as "%matplotlib inline" or "!pip install" is for Jupyter, and is not Python.
    return NOTEBOOK_COMMAND.sub(r"\1pass  # \2", "\n\n".join(code)) + "\n"


def strings_and_comments(name: str) -> re.Pattern[str]:
    """Returns a pattern that matches a string or a comment in the named file's language.

    It has the groups "string" and "comment". Any file that is not Python gets C's.
    """
    return IN_PYTHON if language_of(name) == "python" else IN_C


def without_comments(name: str, text: str) -> str:
    """Removes the comments from a file's text. No line moves. `name` shows its language."""

    def kept(token: re.Match[str]) -> str:
        """Returns a string unchanged, or only the line ends of a comment."""
        return "\n" * token[0].count("\n") if token["comment"] else token[0]

    return strings_and_comments(name).sub(kept, text)


def code_and_quoted(name: str, text: str) -> list[str]:
    """Splits a file's text into parts that are code, and then a string or a comment, by turns.

    The first and last parts are code, which may be empty. `name` shows the file's language.
    """
    parts, done = [], 0
    for token in strings_and_comments(name).finditer(text):
        parts += [text[done : token.start()], token[0]]
        done = token.end()
    return [*parts, text[done:]]


def has_main(text: str) -> bool:
    """Says whether C, C++ or Java has a main function."""
    return bool(MAIN.search(IN_C.sub("", text)))


def is_imported(name: str, files: dict[str, str]) -> bool:
    """Says whether another of the files imports the Python file of that name."""
    module = re.escape(bare_name(name).rpartition(".")[0])
    others = (text for other, text in files.items() if other != name and language_of(other))
    use = rf"^\s*(from [\w.]*|import ([\w.]+, *)*[\w.]*|from \. import .*)\b{module}(?![\w.])"
    return any(re.search(use, text, re.M) for text in others)


def begins_a_program(name: str, files: dict[str, str]) -> bool:
    """Says whether a file has a main function, or is a Python file that no other imports."""
    if language_of(name) == "python":
        return not is_imported(name, files)
    return bool(language_of(name)) and has_main(files[name])


def main_first(files: dict[str, str]) -> dict[str, str]:
    """Returns the same files, reordered so that the program's main file comes first.

    C and C++ are preferred to Python, and that to Java. If no file has a main function, the first
    in the language is taken. It raises MazeError if no file is in any of them.
    """
    for languages in ("c", "cpp"), ("python",), ("java",):
        names = [name for name in files if language_of(name) in languages]
        if names:
            main = max(names, key=lambda name: begins_a_program(name, files))
            return {main: files[main]} | files
    raise MazeError("None of these is a program, whose name ends in .py, .c, .cpp or .java.")
