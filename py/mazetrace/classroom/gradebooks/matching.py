"""This module finds the students of a gradebook whom each graded row belongs to.

It goes by groups and by the platform's IDs. Names are compared in `students`.
"""

import re
from collections import Counter, defaultdict
from string import digits
from typing import NamedTuple

from mazetrace.classroom.grading.grade import Row
from mazetrace.classroom.students.matching import StudentFinder
from mazetrace.classroom.students.names import could_be_called, plain, words_of
from mazetrace.classroom.students.roster import Student
from mazetrace.classroom.submissions.platforms import Sender, platform_of


class ListedStudent(NamedTuple):
    """This is one student, as the gradebook lists them."""

    name: str
    ids: tuple[str, ...]
    key: str  # the ID that the platform's zip has too
    group: str


class Matcher:
    """This finds which of a gradebook's students each graded submission belongs to.

    `lines` has the students by label, which is a name made unique.
    """

    def __init__(self, lines: dict[str, ListedStudent], platform: str) -> None:
        """Indexes a gradebook's students by name, by ID and by group."""
        self.lines, self.platform = lines, platform
        self.finder = StudentFinder([Student(label, line.ids) for label, line in lines.items()])
        self.by_key = {_bare(line.key): label for label, line in lines.items() if line.key}
        self.groups = defaultdict(list)
        for label, line in lines.items():
            self.groups[plain(line.group)].append(label)

    def students_of(self, rows: list[Row]) -> list[list[str]]:
        """Lists, for each graded result, the gradebook's labels of the students who get its score.

        A group has several, and a result with no sure match has none. A student who matches two
        results is left out of both, unless the instructor gave them just one of those by hand.
        """
        told = [self._told(row) for row in rows]
        sent = {self._with_its_id(row) for row in rows}
        found = [[] if row.get("students") else self._found(row, sent) for row in rows]
        by_hand = Counter(label for each in told for label in each)
        claims = by_hand + Counter(label for each in found for label in each)
        return [
            [it for it in given if by_hand[it] == 1] + [it for it in own if claims[it] == 1]
            for given, own in zip(told, found, strict=True)
        ]

    def label_of(self, name: str) -> str:
        """Returns the label of the one student whom a name surely stands for, or ""."""
        return name if name in self.lines else self._named(name)

    def _told(self, row: Row) -> list[str]:
        """Lists the labels of the students to whom the instructor assigned this graded result."""
        return list(dict.fromkeys(filter(None, map(self.label_of, row.get("students", [])))))

    def _found(self, row: Row, sent: set[str]) -> list[str]:
        """Lists the gradebook's labels for the students behind a graded result, or [] if unsure.

        It tries the sender's name as a group's, then their ID, then their name, and then the name
        that the program wrote. `sent` has the students whose IDs are on any result.
        """
        if plain(row["name"]) and (members := self.groups.get(plain(row["name"]))):
            return members
        label = self._with_its_id(row)
        if label and _is_called(row["name"], self.lines[label]):
            return [] if self._names_another(row["name"], label, sent) else [label]
        if self.platform and self._has_comparable_id(row):
            return []  # the ID is a group's, or of someone who is not here
        label = self._named(row["name"] or row["student"]) or self._by_name_in_answer(row)
        return [label] if label else []

    def _has_comparable_id(self, row: Row) -> bool:
        """Says whether a graded result has a student's ID that can be looked up in this gradebook.

        Both must have IDs, from the same platform. If either platform is unknown, it is assumed to
        be.
        """
        platform = platform_of("".join(row.get("files", [])[:1]))
        is_alike = platform == self.platform or not (platform and self.platform)
        return bool(row["platform_id"] and self.by_key and is_alike)

    def _with_its_id(self, row: Row) -> str:
        """Returns the gradebook's label for the student who has a graded result's ID, or ""."""
        return (
            self.by_key.get(_bare(row["platform_id"]), "") if self._has_comparable_id(row) else ""
        )

    def _names_another(self, name: str, label: str, sent: set[str]) -> bool:
        """Says whether a sender's name holds a second student's name too, and so is a group's.

        Canvas gives a group one member's ID. That member is `label`, and those in `sent` do not
        count.
        """
        rest = plain(name)
        for word in words_of(self.lines[label].name):
            rest = rest.replace(word, "")
        if len(rest) < 3 or rest == plain(name) or plain(name) == plain(self.lines[label].key):
            return False
        others = (line.name for other, line in self.lines.items() if other not in sent)
        return any(len(word) > 2 and word in rest for each in others for word in words_of(each))

    def _named(self, name: str) -> str:
        """Returns the gradebook's unique name for the student who surely has that name, or ""."""
        how, found = self.finder.match(Sender(name=name))
        return found[0] if how == "sure" else ""

    def _by_name_in_answer(self, row: Row) -> str:
        """Returns the label of the student whose name the program wrote in its answer, or "".

        The sender's name, or the file's, must partly agree. The name must surely be one student's.
        """
        if row["platform_id"] and not self.finder.match(Sender(name=row["name"])).students:
            return ""
        label = self._named(row["header"])
        near = self.finder.match(Sender(name=row["name"] or row["student"])).students
        surname = re.split(r"[\W_]", row["student"])[0].lower()
        return label if label in near or surname in label.lower().split() else ""


def _is_called(sent: str, line: ListedStudent) -> bool:
    """Says whether the sender's name `sent` agrees with the listed student who has the same ID.

    Either name may have extra words. The check is needed as a group may have that ID too. It is
    True without comparing if the grading is anonymous, or the ID is not a number.
    """
    key = plain(line.key)
    is_blind = plain(sent) in ("", key, key.rstrip(digits))
    return is_blind or not _bare(line.key).isdigit() or could_be_called(line.name, sent)


def _bare(key: str) -> str:
    """Returns an ID in lower case, without a final ".0" or Moodle's word for "participant"."""
    key = key.removesuffix(".0").lower()
    return re.sub(r"^(\D+ |\w+/in|[^\0-\x7f]+)(?=\d+$)", "", key)
