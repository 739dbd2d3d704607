"""This module records what a search did, as one integer for each event: `record(CALL | cell)`."""

import sys
from array import array
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from .maze import Maze

KIND_SHIFT = 24
CELL_MASK = (1 << KIND_SHIFT) - 1
KIND_MASK = ~CELL_MASK

MIN_BUDGET = 1_000_000
BUDGET_PER_OPEN_CELL = 8


class Effect(NamedTuple):
    """This is all that a player needs to know about a kind of event."""

    verb: str  # push, pop, enqueue, dequeue, paint, write or note
    paint: str = ""  # how the event's cell looks afterwards


EFFECTS: list[Effect] = []


def _kind(verb: str, paint: str = "") -> int:
    """Adds a kind of event to EFFECTS, and returns the bits to combine with a cell by `|`.

    `verb` is what the event does, such as "push". `paint` is how its cell looks afterwards.
    """
    EFFECTS.append(Effect(verb, paint))
    return (len(EFFECTS) - 1) << KIND_SHIFT


CALL = _kind("push", "trail")
DEAD_END = _kind("pop", "dead")
FORGET = _kind("pop", "clear")
FOUND = _kind("pop", "path")
DISCOVER = _kind("enqueue", "frontier")
EXPAND = _kind("dequeue", "visited")
DISCOVER_BACK = _kind("enqueue", "frontier-back")
EXPAND_BACK = _kind("dequeue", "visited-back")
MARK = _kind("paint", "path")
FILL = _kind("paint", "dead")
DEEPEN = _kind("note")
WALK = _kind("push", "trail")
RUB_OUT = _kind("pop", "dead")
CARVE = _kind("paint", "carved")
BUILD = _kind("paint", "built")
NOTE = _kind("note")
# A student's run also has calls that go nowhere, a visited set, and symbols written to the grid.
PROBE = _kind("push")
RETURN = _kind("pop")
REMEMBER = _kind("paint", "visited")
UNREMEMBER = _kind("paint", "clear")
WRITE = _kind("write")


def effect_of(event: int) -> Effect:
    """Returns what an event does, such as "push", and how its cell then looks, such as "trail"."""
    return EFFECTS[event >> KIND_SHIFT]


class Trace:
    """This holds a search's events in order. Step n is the state after the first n of them."""

    def __init__(self, maze: Maze) -> None:
        self.events = array("I")
        self.record = self.events.append
        self.budget = max(MIN_BUDGET, BUDGET_PER_OPEN_CELL * maze.open_count)
        self.scores = array("f")  # g, h and priority of each cell put in a priority queue
        self.limits: dict[int, float] = {}  # the cost limit that starts at a step
        self.gave_up = ""  # why a search ended without an answer either way
        self.first_heading = 0  # the step that a wall follower faces at the start

    def __len__(self) -> int:
        return len(self.events)

    def spent(self) -> bool:
        """Says whether the search has recorded more steps than its budget allows."""
        return len(self.events) > self.budget

    def stop(self, why: str) -> None:
        """Notes that the search has given up, and why, and cuts its budget to the steps so far.

        It does not interrupt the search. Later events are only the search returning, and
        `solvers.search` drops them.
        """
        self.budget, self.gave_up = len(self.events), why

    def kinds(self) -> bytes:
        """Returns one byte for each event, which is the index of its kind in EFFECTS."""
        return self.events.tobytes()[3 if sys.byteorder == "little" else 0 :: 4]

    def count(self, *verbs: str) -> int:
        """Counts the events whose action is any of `verbs`, such as "push" or "dequeue"."""
        kinds = self.kinds()
        return sum(kinds.count(i) for i, effect in enumerate(EFFECTS) if effect.verb in verbs)

    def depths(self) -> Iterator[int]:
        """Yields the height of the stack at each step, beginning with 0 at step 0."""
        change = [{"push": 1, "pop": -1}.get(effect.verb, 0) for effect in EFFECTS]
        return accumulate(map(change.__getitem__, self.kinds()), initial=0)
