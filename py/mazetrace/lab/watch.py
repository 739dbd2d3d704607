"""Finds a running program's copies of the maze and its visited sets, and notices changes."""

from collections.abc import Callable, Iterable
from typing import Any

MOST_WATCHED = 6
COARSENESS = 400  # a large set is compared less often, which keeps the cost near linear


class Watcher:
    def __init__(self, rows: list[str], emit: Callable[[Any], None]) -> None:
        self.rows, self.emit = rows, emit
        self.grids: dict[int, tuple[Any, list[Any]]] = {}
        self.sets: dict[int, tuple[Any, set[Any]]] = {}

    def look_among(self, values: Iterable[object], depth: int = 1) -> None:
        for value in values:
            if isinstance(value, list):
                self._consider_grid(value)
            elif isinstance(value, set | dict):
                if len(self.sets) < MOST_WATCHED and all(map(is_position, list(value)[:1])):
                    self.sets.setdefault(id(value), (value, set()))
                elif depth and isinstance(value, dict):
                    self.look_among(list(value.values())[:10], depth - 1)
            elif depth and type(value).__module__ == "__main__":  # such as the handout's struct
                self.look_among(getattr(value, "__dict__", {}).values(), depth - 1)

    def compare_grids(self) -> None:
        for grid, before in self.grids.values():
            if grid == before:
                continue
            for row, (now, was) in enumerate(zip(grid, before, strict=False)):
                if now != was and isinstance(now, list | str):
                    for col, (value, old) in enumerate(zip(now, was, strict=False)):
                        if value != old and isinstance(value, str):
                            self.emit(["write", row, col, value[:1] or " "])
                        elif value != old:
                            self.emit(["visit", row, col, bool(value)])
                    before[row] = now[:]

    def compare_sets(self) -> None:
        for cells, before in self.sets.values():
            if abs(len(cells) - len(before)) > len(before) // COARSENESS:
                for cell in before.symmetric_difference(cells):
                    if is_position(cell):
                        self.emit(["visit", *cell, cell in cells])
                    before ^= {cell}

    def drawings(self) -> list[str]:
        """The text of each copy of the maze as it now stands."""
        return [text for grid, _ in self.grids.values() if (text := grid_text(grid))]

    def _consider_grid(self, grid: list[Any]) -> None:
        if id(grid) in self.grids or len(self.grids) >= MOST_WATCHED:
            return
        width = len(self.rows[0])
        fits = (isinstance(row, list | str) and len(row) - width in (0, 1) for row in grid)
        if len(grid) == len(self.rows) and all(fits):
            self.grids[id(grid)] = grid, [row[:] for row in grid]


def is_position(value: object) -> bool:
    return isinstance(value, tuple | list) and [*map(type, value[:3])] == [int, int]


def grid_text(grid: object) -> str:
    if not isinstance(grid, list) or not all(isinstance(row, list | str) for row in grid):
        return ""
    if not all(isinstance(symbol, str) for row in grid for symbol in row[:1]):
        return ""
    return "\n".join("".join(str(symbol)[:1] for symbol in row).rstrip("\n") for row in grid)
