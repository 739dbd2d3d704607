"""Marks each submission against the maze that its sender was given."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazetrace.assignment.judge import submission_lines
from mazetrace.assignment.judge.form import name_in
from mazetrace.assignment.judge.verdict import Fault, Verdict, unreadable
from mazetrace.classroom.students.matching import Match, Roll
from mazetrace.classroom.submissions.archives import as_folder
from mazetrace.classroom.submissions.platforms import Decode, Sender
from mazetrace.classroom.submissions.sorting import MOST_FILES_TRIED, Submission
from mazetrace.mazes.errors import MazeError

from .key import Key
from .marking import as_row, mark

MOST_NAMED = 4


class Doubt(NamedTuple):
    sender: str
    how: str
    students: list[str]  # the guess, or those that it might be


@dataclass
class Entry:
    submission: Submission
    match: Match
    owner: str = ""  # whose maze the answer is drawn on, which says nothing of who sent it

    @property
    def student(self) -> str:
        return "" if self.match.how == "unknown" else self.match.students[0]


class ClassMarker:
    """`told` gives the student for a submission's key, label or path, where the user has said."""

    def __init__(
        self, key: Key, submissions: list[Submission], decode: Decode, told: Mapping[str, str]
    ) -> None:
        self.key, self.decode, self.roll = key, decode, Roll(key.students)
        self.entries = _one_each([Entry(each, self._match(each, told)) for each in submissions])
        self.heard = {entry.student for entry in self.entries} - {""}
        self.unknown = [entry for entry in self.entries if not entry.student]
        for entry in self.unknown:
            entry.owner = self._owner(entry.submission)
        self.uses = Counter(entry.owner for entry in self.unknown)

    def __len__(self) -> int:
        return len(self.entries)

    def row(self, index: int) -> Verdict:
        entry = self.entries[index]
        verdict = self._known(entry) if entry.student else self._unknown(entry)
        return replace(verdict, match=entry.match.how)

    def doubts(self) -> list[Doubt]:
        """What to ask about each submission whose student is not sure."""
        return [
            Doubt(_called(entry.submission), how, self.might_be(entry))
            for entry in self.entries
            if (how := entry.match.how) != "sure"
        ]

    def absent(self) -> list[Verdict]:
        """Without those whose maze came from a sender who may be them."""
        maybe = {
            entry.owner
            for entry in self.unknown
            if not (self._is_anothers(entry) or self._is_strangers(entry))
        }
        notes = ["Some submissions are not matched to a student."] if self.unknown else []
        names = [name for name in self.key.mazes if name not in self.heard | maybe]
        return [Verdict("absent", student=name, notes=notes) for name in names]

    def _match(self, submission: Submission, told: Mapping[str, str]) -> Match:
        if name := told.get(submission.key or _called(submission)):
            found = Match("sure", (name,))
            found = found if name in self.key.mazes else self.roll.match(Sender(name=name))
            if found.how != "sure":
                raise MazeError(f"“{name}” is not one student of the class set.")
            return found
        found = self.roll.match(submission.sender)
        if found.how != "unknown" or submission.sender.id:
            return found
        for part in reversed(submission.path.split("/")):
            name = as_folder(part).removesuffix(".txt")
            if (named := self.roll.match(Sender(name=name))).how == "sure":
                return named
        header = next(filter(None, map(name_in, self._texts(submission))), "")
        named = self.roll.match(Sender(name=header))
        return found if named.how == "unknown" else named._replace(how="guess")

    def _texts(self, submission: Submission) -> list[list[str]]:
        texts = []
        for file in submission.answers[:MOST_FILES_TRIED]:
            with suppress(MazeError):
                texts.append(submission_lines(self.decode(file.read())))
        return texts

    def _owner(self, submission: Submission) -> str:
        return next(filter(None, map(self.key.owner_of, self._texts(submission))), "")

    def might_be(self, entry: Entry) -> list[str]:
        """Lists the guess, or those whom the sender might be and who have sent nothing else."""
        return [n for n in entry.match.students if n not in self.heard or n == entry.student]

    def _is_strangers(self, entry: Entry) -> bool:
        return bool(entry.submission.sender.name) and not self.might_be(entry)

    def _is_anothers(self, entry: Entry) -> bool:
        """Whether the maze is surely not that of anyone who could have sent it."""
        could_be = self.might_be(entry)
        is_named = bool(entry.submission.label)
        is_taken = entry.owner in self.heard and entry.owner not in entry.match.students
        return bool(could_be and entry.owner not in could_be) or (is_named and is_taken)

    def _known(self, entry: Entry) -> Verdict:
        submission, student = entry.submission, entry.student
        verdict = mark(submission, self.key.maze(student), self.decode)
        notes = list(verdict.notes)
        if entry.match.how == "guess":
            notes.append(f"“{verdict.student}” was taken to be {student}. This is a guess.")
        if verdict.verdict != "correct" and (owner := self._owner(submission)) not in ("", student):
            notes.append(f"This is the maze that was given to {owner}.")
        return replace(verdict, student=student, notes=notes)

    def _unknown(self, entry: Entry) -> Verdict:
        """It is judged on the maze that it holds, under the sender's own name."""
        submission, owner, could_be = entry.submission, entry.owner, self.might_be(entry)
        why = "The sender is not known."
        if submission.sender.name:
            why = f"“{submission.sender.name}” is not surely one student on the roster."
        if could_be:
            why += f" It may be {' or '.join(could_be[:MOST_NAMED])}."
        if not owner:
            verdict = mark(submission, self.key.maze(next(iter(self.key.mazes))), self.decode)
            if verdict.verdict not in ("unreadable", "scored"):
                found = unreadable("Neither its student nor its maze is in the class set.")
                verdict = as_row(replace(found, file=submission.path), submission)
            return replace(verdict, maze=None, notes=[*verdict.notes, why])
        verdict = mark(submission, self.key.maze(owner), self.decode)
        notes = [*verdict.notes, why, f"This is the maze that was given to {owner}."]
        is_shared = self.uses[owner] > 1 or owner in self.heard
        if self._is_anothers(entry):
            fault = Fault("another-maze", None, "This is another student's maze.")
            verdict = replace(verdict, verdict="wrong", faults=[fault], length=None, longer_by=None)
        elif verdict.correct and (is_shared or self._is_strangers(entry)):
            doubt = "The path is right, but it is not known that this is the sender's own maze."
            verdict = replace(verdict, verdict="undecided", doubt=doubt, longer_by=None)
            notes += ["Another submission is on the same maze."] if is_shared else []
        return replace(verdict, notes=notes)


def _called(submission: Submission) -> str:
    return submission.label or submission.path


def _one_each(entries: list[Entry]) -> list[Entry]:
    """Where several are matched to one student, only the surest keeps the match."""
    claims = defaultdict(list)
    for entry in entries:
        if entry.student and not entry.submission.files[0].chosen:
            claims[entry.student].append(entry)
    merged: set[int] = set()
    for rivals in (each for each in claims.values() if len(each) > 1):
        sure = [entry for entry in rivals if entry.match.how == "sure"]
        if len({entry.submission.sender.id for entry in sure} - {""}) > 1:
            sure = []  # the platform knows them as different people
        for entry in rivals:
            if not any(entry is each for each in sure):
                entry.match = entry.match._replace(how="unknown")
        for entry in sure[1:]:
            sure[0].submission.files.extend(entry.submission.files)
            merged.add(id(entry))
    return [entry for entry in entries if id(entry) not in merged]
