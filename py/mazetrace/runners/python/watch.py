"""Finds a running program's tables and its sets of pairs, and notices changes to them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, count, islice
from operator import ne
from typing import Any

from mazetrace.runners.contract import Cell, Grid, Observation, Pairs, Put, Table, Visit

from .values import Layer, fields_of, is_array, layers_in, pair_in, plain, table_in

MOST_WATCHED = 8
NEAR = (0, 1), (0, -1), (1, 0), (-1, 0), (0, 0)
COARSENESS = 400  # a large set is compared less often, which keeps the cost near linear


@dataclass
class Watched:
    number: int
    value: Any
    copy: Any  # for a quick test of whether anything has changed
    rows: Table
    wait: int = 0  # for a layer, which is slow to read: in cells
    last: tuple[int, int] = (0, 0)  # the cell that changed last


class Watcher:
    def __init__(self, emit: Callable[[Observation], None]) -> None:
        self.emit = emit
        self.tables: dict[Hashable, Watched] = {}
        self.sets: dict[int, tuple[Any, set[Any]]] = {}
        self.numbers = count()

    def look_among(self, values: Iterable[object], depth: int = 2) -> None:
        for value in values:
            if id(value) in self.tables:
                continue
            if rows := table_in(value):
                self.sets.pop(id(value), None)
                self._watch(id(value), value, rows)
            elif any(type(key) is tuple and key[0] == id(value) for key in self.tables):
                continue
            elif layers := layers_in(value):
                for layer in layers:
                    self._watch((id(value), layer.name), layer, table_in(layer))
            elif isinstance(value, set | frozenset | dict) and all(map(pair_in, islice(value, 1))):
                self._consider_set(value)
            elif depth:
                inside = islice(value.values(), 10) if type(value) is dict else fields_of(value)
                self.look_among(inside, depth - 1)

    def _watch(self, key: Hashable, value: Any, rows: Table) -> None:
        table = Watched(next(self.numbers), value, _copy_of(value), rows)
        _keep(self.tables, key, table)
        self.emit(Grid(table.number, [row[:] for row in rows]))

    def compare_tables(self, is_owed: bool = False) -> None:
        for table in self.tables.values():
            value, was = table.value, table.copy
            if type(value) is Layer:
                table.wait -= COARSENESS
                if table.wait > 0 and not is_owed:
                    continue
                value = value.rows()
                table.wait = sum(map(len, value)) ** 2 // COARSENESS
            if (value.tobytes() if is_array(value) else value) == was:
                continue
            fits = type(value) is list and len(value) == len(was) and table.rows
            if fits and (self._compare_near(table, value) or self._compare_rows(table, value)):
                continue
            table.copy, rows = _copy_of(value), table_in(value)
            if [*map(len, rows)] != [*map(len, table.rows)]:
                table.rows = rows
                self.emit(Grid(table.number, [row[:] for row in rows]))
            for number in _differences(rows, table.rows):
                for col in _differences(rows[number], table.rows[number]):
                    self._changed(table, number, col, rows[number][col])

    def _compare_near(self, table: Watched, rows: list[Any]) -> bool:
        """The quickest way, for the usual change: one cell, at or beside the last that changed."""
        (last_row, last_col), copy = table.last, table.copy
        for down, right in NEAR:
            row, col = last_row + down, last_col + right
            if not 0 <= row < len(rows):
                continue
            now, was = rows[row], copy[row]
            is_inside = type(now) is type(was) is list and 0 <= col < len(now) == len(was)
            if is_inside and now[col] != was[col]:
                old, was[col] = was[col], now[col]
                if rows == copy:
                    self._changed(table, row, col, plain(now[col]))
                    return True
                was[col] = old
        return False

    def _changed(self, table: Watched, row: int, col: int, value: Cell) -> None:
        table.rows[row][col], table.last = value, (row, col)
        self.emit(Put(table.number, row, col, value))

    def _compare_rows(self, table: Watched, rows: list[Any]) -> bool:
        """The quick way, for a list whose shape has not changed."""
        for number in _differences(rows, table.copy):
            now, was = rows[number], table.copy[number]
            if type(now) is not type(was) or len(now) != len(was):
                return False
            table.copy[number] = now[:]
            for col in _differences(now, was):
                self._changed(table, number, col, plain(now[col]))
        return True

    def _consider_set(self, cells: Any) -> None:
        if id(cells) not in self.sets:
            is_large = len(cells) > 2  # a visited set is seen while it is nearly empty
            _keep(self.sets, id(cells), (cells, set(cells) if is_large else set()))
            if is_large:
                self.emit(Pairs([pair for each in cells if (pair := pair_in(each))]))

    def compare_sets(self) -> None:
        for cells, before in self.sets.values():
            if abs(len(cells) - len(before)) > len(before) // COARSENESS:
                for cell in before.symmetric_difference(cells):
                    if pair := pair_in(cell):
                        self.emit(Visit(*pair, cell in cells))
                    before ^= {cell}


def _differences(now: Iterable[object], was: Iterable[object]) -> Iterator[int]:
    """The indexes at which they differ. Made of builtins, it is quicker than a loop."""
    return compress(count(), map(ne, now, was))


def _copy_of(value: Any) -> Any:
    if type(value) is Layer:
        return value.rows()
    if is_array(value):
        return value.tobytes()
    if isinstance(value, dict):
        return dict(value)
    rows = [row[:] if isinstance(row, list) else row for row in value]
    return rows if isinstance(value, list) else tuple(rows)


def _keep(watched: dict[Any, Any], key: Hashable, entry: object) -> None:
    """The oldest makes way, as it is the likeliest to be finished with."""
    watched[key] = entry
    if len(watched) > MOST_WATCHED:
        del watched[next(iter(watched))]
