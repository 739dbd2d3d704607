"""This module searches for a path through every mark, for answers that follow no fixed order.

Colour the cells like a chessboard. Giving each mark two links and each end one is then a
bipartite matching, and the links form one path and perhaps some rings. Swapping used and
unused links round a circuit keeps those counts, so it is used to join the rings to the path.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from mazetrace.mazes.maze import Maze

BASE_EFFORT, EFFORT_PER_MARK = 1_500_000, 20  # cells looked at


class Route(NamedTuple):
    """This is the result of looking for one path through all the marks."""

    length: int | None = None  # the cells between the ends, or None if no path was found
    spare: int = 0  # a cell that no path can take in
    undecided: bool = False  # the search gave up


class Cover:
    """This tries to link every marked cell into one path from the start to one finish."""

    def __init__(self, maze: Maze, marks: set[int], finish: int) -> None:
        """Prepares to link the marked cells into one route from the start to that finish."""
        self.start, self.length = maze.start_cell, len(marks)
        # How many links each cell needs.
        self.wanted = dict.fromkeys(sorted(marks), 2) | {self.start: 1, finish: 1}
        sides = maze.sides
        self.beside = {
            cell: [cell + side for side in sides if cell + side in self.wanted]
            for cell in self.wanted
        }
        self.black = {cell for cell in self.wanted if sum(maze.position(cell)) % 2}
        self.links: dict[int, set[int]] = {cell: set() for cell in self.wanted}
        # How many more cells it may look at.
        self.effort = BASE_EFFORT + EFFORT_PER_MARK * len(marks)

    def join_up(self) -> Route:
        """Looks for one path from the start to the finish through every marked cell.

        The result has the path's `length`, or else a `spare` cell that no such path can take in, or
        is `undecided` if the limit on effort was reached.
        """
        for cell in self.wanted:
            while cell in self.black and self._lacks_a_link(cell):
                if self.effort < 0:
                    return Route(undecided=True)
                if not self._swap(cell, lambda to: to not in self.black and self._lacks_a_link(to)):
                    return Route(spare=cell)
        spare = next(filter(self._lacks_a_link, self.wanted), 0)
        if spare:
            return Route(spare=spare)
        chance = Random(0)
        while self.effort > 0:
            _, *rings = self._pieces()
            if not rings:
                return Route(self.length)
            chance.shuffle(rings)
            for ring in rings[: 1 + len(rings) // 2]:
                if not self._join_ring(ring, chance):
                    return Route(spare=min(ring))
        return Route(undecided=True)

    def _lacks_a_link(self, cell: int) -> bool:
        """Says whether a cell is joined to fewer neighbours than a path through it needs.

        A marked cell needs two, and the start and the finish need one each.
        """
        return len(self.links[cell]) < self.wanted[cell]

    def _pieces(self) -> list[set[int]]:
        """Returns the groups of cells that the links join: the start's, and then each closed ring.

        It takes the work off `effort`.
        """
        self.effort -= len(self.wanted)
        pieces: list[set[int]] = []
        seen: set[int] = set()
        for first in (self.start, *self.wanted):
            if first not in seen:
                piece, ahead = set(), {first}
                while ahead:
                    cell = ahead.pop()
                    piece.add(cell)
                    ahead |= self.links[cell] - piece
                pieces.append(piece)
                seen |= piece
        return pieces

    def _join_ring(self, ring: set[int], chance: Random) -> bool:
        """Tries to link a closed ring of cells to a cell outside it, by rearranging links.

        It returns False only if that is impossible, so that no path takes the ring in. It returns
        True if it succeeds, if the ring is so linked already, or if the limit on effort is reached.
        """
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
        """Flips each link on a shortest walk from `first` to a goal, and says if there was a walk.

        To flip is to join two cells that were apart, or to part two that were joined. With the
        cells coloured like a chessboard, the walk leaves a black one for a neighbour that it is not
        joined to, and a white one for a neighbour that it is.
        """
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
        """Links two cells, or unlinks them if they are linked."""
        self.links[a] ^= {b}
        self.links[b] ^= {a}
