"""Reads key.csv, even after a spreadsheet has saved it again."""

import re
from collections import Counter, defaultdict
from contextlib import suppress

from mazetrace.assignment.judge.locate import LAYOUTS, wall_pattern
from mazetrace.assignment.table import HANDOUT, Assignment, assigned
from mazetrace.classroom.sheets import as_written
from mazetrace.classroom.spreadsheet import Row, read_table
from mazetrace.classroom.students.roster import Student
from mazetrace.classroom.submissions.archives import File
from mazetrace.classroom.submissions.platforms import Decode
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze, from_drawing
from mazetrace.mazes.reading import read

from .class_set import KEY_FORMAT, ROW_BREAK

MOST_READ = 400  # lines, and characters of each, in which to look for whose maze it is
HEADING_WITHIN = 4000  # characters


def is_key(text: str) -> bool:
    lines = text[:HEADING_WITHIN].splitlines()
    return any(_are_headings(re.split("[,;\t|]", line)) for line in lines)


def key_among(files: list[File], decode: Decode) -> tuple[File, str] | None:
    """The first file that is a key, whatever its name, and its text."""
    for file in files:
        with suppress(MazeError):
            if is_key(decode((data := file.read())[:HEADING_WITHIN])):
                return file, decode(data)
    return None


class Key:
    def __init__(self, text: str, assignment: Assignment = HANDOUT) -> None:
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
        if self.assignment.is_declared or "." in self.mazes[student]:
            return assigned(from_drawing(self.mazes[student]), self.assignment)
        return read(self.mazes[student], plain=True)

    def owner_of(self, lines: list[str]) -> str:
        """The student whose maze has most of these rows of wall."""
        walled = [line[:MOST_READ] for line in lines if line.count("#") > 1][-MOST_READ:]
        for layout in LAYOUTS:
            patterns = {wall_pattern(layout(line), "#").strip() for line in walled}
            votes = Counter(name for pattern in patterns for name in self._owners.get(pattern, ()))
            for student, count in votes.most_common(1):
                if count > self.mazes[student].count("\n") / 2:
                    return student
        return ""

    def _add(self, row: Row, cells: dict[str, str]) -> None:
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
        for pattern in {wall_pattern(line, "#") for line in lines}:
            self._owners[pattern].append(name)


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower()


def _are_headings(cells: list[str]) -> bool:
    headings = set(map(_heading, cells))
    return {"student", "maze"} <= headings and bool(headings & {"shortestlength", "format"})
