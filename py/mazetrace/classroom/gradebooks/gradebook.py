"""Fills one column of a gradebook that a learning platform exported."""

import re
from collections import Counter
from typing import NamedTuple

from mazetrace.classroom.grading.feedback import WORKSHEET_FIRST
from mazetrace.classroom.grading.grade import Row
from mazetrace.classroom.spreadsheet import CsvCell
from mazetrace.mazes.errors import MazeError

from .columns import ABOUT_MAZES, NO_GRADE, NUMBER, Choice, Column, choose_column, placeholder_among
from .csv_cells import Csv, number_in
from .layout import GradebookLayout, Picks
from .matching import ListedStudent, Matcher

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
    """This is a gradebook's file with a column filled in, and sentences on what was done."""

    data: bytes
    said: list[str]  # what was done, and who was left out


class Gradebook:
    """This is a platform's CSV export, in which one column can be filled.

    Parameters:
        data: the file's bytes. It raises MazeError if they are not a gradebook.
        picks: the columns of names, IDs and groups, where the instructor has said.

    Call `choose_column`, and then `filled`.
    """

    def __init__(self, data: bytes, picks: Picks = AS_THE_PLATFORM_HAS_IT) -> None:
        """Reads a gradebook's CSV file, and finds its platform, its columns and its students."""
        self.csv, self.out_of = Csv(data), picks.out_of
        self.layout = layout = GradebookLayout(self.csv.rows, picks)
        self.platform, self.body = layout.platform, self.csv.rows[layout.top + 1 :]
        self.columns = [layout.labels[at] for at in layout.columns]
        self.lines: dict[str, list[CsvCell]] = {}
        students = [self._student(line) for line in self.body]
        self.matcher = Matcher(self._labelled(students), self.platform.name)

    def _student(self, line: list[CsvCell]) -> ListedStudent:
        """Reads a student's name, IDs and group from their row of the gradebook."""
        layout = self.layout
        ids = _texts_under(line, [*layout.ids, *layout.key])
        stand_in = [] if self.platform.name == "Canvas" else ids[-1:]
        name = " ".join(_texts_under(line, layout.names)).strip() or "".join(stand_in)
        key, group = ("".join(_texts_under(line, at)) for at in (layout.key, layout.group))
        return ListedStudent(name, tuple(ids), key, group)

    def _labelled(self, students: list[ListedStudent]) -> dict[str, ListedStudent]:
        """Returns the students by a unique label, and puts each one's row of cells in `lines`.

        The label is the name, with an ID or a row's number for namesakes. Rows such as "Points
        Possible" are left out.
        """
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
        """Chooses the column to fill, or else gives a question to ask the instructor.

        `wanted` is all or part of its heading. If that is "", it takes an empty column of points
        that is the only one about mazes, or the only one of all.
        """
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
        """Lists the text of each student's cell in the column with that index."""
        return [line[at].text for line in self.lines.values() if at < len(line)]

    def filled(self, rows: list[Row], column: str, full_marks: float) -> Filled:
        """Returns the gradebook's file with the students' scores put in the column of that name.

        `rows` has the graded results, whose scores are scaled from `full_marks` to the column's
        maximum. Sentences come with the file, to say what was done and who was left out.
        """
        if not self.lines:
            return Filled(self.csv.changed({}, "."), [NO_STUDENTS])
        at, matched = self.layout.labels.index(column), self.matcher.students_of(rows)
        heard = {student for students in matched for student in students}
        placeholder = self._placeholder(at, heard)
        numbers: dict[CsvCell, float] = {}
        said, remarks = [], set()
        for row, students in zip(rows, matched, strict=True):
            if not students:
                why = "who is not surely one student here. If it is a group, name its members"
                said.append(f"Not filled in: {row['student']}, {why}.")
            for student in students:
                line = self.lines[student]
                why = self._why_not(row, line, at, placeholder)
                if why:
                    said.append(f"Not filled in: {student}, {why}.")
                    continue
                numbers[line[at]], remark = self._scaled(row["score"], full_marks, line, at)
                remarks.add(remark)
            if len(students) > 1:
                remarks.add(f"{row['student']} is a group: {'; '.join(students)}.")
        absent = [name for name in self.lines if name not in heard]
        if absent:
            said.append(f"No submission was matched to: {'; '.join(absent)}.")
        remarks.update(self._remarks(at, list(numbers), absent))
        whose = f", for {self.platform.name}" if self.platform.name else ""
        done = f"Filled in {len(numbers)} of {len(self.lines)} in “{column}”{whose}."
        said = [done, *sorted(remarks - {""}), *said]
        said = [each.encode(errors="replace").decode() for each in said]
        return Filled(self.csv.changed(numbers, self._decimal_point()), said)

    def _remarks(self, at: int, filled: list[CsvCell], absent: list[str]) -> list[str]:
        """Lists what the instructor should know about the column that was filled.

        `at` is the column's index, `filled` has the cells that were written, as they were before,
        and `absent` names the students with no submission.
        """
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
        """Returns the text that stands for "no grade yet" in a column, or "" if there is none.

        `at` is the column's index, and `heard` has the students who handed in. They must all have
        that text, and the column must hold no other grade.
        """
        lines = [self.lines[student] for student in heard]
        word = placeholder_among([line[at].text for line in lines if at < len(line)])
        texts = self._texts_in(at)
        others = [text for text in texts if not NO_GRADE.fullmatch(text)]
        is_a_note = len(others) == 1 < len(texts)  # such as "Plagiarism", beside one student
        return word if word == placeholder_among(others) and not is_a_note else ""

    def _why_not(self, row: Row, line: list[CsvCell], at: int, placeholder: str) -> str:
        """Returns why a student's cell in the gradebook must not be filled, or else "".

        `row` is their graded result, `line` has their cells in the gradebook, and `at` is the
        cell's index. A locked grade, a missing score or a short line stops it. So does a text such
        as "EX", unless that is `placeholder`, the column's word for no grade yet.
        """
        can_change = _texts_under(line, self.layout.matching("grade can be changed"))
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
        """Returns "." or ",", whichever most of the file's decimals use, outside the IDs.

        With no decimals, it is "," if semicolons part the cells, and otherwise ".".
        """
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
        self, score: float, full_marks: float, line: list[CsvCell], at: int
    ) -> tuple[float, str]:
        """Returns a score scaled from `full_marks` to the column's maximum, and a remark or "".

        The score is not scaled if that maximum is unknown. For Moodle, it is capped at the maximum.
        `line` has the student's cells, and `at` is the column's index.
        """
        most = self.out_of or self._out_of(line, at)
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

    def _out_of(self, line: list[CsvCell], at: int) -> float | None:
        """Returns the most points that a gradebook's column allows, or None if it is not stated.

        It looks in the heading, the student's cells in `line`, and the "Points Possible" row. `at`
        is the column's index.
        """
        stated = [
            self.layout.stated_most(at),
            *_texts_under(line, self.layout.matching("maximum grade")),
        ]
        for each in self.body[:3]:
            if any(cell.text.lower() == "points possible" for cell in each):
                stated += _texts_under(each, [at])
        return next(filter(None, map(number_in, stated)), None)


def _texts_under(line: list[CsvCell], columns: list[int]) -> list[str]:
    """Returns a CSV row's texts in those columns, less the # that Brightspace puts before IDs."""
    return [line[at].text.lstrip("#") for at in columns if at < len(line)]


def is_gradebook(data: bytes, is_table: bool = False) -> bool:
    """Says whether the bytes are a gradebook from a known platform.

    With `is_table`, any CSV with a row of headings and more rows will do.
    """
    try:
        return bool(Gradebook(data).platform.name) or is_table
    except MazeError:
        return False
