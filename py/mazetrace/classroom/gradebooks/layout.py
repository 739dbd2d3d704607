"""What the columns of a gradebook hold: as its platform names them, or as the instructor says."""

import re
from collections import Counter
from typing import NamedTuple

from mazetrace.classroom.students.columns import roles_of
from mazetrace.mazes.errors import MazeError

from .csv_cells import Cell

HEADING_WITHIN = 10  # rows


class Platform(NamedTuple):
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
    """Headings. Each that is None is as the platform has it, and one that is empty is not used."""

    names: list[str] | None = None
    id: str | None = None
    group: str | None = None
    out_of: float | None = None


class Layout:
    def __init__(self, rows: list[list[Cell]], picks: Picks) -> None:
        self.platform, self.top = _recognised(rows)
        self.headings = [cell.text for cell in rows[self.top]]
        self.labels = _labels(self.headings)
        self.columns = self.matching(self.platform.column)
        roles = roles_of(self.headings)
        self.ids = [at for at, role in roles.items() if role == "id"]
        self.names = self._picked(picks.names, _names(roles))
        self.key = self._picked(_listed(picks.id), self.matching(self.platform.key))[:1]
        self.group = self._picked(_listed(picks.group), self.matching("group"))[:1]

    def matching(self, pattern: str) -> list[int]:
        return [at for at, heading in enumerate(self.headings) if _fits(pattern, heading)]

    def stated_most(self, at: int) -> str:
        """What a column's heading says that it is out of."""
        if "percentage]" in self.headings[at].lower():
            return "100"
        found = _fits(self.platform.column, self.headings[at])
        return (found and found.groupdict().get("most")) or ""

    def takes_points(self, at: int) -> bool:
        """Blackboard's heading says if a column is shown as a letter, a tick or a text."""
        shown_as = re.search(r"\[total pts: [\d., ]+([^\]]*)\]", self.headings[at], re.I)
        return not shown_as or shown_as[1].lower() in ("", "score", "percentage")

    def _picked(self, labels: list[str] | None, usual: list[int]) -> list[int]:
        if labels is None:
            return usual
        for label in filter(None, labels):
            if label not in self.labels:
                raise MazeError(
                    f"No column is called “{label}”. They are: {'; '.join(self.labels)}."
                )
        return [self.labels.index(label) for label in labels if label]


def _listed(label: str | None) -> list[str] | None:
    return None if label is None else [label]


def _fits(pattern: str, heading: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, heading, re.I | re.S)


def _names(roles: dict[int, str]) -> list[int]:
    columns = {role: at for at, role in reversed(roles.items())}
    parts = [columns[role] for role in ("first", "last", "name") if role in columns]
    return parts[:2]


def _labels(headings: list[str]) -> list[str]:
    """Each is different, and can be shown whatever bytes it came from."""
    shown = [heading.encode(errors="replace").decode() for heading in headings]
    counts = Counter(shown)
    return [it if counts[it] == 1 else f"{it} (column {at})" for at, it in enumerate(shown, 1)]


def _recognised(rows: list[list[Cell]]) -> tuple[Platform, int]:
    """And the index of its row of headings."""
    first = rows[:HEADING_WITHIN]
    for top, row in enumerate(first):
        for platform in PLATFORMS:
            has_grades = any(_fits(platform.column, cell.text) for cell in row)
            if has_grades and any(_fits(platform.sign, cell.text) for cell in row):
                return platform, top
    words = [
        sum(bool(re.search(r"[^\W\d_]{2}|[^\W\0-\xff]", it.text)) for it in row) for row in first
    ]
    if max(words, default=0) < 2 or len(rows) < 2:
        raise MazeError("This is not a gradebook: it needs a row of headings, and then students.")
    return ANY_OTHER, next(top for top, count in enumerate(words) if count > max(words) / 2)
