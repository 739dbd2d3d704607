"""This module works out what each column of a gradebook holds."""

import re
from collections import Counter
from typing import NamedTuple

from mazetrace.classroom.spreadsheet import CsvCell
from mazetrace.classroom.students.columns import roles_of
from mazetrace.mazes.errors import MazeError

HEADING_WITHIN = 10  # rows


class Platform(NamedTuple):
    """This says how to recognise one learning platform's gradebook, by patterns for headings."""

    name: str
    sign: str  # a heading that only it has
    column: str  # the heading of a column that takes a grade, with its maximum if it says
    key: str = "(?!)"  # the heading of the ID that its zip of submissions has too


# Canvas's sign is the weakest, so it is last.
PLATFORMS = (
    Platform("Moodle", "maximum grade", "grade", "identifier"),  # an assignment's worksheet
    Platform("Moodle", "last downloaded from this course", r"(?!.* total \().* \(real\)"),
    Platform(
        "Blackboard",
        r".*\[total pts:.*",
        r"(?!(weighted )?total ).*\[total pts: (?P<most>[\d., ]*\d)[^\]]*\].*",
        "username",
    ),
    Platform(
        "Brightspace", "end-of-line indicator", r".* points grade(.*maxpoints:(?P<most>[\d.,]+))?.*"
    ),
    Platform("Canvas", "sis login id|sis user id|section", r".* \(\d+\)", "id"),
)
ANY_OTHER = Platform("", "", ".+")


class Picks(NamedTuple):
    """This holds the instructor's choice of columns, by heading, and of the maximum grade.

    For a column, None means the platform's usual one, and "" means none.
    """

    names: list[str] | None = None
    id: str | None = None
    group: str | None = None
    out_of: float | None = None


class GradebookLayout:
    """This says which platform wrote a gradebook, and where its names, IDs and grades are."""

    def __init__(self, rows: list[list[CsvCell]], picks: Picks) -> None:
        """Finds a gradebook's platform, its headings, and its columns of names, IDs and grades."""
        self.platform, self.top = _recognised(rows)
        self.headings = [cell.text for cell in rows[self.top]]
        self.labels = _labels(self.headings)
        self.columns = self.matching(self.platform.column)
        roles = roles_of(self.headings)
        self.ids = [at for at, role in roles.items() if role == "id"]
        self.names = self._picked(picks.names, _name_columns(roles))
        self.key = self._picked(_listed(picks.id), self.matching(self.platform.key))[:1]
        self.group = self._picked(_listed(picks.group), self.matching("group"))[:1]

    def matching(self, pattern: str) -> list[int]:
        """Lists the indexes of the columns whose whole heading matches the pattern, in any case."""
        return [at for at, heading in enumerate(self.headings) if _whole_match(pattern, heading)]

    def stated_most(self, at: int) -> str:
        """Returns, as text, the maximum grade that the heading of column `at` states, or "".

        A column of percentages gives "100".
        """
        if "percentage]" in self.headings[at].lower():
            return "100"
        found = _whole_match(self.platform.column, self.headings[at])
        return (found and found.groupdict().get("most")) or ""

    def takes_points(self, at: int) -> bool:
        """Says whether the column with that index takes a number.

        It does unless a Blackboard heading says that it is shown another way, such as a letter.
        """
        shown_as = re.search(r"\[total pts: [\d., ]+([^\]]*)\]", self.headings[at], re.I)
        return not shown_as or shown_as[1].lower() in ("", "score", "percentage")

    def _picked(self, labels: list[str] | None, usual: list[int]) -> list[int]:
        """Returns the indexes of the columns with those labels, or `usual` if `labels` is None.

        An empty label is skipped, and an unknown one raises MazeError.
        """
        if labels is None:
            return usual
        for label in filter(None, labels):
            if label not in self.labels:
                raise MazeError(
                    f"No column is called “{label}”. They are: {'; '.join(self.labels)}."
                )
        return [self.labels.index(label) for label in labels if label]


def _listed(label: str | None) -> list[str] | None:
    """Returns a list of just that label, or None for None."""
    return None if label is None else [label]


def _whole_match(pattern: str, heading: str) -> re.Match[str] | None:
    """Returns the match of a column's whole heading with a pattern, in any letter case, or None."""
    return re.fullmatch(pattern, heading, re.I | re.S)


def _name_columns(roles: dict[int, str]) -> list[int]:
    """Lists the indexes of up to two columns that hold a student's name, a first name first.

    `roles` says what each column holds, by index: "first", "last", "name" or "id".
    """
    columns = {role: at for at, role in reversed(roles.items())}
    parts = [columns[role] for role in ("first", "last", "name") if role in columns]
    return parts[:2]


def _labels(headings: list[str]) -> list[str]:
    """Returns the headings made safe to show, with its column's number after any repeated one."""
    shown = [heading.encode(errors="replace").decode() for heading in headings]
    counts = Counter(shown)
    return [it if counts[it] == 1 else f"{it} (column {at})" for at, it in enumerate(shown, 1)]


def _recognised(rows: list[list[CsvCell]]) -> tuple[Platform, int]:
    """Returns the learning platform that exported these CSV rows, and the index of the headings.

    An unknown platform is `ANY_OTHER`. It raises MazeError if the rows cannot be a gradebook.
    """
    first = rows[:HEADING_WITHIN]
    for top, row in enumerate(first):
        for platform in PLATFORMS:
            has_grades = any(_whole_match(platform.column, cell.text) for cell in row)
            if has_grades and any(_whole_match(platform.sign, cell.text) for cell in row):
                return platform, top
    words = [
        sum(bool(re.search(r"[^\W\d_]{2}|[^\W\0-\xff]", it.text)) for it in row) for row in first
    ]
    if max(words, default=0) < 2 or len(rows) < 2:
        raise MazeError("This is not a gradebook: it needs a row of headings, and then students.")
    return ANY_OTHER, next(top for top, count in enumerate(words) if count > max(words) / 2)
