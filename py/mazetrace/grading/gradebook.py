"""Fills one column of a gradebook that a learning platform exported."""

import re
from collections import Counter
from typing import NamedTuple

from ..errors import MazeError
from .csv_cells import Cell, Csv, number_in
from .grade import Row
from .gradebook_layout import Layout, Picks
from .gradebook_matching import Line, Matcher

NOT_SCALED = "It is not clear what the column is out of, so scores are not scaled."
NO_STUDENTS = "Filled in 0: no student was found. Say which column holds the names."
NOT_UTF_8 = "This file is not in UTF-8, so names with accents are lost. Save it as CSV UTF-8."
NOT_STUDENTS = re.compile(
    r"points possible|student,? test|test,? student|manual posting|muted|totals?|average|`*", re.I
)
NO_GRADE = re.compile(r"-?|needs grading.*|in progress.*", re.I)
AS_THE_PLATFORM_HAS_IT = Picks()


class Filled(NamedTuple):
    data: bytes
    said: list[str]  # what was done, and who was left out


class Gradebook:
    def __init__(self, data: bytes, picks: Picks = AS_THE_PLATFORM_HAS_IT) -> None:
        self.csv, self.out_of = Csv(data), picks.out_of
        self.layout = layout = Layout(self.csv.rows, picks)
        self.platform, self.body = layout.platform, self.csv.rows[layout.top + 1 :]
        self.columns = [layout.labels[at] for at in layout.columns]
        self.lines: dict[str, list[Cell]] = {}
        students = [self._student(line) for line in self.body]
        self.matcher = Matcher(self._labelled(students), self.platform.name)

    def _student(self, line: list[Cell]) -> Line:
        layout = self.layout
        ids = _under(line, [*layout.ids, *layout.key])
        stand_in = [] if self.platform.name == "Canvas" else ids[-1:]
        name = " ".join(_under(line, layout.names)).strip() or "".join(stand_in)
        key, group = ("".join(_under(line, at)) for at in (layout.key, layout.group))
        return Line(name, tuple(ids), key, group)

    def _labelled(self, students: list[Line]) -> dict[str, Line]:
        """A namesake's label has their ID, if they have one."""
        labelled, counts = {}, Counter(student.name for student in students)
        for at, student in enumerate(students):
            label = student.name
            if counts[label] > 1:
                label += f" ({next(filter(None, (student.key, *student.ids)), '')})"
            if label in labelled or label.endswith("()"):
                label = f"{student.name} (row {self.layout.top + 2 + at})"
            if not NOT_STUDENTS.fullmatch(student.name):
                label = label.encode(errors="replace").decode()
                labelled[label], self.lines[label] = student, self.body[at]
        return labelled

    def likely_column(self, wanted: str = "") -> str | None:
        """The one that is named, or the only one, or the only one about mazes."""
        if wanted in self.columns or (len(self.columns) == 1 and not wanted):
            return wanted or self.columns[0]
        found = [each for each in self.columns if (wanted or "maze").lower() in each.lower()]
        return found[0] if len(found) == 1 else None

    def filled(self, rows: list[Row], column: str, full_marks: float) -> Filled:
        if not self.lines:
            return Filled(self.csv.changed({}), [NO_STUDENTS])
        at, matched = self.layout.labels.index(column), self.matcher.students_of(rows)
        numbers: dict[Cell, float] = {}
        said, remarks = [], set()
        for row, students in zip(rows, matched, strict=True):
            if not students:
                why = "who is not surely one student here. If it is a group, name its members"
                said.append(f"Not filled in: {row['student']}, {why}.")
            for student in students:
                line = self.lines[student]
                if why := _why_not(row, line, at):
                    said.append(f"Not filled in: {student}, {why}.")
                    continue
                numbers[line[at]], remark = self._scaled(row["score"], full_marks, line, at)
                remarks.add(remark)
            if len(students) > 1:
                remarks.add(f"{row['student']} is a group: {'; '.join(students)}.")
        heard = {student for students in matched for student in students}
        if absent := [name for name in self.lines if name not in heard]:
            said.append(f"No submission was matched to: {'; '.join(absent)}.")
        if any(re.search("[\udc80-\udcff]", self.matcher.lines[name].name) for name in absent):
            remarks.add(NOT_UTF_8)
        if replaced := sum(not NO_GRADE.fullmatch(cell.text) for cell in numbers):
            remarks.add(f"Grades that were already there and are replaced: {replaced}.")
        whose = f", for {self.platform.name}" if self.platform.name else ""
        done = f"Filled in {len(numbers)} of {len(self.lines)} in “{column}”{whose}."
        said = [done, *sorted(remarks - {""}), *said]
        said = [each.encode(errors="replace").decode() for each in said]
        return Filled(self.csv.changed(numbers), said)

    def _scaled(
        self, score: float, full_marks: float, line: list[Cell], at: int
    ) -> tuple[float, str]:
        most = self.out_of or self._most(line, at)
        if not most or not full_marks:
            return score, NOT_SCALED
        scaled = round(score * most / full_marks, 2)
        if scaled > most and self.platform.name == "Moodle":
            remark = f"Moodle takes nothing above {most:g} here, so extra credit is cut to that."
            return most, remark
        if scaled > most and not self.platform.name:
            return scaled, f"Extra credit puts some above {most:g}, which Moodle would refuse."
        remark = f"The column is out of {most:g}, so scores are scaled."
        return scaled, remark if most != full_marks else ""

    def _most(self, line: list[Cell], at: int) -> float | None:
        stated = [self.layout.stated_most(at), *_under(line, self.layout.matching("maximum grade"))]
        for each in self.body[:3]:
            if any(cell.text.lower() == "points possible" for cell in each):
                stated += _under(each, [at])
        return next(filter(None, map(number_in, stated)), None)


def _under(line: list[Cell], columns: list[int]) -> list[str]:
    """Brightspace puts # before an ID."""
    return [line[at].text.lstrip("#") for at in columns if at < len(line)]


def _why_not(row: Row, line: list[Cell], at: int) -> str:
    if row["score"] is None:
        return "who is set apart with no score yet"
    if at >= len(line):
        return "whose line stops before that column"
    text = line[at].text
    if not (NO_GRADE.fullmatch(text) or re.fullmatch(r"-?[\d., ]+%?", text)):
        return f"whose “{text}” is kept"  # such as Canvas's EX, for excused
    return ""


def is_gradebook(data: bytes, is_table: bool = False) -> bool:
    """`is_table` says that its name is a spreadsheet's. Otherwise a platform must be recognised."""
    try:
        return bool(Gradebook(data).platform.name) or is_table
    except MazeError:
        return False
