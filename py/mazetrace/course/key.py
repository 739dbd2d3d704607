"""Marks each submission against the maze that its student was given."""

import csv
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace
from io import StringIO
from itertools import permutations

from ..errors import MazeError
from ..marking import check, submission_lines
from ..marking.batch import Submission
from ..marking.form import name_in
from ..marking.locate import LAYOUTS, wall_pattern
from ..marking.sheet import as_written
from ..marking.verdict import Verdict, unreadable
from ..reading import read
from .class_set import KEY_FORMAT, ROW_BREAK

MOST_READ = 400  # lines, and characters of each, in which to look for whose maze it is


def is_key(text: str) -> bool:
    return bool(re.match(r'\ufeff?"?student"?[,;\t].*shortest_length', text))


class Key:
    def __init__(self, text: str) -> None:
        text = text.removeprefix("\ufeff")
        delimiter = max(",;\t", key=text.partition("\n")[0].count)  # a spreadsheet may re-save it
        self.mazes: dict[str, str] = {}
        self.called = defaultdict(list)
        self.owners = defaultdict(list)
        rows = csv.DictReader(StringIO(text, newline=""), delimiter=delimiter, restval="")
        for row in rows:
            if not row["student"]:
                continue
            if row.get("format") != str(KEY_FORMAT) or not row.get("maze"):
                message = "This row of the key is damaged, or from a newer mazetrace."
                raise MazeError(message, rows.line_num)
            student, lines = as_written(row["student"]), row["maze"].split(ROW_BREAK)
            self.mazes[student] = "\n".join(lines)
            others = [row.get("folder", "").rpartition("/")[2], *row.get("ids", "").split()]
            others += [each.partition("@")[0] for each in others]
            for spelling in _spellings(student) | {_plain(each) for each in others} - {""}:
                self.called[spelling].append(student)
            for pattern in {wall_pattern(line, "#") for line in lines}:
                self.owners[pattern].append(student)

    def examine(self, text: str, submission: Submission) -> Verdict:
        try:
            lines = submission_lines(text)
        except MazeError as error:
            return unreadable(str(error))
        walled = [line[:MOST_READ] for line in lines if line.count("#") > 1]
        owner = self._owner_of(walled[-MOST_READ:])
        clues = [submission.student, *reversed(submission.file.path.split("/")), name_in(lines)]
        named: list[str] = next(filter(None, (self.called.get(_plain(clue)) for clue in clues)), [])
        student = owner if owner in named or not named else named[0]
        if not student:
            return unreadable("Neither its student nor its maze is in the class set.")
        verdict = check(read(self.mazes[student], plain=True), text, file=submission.file.path)
        notes = list(verdict.notes)
        if owner and owner != student:
            notes.append(f"This is the maze that was given to {owner}.")
        if not named:
            called = f"“{submission.student}” is not on the roster. " * bool(submission.student)
            notes.append(f"{called}It was matched to {student} by its maze alone.")
            student = submission.student or student
        return replace(verdict, student=student, notes=notes)

    def absent(self, verdicts: list[Verdict]) -> list[str]:
        heard = {name for each in verdicts for name in self.called.get(_plain(each.student), [])}
        return [student for student in self.mazes if student not in heard]

    def _owner_of(self, lines: list[str]) -> str:
        """The student whose maze has most of these rows of wall."""
        for layout in LAYOUTS:
            patterns = {wall_pattern(layout(line), "#").strip() for line in lines}
            votes = Counter(name for pattern in patterns for name in self.owners.get(pattern, ()))
            for student, count in votes.most_common(1):
                if count > self.mazes[student].count("\n") / 2:
                    return student
        return ""


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name).casefold())


def _spellings(name: str) -> set[str]:
    """Platforms run the parts of a name together, in either order."""
    words = re.split(r"[\s,]+", re.sub(r" \(.*\)$", "", name))
    orders = permutations(words) if len(words) <= 4 else [words]
    return {_plain(name), *(_plain("".join(order)) for order in orders)} - {""}
