"""This module has the rooms that a generator joins, and its source of chance."""

from collections.abc import MutableSequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Plan:
    """This holds a maze's rooms, the cells on odd rows and columns, and its random numbers."""

    def __init__(self, rows: int, cols: int, seed: object) -> None:
        self.width = cols + 2
        self.down, self.across = (rows - 1) // 2, (cols - 1) // 2  # counted in rooms
        self.size = (rows + 2) * self.width
        self.rooms = [self.room(r, c) for r in range(self.down) for c in range(self.across)]
        self._is_room = bytearray(self.size + self.width)
        for room in self.rooms:
            self._is_room[room] = True
        self._steps = 2, -2, -2 * self.width, 2 * self.width
        # Of Random's methods, only random() is promised to repeat on every Python version.
        self._random = Random(str(seed)).random

    def room(self, row: int, col: int) -> int:
        """Returns a room's index in the padded grid. `row` and `col` count rooms, from 0."""
        return (2 * row + 2) * self.width + 2 * col + 2

    def beside(self, room: int) -> list[int]:
        """Lists the grid indexes of the rooms next to a room, with or without a wall between."""
        return [room + step for step in self._steps if self._is_room[room + step]]

    def walls(self) -> list[int]:
        """Lists the grid index of every cell that lies between two rooms."""
        return [(a + b) // 2 for a in self.rooms for b in self.beside(a) if a < b]

    def parted_by(self, wall: int) -> tuple[int, int]:
        """Returns the grid indexes of the two rooms on either side of a wall."""
        step = 1 if self._is_room[wall + 1] else self.width
        return wall - step, wall + step

    def below(self, limit: int) -> int:
        """Returns a random whole number from 0 to `limit` - 1."""
        return int(self._random() * limit)

    def pick(self, items: list[Item]) -> Item:
        """Returns a random item, and leaves it in the list."""
        return items[self.below(len(items))]

    def take(self, items: MutableSequence[Item]) -> Item:
        """Removes and returns a random item, in constant time. The others may change order."""
        at = self.below(len(items))
        items[at], items[-1] = items[-1], items[at]
        return items.pop()
