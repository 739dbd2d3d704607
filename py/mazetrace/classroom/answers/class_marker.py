"""Marks each submission against the maze that its sender was given."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from mazetrace.assignment.judge import submission_lines
from mazetrace.assignment.judge.form import name_in
from mazetrace.assignment.judge.verdict import Fault, Verdict, unreadable
from mazetrace.classroom.students.matching import Match, StudentFinder
from mazetrace.classroom.submissions.archives import as_folder
from mazetrace.classroom.submissions.platforms import Sender
from mazetrace.classroom.submissions.sorting import MOST_FILES_TRIED, Submission
from mazetrace.mazes.errors import MazeError

from .key import Key
from .marking import as_row, mark

MOST_NAMED = 4


class UnsureSender(NamedTuple):
    """This is a sender who could not be matched to one student for certain."""

    sender: str
    how: str
    students: list[str]  # the guess, or those that it might be


@dataclass
class MatchedSubmission:
    """This is a submission, with the student whom its sender was matched to."""

    submission: Submission
    match: Match
    owner: str = ""  # whose maze the answer is drawn on, which says nothing of who sent it

    @property
    def student(self) -> str:
        """Returns the name of the student who was matched or guessed, or "" if unknown."""
        return "" if self.match.how == "unknown" else self.match.students[0]


class ClassMarker:
    """This matches a class's submissions to its students, and marks each on their own maze.

    `told` gives the student for a submission's key, label or path, where the user has said. A name
    there that is not one student's raises MazeError.
    """

    def __init__(self, key: Key, submissions: list[Submission], told: Mapping[str, str]) -> None:
        """Matches each submission to a student of the class set. It grades nothing yet."""
        self.key, self.finder = key, StudentFinder(key.students)
        self.entries = _one_each(
            [MatchedSubmission(each, self._match(each, told)) for each in submissions]
        )
        self.heard = {entry.student for entry in self.entries} - {""}
        self.unknown = [entry for entry in self.entries if not entry.student]
        for entry in self.unknown:
            entry.owner = self._owner(entry.submission)
        self.uses = Counter(entry.owner for entry in self.unknown)

    def __len__(self) -> int:
        """Counts the submissions to be graded."""
        return len(self.entries)

    def row(self, index: int) -> Verdict:
        """Grades the submission with that index, from 0, and returns the student's verdict.

        A submission whose student is unknown is graded on whichever student's maze it is drawn on.
        """
        entry = self.entries[index]
        verdict = self._mark_known(entry) if entry.student else self._mark_unknown(entry)
        return replace(verdict, match=entry.match.how)

    def doubts(self) -> list[UnsureSender]:
        """Lists the senders who were not surely matched to a student, for the user to settle."""
        return [
            UnsureSender(_label_of(entry.submission), how, self.might_be(entry))
            for entry in self.entries
            if (how := entry.match.how) != "sure"
        ]

    def absent(self) -> list[Verdict]:
        """Returns an "absent" verdict for each student to whom no submission was matched.

        A student is left out if an unmatched submission on their maze may be theirs.
        """
        maybe = {
            entry.owner
            for entry in self.unknown
            if not (self._is_on_anothers_maze(entry) or self._is_from_a_stranger(entry))
        }
        notes = ["Some submissions are not matched to a student."] if self.unknown else []
        names = [name for name in self.key.mazes if name not in self.heard | maybe]
        return [Verdict("absent", student=name, notes=notes) for name in names]

    def _match(self, submission: Submission, told: Mapping[str, str]) -> Match:
        """Finds a submission's student by what the user `told`, or else by its sender.

        For an unknown sender with no ID it tries the names in the file's path, and then, as a
        guess, the name written in the answer. It raises MazeError if a told name is not one
        student's.
        """
        name = told.get(submission.key or _label_of(submission))
        if name:
            found = Match("sure", (name,))
            found = found if name in self.key.mazes else self.finder.match(Sender(name=name))
            if found.how != "sure":
                raise MazeError(f"“{name}” is not one student of the class set.")
            return found
        found = self.finder.match(submission.sender)
        if found.how != "unknown" or submission.sender.id:
            return found
        for part in reversed(submission.path.split("/")):
            name = as_folder(part).removesuffix(".txt")
            named = self.finder.match(Sender(name=name))
            if named.how == "sure":
                return named
        header = next(filter(None, map(name_in, self._texts(submission))), "")
        named = self.finder.match(Sender(name=header))
        return found if named.how == "unknown" else named._replace(how="guess")

    def _texts(self, submission: Submission) -> list[list[str]]:
        """Returns the lines of each file of the submission that may be the answer."""
        texts = []
        for file in submission.answers[:MOST_FILES_TRIED]:
            with suppress(MazeError):
                texts.append(submission_lines(file.text()))
        return texts

    def _owner(self, submission: Submission) -> str:
        """Names the student whose maze the submission is drawn on, or ""."""
        return next(filter(None, map(self.key.owner_of, self._texts(submission))), "")

    def might_be(self, entry: MatchedSubmission) -> list[str]:
        """Lists the students who may have sent a submission.

        That is the student matched or guessed, if any, and each other candidate who has sent
        nothing else.
        """
        return [n for n in entry.match.students if n not in self.heard or n == entry.student]

    def _is_from_a_stranger(self, entry: MatchedSubmission) -> bool:
        """Says whether the sender has a name, but it fits no student who has sent nothing else."""
        return bool(entry.submission.sender.name) and not self.might_be(entry)

    def _is_on_anothers_maze(self, entry: MatchedSubmission) -> bool:
        """Says whether a submission is drawn on a maze that surely was not given to its sender.

        That is so if its owner is not among the possible senders, or if a named submission is on
        the maze of an unrelated student who has sent their own.
        """
        could_be = self.might_be(entry)
        is_named = bool(entry.submission.label)
        is_taken = entry.owner in self.heard and entry.owner not in entry.match.students
        return bool(could_be and entry.owner not in could_be) or (is_named and is_taken)

    def _mark_known(self, entry: MatchedSubmission) -> Verdict:
        """Grades a submission against the maze of the student whom it was matched to.

        Notes say if that match is a guess, or if the answer is on another student's maze.
        """
        submission, student = entry.submission, entry.student
        verdict = mark(submission, self.key.maze(student), self.key.assignment)
        notes = list(verdict.notes)
        if entry.match.how == "guess":
            notes.append(f"“{verdict.student}” was taken to be {student}. This is a guess.")
        if verdict.verdict != "correct" and (owner := self._owner(submission)) not in ("", student):
            notes.append(f"This is the maze that was given to {owner}.")
        return replace(verdict, student=student, notes=notes)

    def _mark_unknown(self, entry: MatchedSubmission) -> Verdict:
        """Grades an unmatched submission against whichever student's maze it is drawn on.

        It is wrong if that maze is surely not the sender's, undecided if it is right but may not be
        theirs, and unreadable if the maze is nobody's. The notes say who the sender may be.
        """
        submission, owner, could_be = entry.submission, entry.owner, self.might_be(entry)
        why = "The sender is not known."
        if submission.sender.name:
            why = f"“{submission.sender.name}” is not surely one student on the roster."
        if could_be:
            why += f" It may be {' or '.join(could_be[:MOST_NAMED])}."
        if not owner:
            verdict = mark(
                submission,
                self.key.maze(next(iter(self.key.mazes))),
                self.key.assignment,
            )
            if verdict.verdict not in ("unreadable", "scored"):
                found = unreadable("Neither its student nor its maze is in the class set.")
                verdict = as_row(replace(found, file=submission.path), submission)
            return replace(verdict, maze=None, notes=[*verdict.notes, why])
        verdict = mark(submission, self.key.maze(owner), self.key.assignment)
        notes = [*verdict.notes, why, f"This is the maze that was given to {owner}."]
        is_shared = self.uses[owner] > 1 or owner in self.heard
        if self._is_on_anothers_maze(entry):
            fault = Fault("another-maze", None, "This is another student's maze.")
            verdict = replace(verdict, verdict="wrong", faults=[fault], length=None, longer_by=None)
        elif verdict.correct and (is_shared or self._is_from_a_stranger(entry)):
            doubt = "The path is right, but it is not known that this is the sender's own maze."
            verdict = replace(verdict, verdict="undecided", doubt=doubt, longer_by=None)
            notes += ["Another submission is on the same maze."] if is_shared else []
        return replace(verdict, notes=notes)


def _label_of(submission: Submission) -> str:
    """Returns what to call a submission: its sender's name or ID, or else its file path."""
    return submission.label or submission.path


def _one_each(entries: list[MatchedSubmission]) -> list[MatchedSubmission]:
    """Returns the submissions with at most one matched to each student, changing them in place.

    Where several are matched to one student, the sure ones are merged and the rest become unknown.
    All become unknown if the sure ones have different IDs. Files that the user chose one by one are
    left alone.
    """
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
