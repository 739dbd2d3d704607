"""Puts the instructor's files with a student's."""

import re
import sys
from collections.abc import Callable

from mazetrace.runners.languages import (
    MAIN,
    bare_name,
    code_and_quoted,
    family_of,
    has_main,
    is_imported,
    language_of,
)

from .table import Assignment

IMPORT = re.compile(r"^\s*(?:from|import) +(\w+)", re.M)
LIBRARIES = {*sys.stdlib_module_names, "numpy", "matplotlib"}


def supplied_files(assignment: Assignment, load: Callable[[str], str]) -> dict[str, str]:
    """Returns the texts of the instructor's files, by name without any folder.

    `load` reads one from the course's folder.
    """
    return {bare_name(name): load(name) for name in assignment.supplied}


def with_supplied(files: dict[str, str], supplied: dict[str, str]) -> dict[str, str]:
    """Returns a student's files with the instructor's added, in place of any of the same name.

    All are texts by name, with the main file first. Files in another language are not added, and
    none are if the student has no files. If the instructor's code has the main program, a student's
    C or C++ `main` is renamed, and their Python file may be.
    """
    if not (files and supplied):
        return files
    first = next(iter(files))
    family = family_of(first)
    given = {name: text for name, text in supplied.items() if family_of(name) in (family, "")}
    replaced = {name.lower() for name in given}
    own = {name: text for name, text in files.items() if name.lower() not in replaced}
    mains = (name for name in given if _is_a_main(name, given, own) or name == first)
    main = next(mains, "")
    if not main:
        return own | given
    if family == "c":
        own = {name: _with_main_renamed(name, text) for name, text in own.items()}
    if family == "python":
        own = _named_as_imported(own, given)
    return {main: given[main]} | own | given


def _is_a_main(name: str, given: dict[str, str], own: dict[str, str]) -> bool:
    """Says whether that file of the instructor's is where the whole program begins.

    `given` has the instructor's files, and `own` the student's. A Python file is the beginning if
    nothing imports it, and the instructor's code imports a module that the student is to write. Any
    other code must have a main function.
    """
    if language_of(name) == "python":
        return not is_imported(name, given | own) and bool(_wanted_modules(given))
    return bool(language_of(name)) and has_main(given[name])


def _wanted_modules(given: dict[str, str]) -> set[str]:
    """Names the Python files that the instructor's code imports, and the student is to write.

    `given` has the instructor's texts by name. Any import that is neither among them nor a known
    library counts.
    """
    sources = (text for name, text in given.items() if language_of(name))
    modules = {module for text in sources for module in IMPORT.findall(text)} - LIBRARIES
    return {f"{module}.py" for module in modules} - given.keys()


def _named_as_imported(own: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    """Returns the student's files, with the first renamed to what the instructor's code imports.

    `own` has the student's files, and `given` the instructor's. It renames only if exactly one
    imported file is missing. Course platforms rename files, and so do instructors.
    """
    missing = _wanted_modules(given) - own.keys()
    if len(missing) != 1 or not own:
        return own
    (_, text), *helpers = own.items()
    return {missing.pop(): text} | dict(helpers)


def _with_main_renamed(name: str, text: str) -> str:
    """Returns C or C++ source with `main` renamed `students_main`. No line moves."""
    parts = code_and_quoted(name, text)
    parts[::2] = [MAIN.sub("students_main", code) for code in parts[::2]]
    return "".join(parts)
