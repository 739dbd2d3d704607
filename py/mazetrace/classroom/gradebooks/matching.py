"""Finds the students of a gradebook whom each graded row belongs to. Each rule may find some."""

import re
from collections import Counter, defaultdict
from string import digits
from typing import NamedTuple

from mazetrace.classroom.grading.grade import Row
from mazetrace.classroom.students.matching import Roll, plain, words_of
from mazetrace.classroom.students.roster import Student
from mazetrace.classroom.submissions.platforms import Sender, platform_of


class Line(NamedTuple):
    """One student of the gradebook."""

    name: str
    ids: tuple[str, ...]
    key: str  # the ID that the platform's zip has too
    group: str


class Matcher:
    def __init__(self, lines: dict[str, Line], platform: str) -> None:
        self.lines, self.platform = lines, platform
        self.roll = Roll([Student(label, line.ids) for label, line in lines.items()])
        self.by_key = {_bare(line.key): label for label, line in lines.items() if line.key}
        self.groups = defaultdict(list)
        for label, line in lines.items():
            self.groups[plain(line.group)].append(label)

    def students_of(self, rows: list[Row]) -> list[list[str]]:
        """A student who is claimed twice is left out, unless the instructor made one claim."""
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
        return name if name in self.lines else self._named(name)

    def _told(self, row: Row) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.label_of, row.get("students", [])))))

    def _found(self, row: Row, sent: set[str]) -> list[str]:
        if plain(row["name"]) and (members := self.groups.get(plain(row["name"]))):
            return members
        label = self._with_its_id(row)
        if label and _is_called(row["name"], self.lines[label]):
            return [] if self._names_another(row["name"], label, sent) else [label]
        if self.platform and self._has_our_kind_of_id(row):
            return []  # the ID is a group's, or of someone who is not here
        label = self._named(row["name"] or row["student"]) or self._by_its_header(row)
        return [label] if label else []

    def _has_our_kind_of_id(self, row: Row) -> bool:
        platform = platform_of("".join(row.get("files", [])[:1]))
        is_alike = platform == self.platform or not (platform and self.platform)
        return bool(row["platform_id"] and self.by_key and is_alike)

    def _with_its_id(self, row: Row) -> str:
        return (
            self.by_key.get(_bare(row["platform_id"]), "") if self._has_our_kind_of_id(row) else ""
        )

    def _names_another(self, name: str, label: str, sent: set[str]) -> bool:
        """Canvas gives a group one member's ID, and a group may be named after its members."""
        rest = plain(name)
        for word in words_of(self.lines[label].name):
            rest = rest.replace(word, "")
        if len(rest) < 3 or rest == plain(name) or plain(name) == plain(self.lines[label].key):
            return False
        others = (line.name for other, line in self.lines.items() if other not in sent)
        return any(len(word) > 2 and word in rest for each in others for word in words_of(each))

    def _named(self, name: str) -> str:
        how, found = self.roll.match(Sender(name=name))
        return found[0] if how == "sure" else ""

    def _by_its_header(self, row: Row) -> str:
        """The name that its program wrote, if its file's name agrees."""
        if row["platform_id"] and not self.roll.match(Sender(name=row["name"])).students:
            return ""
        label = self._named(row["header"])
        near = self.roll.match(Sender(name=row["name"] or row["student"])).students
        surname = re.split(r"[\W_]", row["student"])[0].lower()
        return label if label in near or surname in label.lower().split() else ""


def _is_called(sent: str, line: Line) -> bool:
    """A bare number may be a group's, so the name must agree too, unless the marking is blind."""
    if not _bare(line.key).isdigit() or plain(sent) in (
        "",
        plain(line.key).rstrip(digits),
        plain(line.key),
    ):
        return True
    if len(words_of(sent)) > 1 and words_of(sent) <= words_of(line.name):
        return True
    # A letter outside ASCII may have been lost from either.
    return _is_within(line.name, sent) or _is_within(_in_ascii(line.name), _in_ascii(sent))


def _is_within(listed: str, sent: str) -> bool:
    """Canvas runs the parts of a name together."""
    return bool(plain(listed)) and all(plain(part) in plain(sent) for part in listed.split())


def _in_ascii(name: str) -> str:
    return name.encode("ascii", "ignore").decode()


def _bare(key: str) -> str:
    """Moodle puts its word for a participant, in any language, before the number."""
    key = key.removesuffix(".0").lower()
    return re.sub(r"^(\D+ |\w+/in|[^\0-\x7f]+)(?=\d+$)", "", key)
