"""Puts the instructor's files with a student's."""

import re
import sys
from collections.abc import Callable

from mazetrace.runners.contract import language_of
from mazetrace.runners.languages import IN_C, bare_name, family_of, has_main, is_imported

from .table import Assignment

IMPORT = re.compile(r"^\s*(?:from|import) +(\w+)", re.M)
MAIN = re.compile(rf"{IN_C.pattern}|(?P<main>(?<![\w.>])(_t)?main(?=\s*\())", re.S)
LIBRARIES = {*sys.stdlib_module_names, "numpy", "matplotlib"}


def supplied_files(assignment: Assignment, load: Callable[[str], str]) -> dict[str, str]:
    return {bare_name(name): load(name) for name in assignment.supplied}


def with_supplied(files: dict[str, str], supplied: dict[str, str]) -> dict[str, str]:
    """Both are by bare name. The main file is first, in `files` and in the result."""
    if not (files and supplied):
        return files
    first = next(iter(files))
    family = family_of(first)
    given = {name: text for name, text in supplied.items() if family_of(name) in (family, "")}
    replaced = {name.lower() for name in given}
    own = {name: text for name, text in files.items() if name.lower() not in replaced}
    mains = (name for name in given if _is_a_main(name, given, own) or name == first)
    if not (main := next(mains, "")):
        return own | given
    if family == "c":
        own = {name: MAIN.sub(_out_of_the_way, text) for name, text in own.items()}
    if family == "python":
        own = _named_as_imported(own, given)
    return {main: given[main]} | own | given


def _is_a_main(name: str, given: dict[str, str], own: dict[str, str]) -> bool:
    if language_of(name) == "python":
        return not is_imported(name, given | own) and bool(_wanted_modules(given))
    return bool(language_of(name)) and has_main(given[name])


def _wanted_modules(given: dict[str, str]) -> set[str]:
    """Those that the student is to write."""
    sources = (text for name, text in given.items() if language_of(name))
    modules = {module for text in sources for module in IMPORT.findall(text)} - LIBRARIES
    return {f"{module}.py" for module in modules} - given.keys()


def _named_as_imported(own: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    """A platform renames files, and so does an instructor who keeps a class in one folder."""
    missing = _wanted_modules(given) - own.keys()
    if len(missing) != 1 or not own:
        return own
    (_, text), *helpers = own.items()
    return {missing.pop(): text} | dict(helpers)


def _out_of_the_way(token: re.Match[str]) -> str:
    """A program can have only one main. No line moves."""
    return "students_main" if token["main"] else token[0]
