"""Finds out whether a late submission is from a student who is in the class already."""

from collections.abc import Sequence
from typing import NamedTuple

from mazetrace.classroom.submissions.platforms import Sender
from mazetrace.classroom.submissions.programs import Entry

from .matching import Roll, plain
from .roster import Student


class Earlier(NamedTuple):
    places: list[int]  # in the class, of the students whom it may be from
    is_sure: bool = False


def earlier_of(late: Sender, known: Sequence[Sender]) -> Earlier:
    """Says who of the known senders a late one may be."""
    same_id = [at for at, other in enumerate(known) if late.id and other.id == late.id]
    if same_id:
        # A group, or another platform, may have the same number for someone else.
        return Earlier(same_id, _is_same_name(late.name, known[same_id[0]].name))
    # The platform knows two senders with different IDs as different people.
    others = {at: other for at, other in enumerate(known) if not (late.id and other.id)}
    places = [at for at, other in others.items() if _is_called(other, late.name)]
    if places and plain(late.name):
        return Earlier(places, len(places) == 1)
    roll = Roll([Student(other.name) for other in others.values()])
    how, names = roll.match(Sender(name=late.name))
    return Earlier([at for at, other in others.items() if how == "guess" and other.name in names])


def _is_called(sender: Sender, name: str) -> bool:
    is_username = not sender.id.isdigit() and plain(sender.id) == plain(name)
    return is_username or _is_same_name(sender.name, name)


def _is_same_name(first: str, second: str) -> bool:
    """Either may have its parts in another order, or run together as Canvas writes them."""
    if sorted(plain(first)) != sorted(plain(second)):
        return False
    pairs = (first, second), (second, first)
    return first == second or any(
        Roll([Student(listed)]).match(Sender(name=sent)).how == "sure" for listed, sent in pairs
    )


def sender_of(entry: Entry) -> Sender:
    return Sender(entry.platform_id, entry.name or entry.student)


def in_place_of(earlier: Entry, late: Entry) -> Entry:
    """Returns the late program, with what the platform needs to take its score and feedback."""
    if late.platform_id:
        return late
    return late._replace(
        student=earlier.name or earlier.student,
        name=earlier.name,
        platform_id=earlier.platform_id,
        feedback_prefix=earlier.feedback_prefix,
    )
