"""Finds out whether a late submission is from a student who is in the class already."""

from collections.abc import Sequence
from typing import NamedTuple

from mazetrace.classroom.submissions.platforms import Sender
from mazetrace.classroom.submissions.programs import StudentProgram

from .matching import StudentFinder
from .names import is_same_name, plain
from .roster import Student


class Earlier(NamedTuple):
    """This says which students of the class a late submission may be from, and if that is sure."""

    places: list[int]  # in the class, of the students whom it may be from
    is_sure: bool = False


def earlier_of(late: Sender, known: Sequence[Sender]) -> Earlier:
    """Finds which students already in the class may have sent a submission that is added later.

    It returns their indexes in `known`, and whether the match is sure.
    """
    same_id = [at for at, other in enumerate(known) if late.id and other.id == late.id]
    if same_id:
        # A group, or another platform, may have the same number for someone else.
        return Earlier(same_id, is_same_name(late.name, known[same_id[0]].name))
    # The platform knows two senders with different IDs as different people.
    others = {at: other for at, other in enumerate(known) if not (late.id and other.id)}
    places = [at for at, other in others.items() if _is_called(other, late.name)]
    if places and plain(late.name):
        return Earlier(places, len(places) == 1)
    finder = StudentFinder([Student(other.name) for other in others.values()])
    how, names = finder.match(Sender(name=late.name))
    return Earlier([at for at, other in others.items() if how == "guess" and other.name in names])


def _is_called(sender: Sender, name: str) -> bool:
    """Says whether a name is the sender's name, or their username."""
    is_username = not sender.id.isdigit() and plain(sender.id) == plain(name)
    return is_username or is_same_name(sender.name, name)


def sender_of(entry: StudentProgram) -> Sender:
    """Returns the platform's ID and the name of whoever sent a program."""
    return Sender(entry.platform_id, entry.name or entry.student)


def in_place_of(earlier: StudentProgram, late: StudentProgram) -> StudentProgram:
    """Returns a program that replaces an `earlier` one, under that student's name and ID.

    It takes their prefix for feedback too. If `late`, the new program, has a platform's ID of its
    own, it is returned as it is.
    """
    if late.platform_id:
        return late
    return late._replace(
        student=earlier.name or earlier.student,
        name=earlier.name,
        platform_id=earlier.platform_id,
        feedback_prefix=earlier.feedback_prefix,
    )
