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
    """This is one column of a gradebook that might be filled, with what it holds now."""

    label: str
    texts: list[str]  # of its students' cells
    takes_points: bool  # and not a letter, a tick or a text

    @property
    def holds_grades(self) -> bool:
        """Says whether this gradebook column already has a grade in any cell.

        Blanks do not count, and nor do words for "no grade yet" or "excused".
        """
        return not all(NO_GRADE.fullmatch(text) or EXCUSED.fullmatch(text) for text in self.texts)


class Choice(NamedTuple):
    """This is the heading of the column to fill, or None and a question for the instructor."""

    label: str | None
    question: str = ""  # why there is no label


def choose_column(columns: list[Column], wanted: str) -> Choice:
    """Chooses the gradebook's column whose heading is or has `wanted`, or else gives a question.

    It asks if no heading matches, or several do. If `wanted` is "", it chooses only a column that
    is empty and takes points, and is the only one about mazes or the only one of all.
    """
    labels = [column.label for column in columns]
    if not wanted:
        return _obvious_column(columns)
    found = [wanted] if wanted in labels else [it for it in labels if wanted.lower() in it.lower()]
    if len(found) == 1:
        return Choice(found[0])
    how_many = "More than one heading has" if found else "No heading has"
    return Choice(None, f"{how_many} “{wanted}” in it. Which column is it?")


def _obvious_column(columns: list[Column]) -> Choice:
    """Chooses a gradebook's only column about mazes, or its only one, or else gives a question.

    It also asks if that column holds grades, does not take points, or is for such work as a quiz.
    """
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
    """Returns the one text, such as "needs marking", that all these cells hold, or else "".

    Excused cells are ignored, and a number does not count.
    """
    words = {text for text in texts if not EXCUSED.fullmatch(text)}
    if len(words) != 1 or NUMBER.fullmatch(min(words)):
        return ""
    return min(words)
