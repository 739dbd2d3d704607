"""Reads key.csv, even after a spreadsheet has saved it again."""

import re
from collections import Counter, defaultdict
from contextlib import suppress

from mazetrace.assignment.judge.cutting import USUAL_LAYOUTS, wall_pattern
from mazetrace.assignment.table import HANDOUT, Assignment, as_assigned
from mazetrace.classroom.sheets import as_written
from mazetrace.classroom.spreadsheet import CsvRow, read_table
from mazetrace.classroom.students.roster import Student
from mazetrace.classroom.submissions.archives import File, decoded
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze, from_drawing

from .class_set import KEY_FORMAT, ROW_BREAK

MOST_READ = 400  # lines, and characters of each, in which to look for whose maze it is
HEADING_WITHIN = 4000  # characters


def is_key(text: str) -> bool:
    """Says whether a text has the headings of key.csv, which lists each student's maze."""
    lines = text[:HEADING_WITHIN].splitlines()
    return any(_are_headings(re.split("[,;\t|]", line)) for line in lines)


def key_among(files: list[File]) -> tuple[File, str] | None:
    """Finds the first file that has the headings of a class set's key.csv, whatever its name.

    It returns the file and its text, or None. Files that cannot be read are skipped.
    """
    for file in files:
        with suppress(MazeError):
            if is_key(decoded(file.read()[:HEADING_WITHIN])):
                return file, file.text()
    return None


class Key:
    """This holds a class set's students and their mazes. A damaged key.csv raises MazeError."""

    def __init__(self, text: str, assignment: Assignment = HANDOUT) -> None:
        """Reads the students and their mazes from the text of a class set's key.csv."""
        self.assignment = assignment
        self.students: list[Student] = []
        self.mazes: dict[str, str] = {}
        self._owners: dict[str, list[str]] = defaultdict(list)
        rows = read_table(text, "key")
        top = next((n for n, row in enumerate(rows) if _are_headings(row.cells)), len(rows))
        for row in rows[top + 1 :]:
            if not _are_headings(row.cells):  # two keys may have been joined
                self._add(row, dict(zip(map(_heading, rows[top].cells), row.cells, strict=False)))
        if not self.mazes:
            raise MazeError("The key has no students.")

    def maze(self, student: str) -> Maze:
        """Returns the maze that was given to that student."""
        return as_assigned(from_drawing(self.mazes[student]), self.assignment)

    def owner_of(self, lines: list[str]) -> str:
        """Names the student whose maze these lines show, or returns "".

        The walls of more than half of that maze's rows must be among the lines.
        """
        walled = [line[:MOST_READ] for line in lines if line.count("#") > 1][-MOST_READ:]
        for layout in USUAL_LAYOUTS:
            patterns = {wall_pattern(layout(line), "#").strip() for line in walled}
            votes = Counter(name for pattern in patterns for name in self._owners.get(pattern, ()))
            for student, count in votes.most_common(1):
                if count > self.mazes[student].count("\n") / 2:
                    return student
        return ""

    def _add(self, row: CsvRow, cells: dict[str, str]) -> None:
        """Checks one CSV row of key.csv, and stores its student and the maze they were given.

        It skips a row with no name, a total and an exact repeat. A damaged row raises MazeError.
        `cells` has the row's texts by heading.
        """
        name = as_written(cells.get("student", "").strip())
        lines = cells.get("maze", "").strip().split(ROW_BREAK)
        maze = "\n".join(lines)
        if not name or (not maze and name.lower().startswith("total")):
            return
        if not re.fullmatch(rf"{KEY_FORMAT}([.,]0*)?", cells.get("format", "1").strip()):
            message = f"This row's format is not {KEY_FORMAT}. Is it from a newer mazetrace?"
            raise MazeError(message, row.line)
        if len({*map(len, lines)}) > 1 or re.sub("[# .\n]", "", maze) not in ("SF", "FS"):
            raise MazeError(f"The maze of {name} is damaged. Make the class set again.", row.line)
        if "\ufffd" in name:
            raise MazeError("A letter in this name was lost. Save the key as UTF-8.", row.line)
        if name in self.mazes:
            if self.mazes[name] != maze:
                raise MazeError(f"{name} is in the key twice, with two mazes.", row.line)
            return
        ids = re.findall(r"Participant \d+|\S+", as_written(cells.get("ids", "")))
        folder = cells.get("folder", "").strip().rpartition("/")[2]
        self.students.append(Student(name, (*ids, folder)))
        self.mazes[name] = maze
        for pattern in {wall_pattern(line, "#").strip() for line in lines}:
            self._owners[pattern].append(name)


def _heading(cell: str) -> str:
    """Returns only a heading's letters and digits, in lower case."""
    return re.sub(r"[\W_]", "", cell).lower()


def _are_headings(cells: list[str]) -> bool:
    """Says whether these cells are the row of headings of a key.csv."""
    headings = set(map(_heading, cells))
    return {"student", "maze"} <= headings and bool(headings & {"shortestlength", "format"})
