"""Works out what course.toml should hold for a new [assignment]. The page edits its text."""

from typing import Any

from mazetrace.assignment.table import HANDOUT, Assignment

from .settings import read_course
from .tables import FORMAT, read_toml

TomlTable = dict[str, Any]
ALWAYS_SAID = "file", "answer", "answer_file"
ONLY_FOR = {"mark": "grid", "moves": "moves"}


def course_settings(earlier: str, assignment: Assignment, rubric: TomlTable) -> TomlTable:
    """Returns the settings of the `earlier` course.toml, updated with an assignment and a rubric.

    `earlier` is that file's text, and a mistake in it raises MazeError. Settings that have not
    changed stay as they were. A new assignment drops the earlier `add_mazes` and `remove_mazes`.
    """
    settings: TomlTable = {"format": FORMAT, **read_toml(earlier, "course.toml")}
    course = read_course(earlier)
    amounts = dict(settings.get("rubric", {}))
    if assignment.as_table() != course.assignment.as_table():
        settings["assignment"] = _table_of(assignment, settings.get("assignment", {}))
        for key in "add_mazes", "remove_mazes":  # these mazes were for the other assignment
            amounts.pop(key, None)
    in_use = course.rubric._asdict()
    for key, value in rubric.items():
        if _comparable(value) != _comparable(in_use[key]):
            amounts[key] = value
    if amounts or "rubric" in settings:
        settings["rubric"] = amounts
    return settings


def _table_of(assignment: Assignment, earlier: TomlTable) -> TomlTable:
    """Returns an assignment as the settings to go under [assignment] in course.toml.

    A default is left out, unless it is in `ALWAYS_SAID` or in `earlier`, where it may have a
    comment. `earlier` is the table as it was. A key that this kind of answer does not use is always
    left out.
    """
    usual, table = HANDOUT.as_table(), {}
    for key, value in assignment.as_table().items():
        is_used = ONLY_FOR.get(key, assignment.answer) == assignment.answer
        if is_used and (value != usual.get(key) or key in ALWAYS_SAID or key in earlier):
            table[key] = value
    return table


def _comparable(value: Any) -> Any:
    """Returns a list or tuple as a sorted list, to ignore order, and other values as they are."""
    return sorted(value) if isinstance(value, list | tuple) else value
