"""Fills one column of a gradebook that a learning platform exported."""

import re
from collections import Counter
from typing import NamedTuple

from mazetrace.classroom.grading.feedback import WORKSHEET_FIRST
from mazetrace.classroom.grading.grade import Row
from mazetrace.mazes.errors import MazeError

from .columns import ABOUT_MAZES, NO_GRADE, NUMBER, Choice, Column, choose_column, placeholder_among
from .csv_cells import Cell, Csv, number_in
from .layout import Layout, Picks
from .matching import Line, Matcher

NOT_SCALED = "It is not clear what the column is out of, so scores are not scaled."
NO_STUDENTS = "Filled in 0: no student was found. Say which column holds the names."
NOT_UTF_8 = "This file is not in UTF-8, so names with accents are lost. Save it as CSV UTF-8."
NOT_STUDENTS = re.compile(
    r"points possible|student,? test|test,? student|manual posting|muted|totals?|average|`*", re.I
)
NOT_POINTS = "The column is not shown as points. Check one grade after you upload it."
DECIMAL = re.compile(r"\d+([.,])(\d{1,2}|\d{4,5}) ?%?")  # 1,000 may be a thousand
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

    def choose_column(self, wanted: str = "") -> Choice:
        """Returns the column that is named, or else the plain choice, or else a question."""
        layout, columns = self.layout, []
        for at in layout.columns:
            columns.append(Column(layout.labels[at], self._texts_in(at), layout.takes_points(at)))
        # A column that cannot be filled, such as one of letters, may still be the assignment's.
        unfillable = [label for label in layout.labels if label not in self.columns]
        choice = choose_column(columns, wanted)
        is_lone = choice.label and not wanted and not ABOUT_MAZES.search(choice.label)
        if is_lone and (rivals := [*filter(ABOUT_MAZES.search, unfillable)]):
            return Choice(None, f"“{rivals[0]}” does not take points. Which column is it?")
        return choice

    def _texts_in(self, at: int) -> list[str]:
        return [line[at].text for line in self.lines.values() if at < len(line)]

    def filled(self, rows: list[Row], column: str, full_marks: float) -> Filled:
        if not self.lines:
            return Filled(self.csv.changed({}, "."), [NO_STUDENTS])
        at, matched = self.layout.labels.index(column), self.matcher.students_of(rows)
        heard = {student for students in matched for student in students}
        placeholder = self._placeholder(at, heard)
        numbers: dict[Cell, float] = {}
        said, remarks = [], set()
        for row, students in zip(rows, matched, strict=True):
            if not students:
                why = "who is not surely one student here. If it is a group, name its members"
                said.append(f"Not filled in: {row['student']}, {why}.")
            for student in students:
                line = self.lines[student]
                if why := self._why_not(row, line, at, placeholder):
                    said.append(f"Not filled in: {student}, {why}.")
                    continue
                numbers[line[at]], remark = self._scaled(row["score"], full_marks, line, at)
                remarks.add(remark)
            if len(students) > 1:
                remarks.add(f"{row['student']} is a group: {'; '.join(students)}.")
        if absent := [name for name in self.lines if name not in heard]:
            said.append(f"No submission was matched to: {'; '.join(absent)}.")
        remarks.update(self._remarks(at, list(numbers), absent))
        whose = f", for {self.platform.name}" if self.platform.name else ""
        done = f"Filled in {len(numbers)} of {len(self.lines)} in “{column}”{whose}."
        said = [done, *sorted(remarks - {""}), *said]
        said = [each.encode(errors="replace").decode() for each in said]
        return Filled(self.csv.changed(numbers, self._decimal_point()), said)

    def _remarks(self, at: int, filled: list[Cell], absent: list[str]) -> list[str]:
        remarks = []
        if any(re.search("[\udc80-\udcff]", self.matcher.lines[name].name) for name in absent):
            remarks.append(NOT_UTF_8)
        replaced = [cell.text for cell in filled if not NO_GRADE.fullmatch(cell.text)]
        if placeholder_among(replaced):
            remarks.append(f"“{replaced[0]}” was taken to mean that there is no grade yet.")
        elif replaced:
            remarks.append(f"Grades that were already there and are replaced: {len(replaced)}.")
        if not self.layout.takes_points(at):
            remarks.append(NOT_POINTS)
        if self.layout.matching("maximum grade"):
            remarks.append(WORKSHEET_FIRST)
        return remarks

    def _placeholder(self, at: int, heard: set[str]) -> str:
        """Returns any word that everyone who handed in has, in a column of nothing else."""
        lines = [self.lines[student] for student in heard]
        word = placeholder_among([line[at].text for line in lines if at < len(line)])
        texts = self._texts_in(at)
        others = [text for text in texts if not NO_GRADE.fullmatch(text)]
        is_a_note = len(others) == 1 < len(texts)  # such as "Plagiarism", beside one student
        return word if word == placeholder_among(others) and not is_a_note else ""

    def _why_not(self, row: Row, line: list[Cell], at: int, placeholder: str) -> str:
        can_change = _under(line, self.layout.matching("grade can be changed"))
        if [text.lower() for text in can_change] == ["no"]:
            return "whose grade is locked or overridden in Moodle's gradebook"
        if row["score"] is None:
            return "who is set apart with no score yet"
        if at >= len(line):
            return "whose line stops before that column"
        text = line[at].text
        if NO_GRADE.fullmatch(text) or NUMBER.fullmatch(text) or text == placeholder:
            return ""
        return f"whose “{text}” is kept"  # such as Canvas's EX, for excused

    def _decimal_point(self) -> str:
        """Returns the one that the file's own numbers use, outside the students' IDs."""
        points: Counter[str] = Counter()
        for line in self.body:
            for at, cell in enumerate(line):
                found = DECIMAL.fullmatch(cell.text)
                if found and at not in (*self.layout.ids, *self.layout.key):
                    points[found[1]] += 1
        if points:
            return points.most_common(1)[0][0]
        return "," if self.csv.delimiter == ";" else "."  # as spreadsheets pair them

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


def is_gradebook(data: bytes, is_table: bool = False) -> bool:
    """`is_table` says that its name is a spreadsheet's. Otherwise a platform must be recognised."""
    try:
        return bool(Gradebook(data).platform.name) or is_table
    except MazeError:
        return False
