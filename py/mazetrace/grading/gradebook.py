"""Fills one column of a gradebook that a learning platform exported."""

import re
from collections import Counter
from typing import NamedTuple

from ..course.matching import Roll
from ..course.roster import Student
from ..errors import MazeError
from ..submissions.platforms import Sender
from .csv_cells import Cell, Csv
from .grade import Row

HEADING_WITHIN = 10  # rows


class Platform(NamedTuple):
    name: str
    sign: str  # a heading that only it has
    column: str  # the heading of a column that takes a grade, with its maximum if it says
    key: str = ""  # the heading of the ID that its zip of submissions has too


PLATFORMS = (
    Platform("Moodle", "maximum grade", "grade", "identifier"),  # an assignment's worksheet
    Platform("Moodle", "last downloaded from this course", r"(?!.* total \().* \(real\)"),
    Platform("Canvas", "sis login id|sis user id|section", r".* \(\d+\)", "id"),
    Platform(
        "Blackboard",
        r".*\[total pts:.*",
        r"(?!(weighted )?total ).*\[total pts: (?P<most>[\d.,]+) (score|percentage)\].*",
        "username",
    ),
    Platform(
        "Brightspace", "end-of-line indicator", r".* points grade(.*maxpoints:(?P<most>[\d.]+))?.*"
    ),
)
WHOLE_NAME, FIRST, LAST = "student|full name", "first name", "last name|surname"
IDS = "id|identifier|username|email( address)?|sis login id|id number|orgdefinedid"
NUMBER = re.compile(r"\d+([.,]\d\d?|\.\d*)?")
NOT_SCALED = "This file does not say what the column is out of, so scores are not scaled."
NOT_STUDENTS = re.compile(r"points possible|student, test|test student|manual posting|muted|", re.I)


class Filled(NamedTuple):
    data: bytes
    said: list[str]  # what was done, and who was left out


class Gradebook:
    def __init__(self, data: bytes) -> None:
        self.csv = Csv(data)
        self.platform, top = _recognised(self.csv.rows)
        self.headings = [cell.text for cell in self.csv.rows[top]]
        self.body = self.csv.rows[top + 1 :]
        self.columns = [self.headings[at] for at in self._matching(self.platform.column)]
        if not self.columns:
            which = f"This {self.platform.name} gradebook"
            raise MazeError(f"{which} has no column that takes a grade.")
        named = [(self._name(line), line) for line in self.body]
        counts = Counter(name for name, _ in named)
        self.lines = {
            name if counts[name] == 1 else f"{name} (row {number})": line
            for number, (name, line) in enumerate(named, top + 2)
            if not NOT_STUDENTS.fullmatch(name)
        }

    def likely_column(self, wanted: str = "") -> str | None:
        """The one that is named, or the only one, or the only one about mazes."""
        if wanted in self.columns or (len(self.columns) == 1 and not wanted):
            return wanted or self.columns[0]
        found = [each for each in self.columns if (wanted or "maze").lower() in each.lower()]
        return found[0] if len(found) == 1 else None

    def filled(self, rows: list[Row], column: str, full_marks: float) -> Filled:
        at, students = self.headings.index(column), self._students(rows)
        numbers: dict[Cell, float] = {}
        said, remarks = [], set()
        for row, student in zip(rows, students, strict=True):
            line = self.lines.get(student, [])
            left_out = f"Not filled in: {row['student']},"
            if not line:
                said.append(f"{left_out} who is not surely one student here.")
            elif row["score"] is None:
                said.append(f"{left_out} who is set apart with no score yet.")
            elif at >= len(line):
                said.append(f"{left_out} whose line stops before that column.")
            else:
                numbers[line[at]], remark = self._scaled(row["score"], full_marks, line, at)
                remarks.add(remark)
        if absent := [name for name in self.lines if name not in students]:
            said.append(f"No submission was matched to: {'; '.join(absent)}.")
        if replaced := sum(cell.text not in ("", "-", "Needs Grading") for cell in numbers):
            remarks.add(f"Grades that were already there and are replaced: {replaced}.")
        where = f"“{column}”, for {self.platform.name}"
        done = f"Filled in {len(numbers)} of {len(self.lines)} in {where}."
        said = [done, *sorted(remarks - {""}), *said]
        said = [each.encode(errors="replace").decode() for each in said]
        return Filled(self.csv.changed(numbers), said)

    def _matching(self, pattern: str) -> list[int]:
        matches = re.compile(pattern, re.I | re.S).fullmatch
        return [at for at, heading in enumerate(self.headings) if matches(heading)]

    def _cells(self, line: list[Cell], pattern: str) -> list[str]:
        """Brightspace puts # before an ID."""
        return [line[at].text.lstrip("#") for at in self._matching(pattern) if at < len(line)]

    def _name(self, line: list[Cell]) -> str:
        parts = self._cells(line, WHOLE_NAME) or self._cells(line, FIRST) + self._cells(line, LAST)
        stand_in = [] if self.platform.name == "Canvas" else self._cells(line, IDS)[-1:]
        return " ".join(parts).strip() or "".join(stand_in)

    def _students(self, rows: list[Row]) -> list[str]:
        """For each row its student here, or "" if that is not sure."""
        roll = Roll([Student(n, tuple(self._cells(self.lines[n], IDS))) for n in self.lines])
        by_key = {
            _bare(key): name
            for name, line in self.lines.items()
            for key in self._cells(line, self.platform.key or "(?!)")
        }

        def student(row: Row) -> str:
            if row["platform_id"] and by_key:
                return by_key.get(_bare(row["platform_id"]), "")
            how, found = roll.match(Sender(name=row["name"] or row["student"]))
            if how == "sure":
                return found[0]
            # The name that its program wrote, if its file's name agrees.
            how, written = roll.match(Sender(name=row["header"]))
            name = written[0] if how == "sure" else ""
            surname = re.split(r"[\W_]", row["student"])[0].lower()
            return name if name in found or surname in name.lower().split() else ""

        students = list(map(student, rows))
        claims = Counter(students)
        return [name if claims[name] == 1 else "" for name in students]

    def _scaled(
        self, score: float, full_marks: float, line: list[Cell], at: int
    ) -> tuple[float, str]:
        most = self._most(line, at)
        if not most or not full_marks:
            return score, NOT_SCALED
        scaled = round(score * most / full_marks, 2)
        if scaled > most and self.platform.name == "Moodle":
            remark = f"Moodle takes nothing above {most:g} here, so extra credit is cut to that."
            return most, remark
        remark = f"The column is out of {most:g}, so scores are scaled."
        return scaled, remark if most != full_marks else ""

    def _most(self, line: list[Cell], at: int) -> float:
        heading = re.fullmatch(self.platform.column, self.headings[at], re.I | re.S)
        stated = [heading.groupdict().get("most") or ""] if heading else []
        if "percentage]" in self.headings[at].lower():
            stated = ["100"]
        stated += self._cells(line, "maximum grade")
        possible = (each for each in self.body[:3] if self._name(each).lower() == "points possible")
        stated += [each[at].text for each in possible if at < len(each)]
        return float(next(filter(NUMBER.fullmatch, stated), "0").replace(",", "."))


def _bare(key: str) -> str:
    return key.removeprefix("Participant ").removesuffix(".0").lower()


def _recognised(rows: list[list[Cell]]) -> tuple[Platform, int]:
    """And the index of its row of headings."""
    for top, row in enumerate(rows[:HEADING_WITHIN]):
        # Canvas's sign is the weakest, so it is asked last.
        for platform in sorted(PLATFORMS, key=lambda each: each.name == "Canvas"):
            if any(re.fullmatch(platform.sign, cell.text, re.I | re.S) for cell in row):
                return platform, top
    raise MazeError(
        "This is not an English export of a Moodle, Canvas, Blackboard or Brightspace gradebook."
    )


def is_gradebook(data: bytes) -> bool:
    try:
        Gradebook(data)
    except MazeError:
        return False
    return True
