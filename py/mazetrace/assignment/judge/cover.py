"""A bounded search for a path through every mark, for answers that follow no fixed order.

Colour the cells like a chessboard. Giving each mark two links and each end one is then a
bipartite matching, and the links form one path and perhaps some rings. Swapping used and
unused links round a circuit keeps those counts, so it is used to join the rings to the path.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from mazetrace.mazes.maze import Maze

BASE_EFFORT, EFFORT_PER_MARK = 1_500_000, 20  # cells looked at


class Outcome(NamedTuple):
    length: int | None = None
    spare: int = 0  # a cell that no path can take in
    undecided: bool = False


class Cover:
    def __init__(self, maze: Maze, marks: set[int], finish: int) -> None:
        self.start, self.length = maze.start_cell, len(marks)
        self.wanted = dict.fromkeys(sorted(marks), 2) | {self.start: 1, finish: 1}
        sides = maze.sides
        self.beside = {
            cell: [cell + side for side in sides if cell + side in self.wanted]
            for cell in self.wanted
        }
        self.black = {cell for cell in self.wanted if sum(maze.position(cell)) % 2}
        self.links: dict[int, set[int]] = {cell: set() for cell in self.wanted}
        self.effort = BASE_EFFORT + EFFORT_PER_MARK * len(marks)

    def join_up(self) -> Outcome:
        for cell in self.wanted:
            while cell in self.black and self._short(cell):
                if self.effort < 0:
                    return Outcome(undecided=True)
                if not self._swap(cell, lambda to: to not in self.black and self._short(to)):
                    return Outcome(spare=cell)
        if spare := next(filter(self._short, self.wanted), 0):
            return Outcome(spare=spare)
        chance = Random(0)
        while self.effort > 0:
            _, *rings = self._pieces()
            if not rings:
                return Outcome(self.length)
            chance.shuffle(rings)
            for ring in rings[: 1 + len(rings) // 2]:
                if not self._open(ring, chance):
                    return Outcome(spare=min(ring))
        return Outcome(undecided=True)

    def _short(self, cell: int) -> bool:
        return len(self.links[cell]) < self.wanted[cell]

    def _pieces(self) -> list[set[int]]:
        """The path, then each ring."""
        self.effort -= len(self.wanted)
        pieces: list[set[int]] = []
        seen: set[int] = set()
        for first in (self.start, *self.wanted):
            if first not in seen:
                piece, ahead = set(), {first}
                while ahead:
                    piece.add(cell := ahead.pop())
                    ahead |= self.links[cell] - piece
                pieces.append(piece)
                seen |= piece
        return pieces

    def _open(self, ring: set[int], chance: Random) -> bool:
        """Links a ring to the outside. If no swap can, then no path takes it in."""
        ways = [(a, b) for a in sorted(ring) for b in self.beside[a] if b not in ring]
        if self.effort < 0 or any(b in self.links[a] for a, b in ways):
            return True
        chance.shuffle(ways)
        for a, b in ways:
            black, white = (a, b) if a in self.black else (b, a)
            if self._swap(white, black.__eq__):
                self._toggle(black, white)
                return True
            if self.effort < 0:
                return True
        return False

    def _swap(self, first: int, is_goal: Callable[[int], bool]) -> bool:
        """Toggles a shortest walk that leaves black cells by unused links, white by used ones."""
        came_from, queue = {first: first}, [first]
        for cell in queue:
            self.effort -= 1
            if is_goal(cell):
                while cell != first:
                    self._toggle(cell, came_from[cell])
                    cell = came_from[cell]
                return True
            for to in self.beside[cell]:
                if to not in came_from and (to in self.links[cell]) != (cell in self.black):
                    came_from[to] = cell
                    queue.append(to)
        return False

    def _toggle(self, a: int, b: int) -> None:
        self.links[a] ^= {b}
        self.links[b] ^= {a}
