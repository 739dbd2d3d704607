"""Finds the student on the roster whom a name or an ID stands for. It never sees a maze."""

import re
from collections import defaultdict
from typing import Literal, NamedTuple

from mazetrace.classroom.submissions.platforms import Sender

from .names import plain, spellings_of, words_of
from .roster import Student


class Match(NamedTuple):
    """This is the student whom a name or an ID was matched to, and how sure that is."""

    how: Literal["sure", "guess", "unknown"]
    students: tuple[str, ...] = ()  # the one, or if unknown those that it might be


class StudentFinder:
    """This looks up a class's students by name or ID."""

    def __init__(self, students: list[Student]) -> None:
        """Indexes the students by each spelling of their name, by ID, and by each word."""
        self._words = {student.name: words_of(student.name) for student in students}
        self._by_name = defaultdict(list)
        self._by_id = defaultdict(list)
        self._by_word = defaultdict(list)
        for name, ids in students:
            for spelling in spellings_of(name):
                self._by_name[spelling].append(name)
            for spelling in {plain(part) for one in ids for part in (one, one.partition("@")[0])}:
                self._by_id[spelling].append(name)
            for word in self._words[name]:
                self._by_word[word].append(name)

    def match(self, sender: Sender) -> Match:
        """Finds the student whom a sender is, and says whether that is sure, a guess or unknown."""
        rules = self._exactly, self._by_platform_id, self._with_more_or_fewer_words, self._by_a_word
        return next(filter(None, (rule(sender) for rule in rules)), Match("unknown"))

    def _with_id(self, sender: Sender) -> list[str]:
        """Lists the students who have the sender's ID."""
        ids = {sender.id, *re.findall(r"^\d+(?=-\d+$)", sender.id)}  # Brightspace joins two
        return [name for each in ids if each for name in self._by_id.get(plain(each), [])]

    def _exactly(self, sender: Sender) -> Match | None:
        """Matches a sender whose name is a student's name, in any order, or a student's ID.

        It returns None if nobody fits. If several students fit and the sender's ID does not settle
        it, the match is "unknown".
        """
        joined = plain(sender.name)
        if not joined:
            return None
        named = self._by_name.get(joined) or self._by_id.get(joined, [])
        narrowed = [name for name in named if name in self._with_id(sender)] or named
        if not sender.id and sender.name in named:  # such as a folder of the class set
            narrowed = [sender.name]
        if not narrowed:
            return None
        return Match("sure" if len(narrowed) == 1 else "unknown", tuple(narrowed))

    def _by_platform_id(self, sender: Sender) -> Match | None:
        """Returns a sure match if just one student has the sender's ID, or else None.

        An ID with no letters may agree by chance, so then a word of the name must agree too.
        """
        found = self._with_id(sender)
        if len(found) != 1:
            return None
        agrees = any(word in plain(sender.name) for word in self._words[found[0]])
        return Match("sure", (found[0],)) if agrees or re.search("[A-Za-z]", sender.id) else None

    def _with_more_or_fewer_words(self, sender: Sender) -> Match | None:
        """Guesses at a name that has a middle name or a nickname on one side only.

        The match is a "guess" if one student fits, "unknown" if several do, and None if none does.
        """
        words, joined = words_of(sender.name), plain(sender.name)
        if len(words) > 1:
            near = {name for word in words for name in self._by_word.get(word, [])}
            fits = [n for n in sorted(near) if len(words & self._words[n]) > 1]
            fits = [n for n in fits if words <= self._words[n] or words >= self._words[n]]
        else:  # Canvas runs the words together
            fits = [n for n, own in self._words.items() if all(word in joined for word in own)]
            fits = [n for n in fits if len(self._words[n]) > 1]
        return Match("guess" if len(fits) == 1 else "unknown", tuple(fits)) if fits else None

    def _by_a_word(self, sender: Sender) -> Match | None:
        """Returns an "unknown" match of the students who share a word with the sender, or None."""
        joined = plain(sender.name)
        words = words_of(sender.name)
        if len(words) == 1:
            words |= {part for n in range(3, len(joined)) for part in (joined[:n], joined[-n:])}
        near = {name for word in words for name in self._by_word.get(word, [])}
        return Match("unknown", tuple(sorted(near))) if near else None
