"""Generators that start from solid wall and carve a tree of passages."""

from array import array
from collections.abc import Callable

from mazetrace.mazes.trace import CARVE

from .plan import Plan

Record = Callable[[int], None]


def backtracker(plan: Plan, record: Record) -> None:
    """Carves a maze by a random walk that backs up if stuck."""
    joined = bytearray(plan.size)
    stack = [plan.rooms[0]]
    join(stack[0], stack[0], joined, record)
    while stack:
        fresh = [room for room in plan.beside(stack[-1]) if not joined[room]]
        if fresh:
            room = plan.pick(fresh)
            join(stack[-1], room, joined, record)
            stack.append(room)
        else:
            stack.pop()


def prim(plan: Plan, record: Record) -> None:
    """Carves a maze outwards from one room, at random."""
    joined = bytearray(plan.size)
    first = plan.pick(plan.rooms)
    frontier = [(first, first)]
    while frontier:
        source, room = plan.take(frontier)
        if not joined[room]:
            join(source, room, joined, record)
            frontier += [(room, to) for to in plan.beside(room) if not joined[to]]


def kruskal(plan: Plan, record: Record) -> None:
    """Makes a maze by opening walls between unjoined rooms."""
    leader = array("I", range(plan.size))  # compact, because it is read in random order

    def group(room: int) -> int:
        while leader[room] != room:
            leader[room] = room = leader[leader[room]]
        return room

    carved = bytearray(plan.size)
    walls = array("I", plan.walls())
    while walls:
        wall = plan.take(walls)
        a, b = plan.parted_by(wall)
        group_a = group(a)
        group_b = group(b)
        if group_a != group_b:
            leader[max(group_a, group_b)] = min(group_a, group_b)
            join(a, a, carved, record)
            join(a, b, carved, record)


def wilson(plan: Plan, record: Record) -> None:
    """Carves a maze from random walks, with loops erased."""
    joined = bytearray(plan.size)
    root = plan.pick(plan.rooms)
    join(root, root, joined, record)
    left_by = [0] * plan.size
    for first in plan.rooms:
        # Wander until the maze is met. Keeping only the last exit erases the loops.
        room = first
        while not joined[room]:
            left_by[room] = plan.pick(plan.beside(room))
            room = left_by[room]
        room = first
        while not joined[room]:
            join(left_by[room], room, joined, record)
            room = left_by[room]


def join(source: int, room: int, carved: bytearray, record: Record) -> None:
    """Carves `room` and the wall to `source`, if uncarved."""
    for cell in (source + room) // 2, room:
        if not carved[cell]:
            record(CARVE | cell)
            carved[cell] = True
