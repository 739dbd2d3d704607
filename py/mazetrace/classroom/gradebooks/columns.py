"""Chooses the column of a gradebook to fill, but only where that is plain."""

import re
from typing import NamedTuple

NO_GRADE = re.compile(
    r"-*|needs (grading|marking).*|in progress.*|not (yet )?(graded|marked)", re.I
)
EXCUSED = re.compile(r"ex|excused|exempt(ed)?", re.I)
NUMBER = re.compile(r"-?[\d., ]+%?")
ABOUT_MAZES = re.compile(r"(?<![a-z])maze", re.I)
OTHER_WORK = re.compile(r"quiz|exam|\btest|midterm|essay|attendance|participation|survey", re.I)


class Column(NamedTuple):
    label: str
    texts: list[str]  # of its students' cells
    takes_points: bool  # and not a letter, a tick or a text

    @property
    def holds_grades(self) -> bool:
        """A word that is not known to mean "no grade yet" may be a grade."""
        return not all(NO_GRADE.fullmatch(text) or EXCUSED.fullmatch(text) for text in self.texts)


class Choice(NamedTuple):
    label: str | None
    question: str = ""  # why there is no label


def choose_column(columns: list[Column], wanted: str) -> Choice:
    """`wanted` is a heading, or a part of one, if the instructor has given it."""
    labels = [column.label for column in columns]
    if not wanted:
        return _unasked(columns)
    found = [wanted] if wanted in labels else [it for it in labels if wanted.lower() in it.lower()]
    if len(found) == 1:
        return Choice(found[0])
    how_many = "More than one heading has" if found else "No heading has"
    return Choice(None, f"{how_many} “{wanted}” in it. Which column is it?")


def _unasked(columns: list[Column]) -> Choice:
    likely = [column for column in columns if ABOUT_MAZES.search(column.label)] or columns
    if len(likely) != 1 or OTHER_WORK.search(likely[0].label):
        return Choice(None, "Which column is it?")
    label = likely[0].label
    if likely[0].holds_grades:
        return Choice(None, f"“{label}” is not empty, and may hold grades. Which column is it?")
    if not likely[0].takes_points:
        return Choice(None, f"“{label}” is not shown as points. Which column is it?")
    return Choice(label)


def placeholder_among(texts: list[str]) -> str:
    """Returns the word that fills all of these cells, as a platform's "needs marking" does."""
    words = {text for text in texts if not EXCUSED.fullmatch(text)}
    if len(words) != 1 or NUMBER.fullmatch(min(words)):
        return ""
    return min(words)
