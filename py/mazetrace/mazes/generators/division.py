"""This generator starts from an open room, and builds walls."""

from mazetrace.mazes.trace import BUILD

from .carvers import Record
from .plan import Plan


def division(plan: Plan, record: Record) -> None:
    """Makes a maze by splitting areas with one-door walls."""

    def divide(top: int, left: int, down: int, across: int) -> None:
        if down == 1 or across == 1:
            return
        if plan.below(down + across) < down:
            cut = 1 + plan.below(down - 1)
            build(plan.room(top + cut, left) - plan.width, 1, across)
            divide(top, left, cut, across)
            divide(top + cut, left, down - cut, across)
        else:
            cut = 1 + plan.below(across - 1)
            build(plan.room(top, left + cut) - 1, plan.width, down)
            divide(top, left, down, cut)
            divide(top, left + cut, down, across - cut)

    def build(first: int, step: int, rooms: int) -> None:
        wall = list(range(first, first + step * (2 * rooms - 1), step))
        del wall[2 * plan.below(rooms)]  # the door
        for cell in wall:
            record(BUILD | cell)

    divide(0, 0, plan.down, plan.across)
