"""The calls in a stream of observations, and the cell that each one is about."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from ..maze import Maze, Position

SAMPLE = 400


@dataclass(slots=True, eq=False)
class Call:
    name: str
    text: str
    numbers: list[int]
    step: int
    line: int  # where it was called from
    caller: int  # an index, as a long chain of objects cannot be freed in the browser
    at: Position | None = None
    parent: int = -1  # the nearest caller that is also part of the search
    children: list[int] = field(default_factory=list)
    writes: list[Position] = field(default_factory=list)
    entered: bool = False  # False if it only looked at its cell and turned back
    return_step: int = 0
    return_line: int = 0
    truth: bool | None = None


def find_calls(stream: list[Any]) -> list[Call]:
    calls: list[Call] = []
    active, lines = [-1], [0]
    for step, seen in enumerate(stream, 1):
        if type(seen) is int:
            lines[-1] = seen
        elif seen[0] == "call":
            _, name, line, text, numbers = seen
            calls.append(Call(name, text, numbers, step, lines[-1] or line, active[-1]))
            active.append(len(calls) - 1)
            lines.append(line)
        elif seen[0] == "return" and len(active) > 1:
            call = calls[active.pop()]
            call.return_step, call.return_line, call.truth = step, lines.pop(), seen[2]
        elif seen[0] == "write" and len(active) > 1:
            calls[active[-1]].writes.append((seen[1], seen[2]))
    return calls


def place_calls(maze: Maze, calls: list[Call]) -> bool:
    """Sets `at` on the calls of the search. Returns whether its column comes before its row."""
    by_name = defaultdict(list)
    for call in calls:
        by_name[call.name].append(call)
    searchers = _recursive_names(calls) or {"solve"} & by_name.keys()
    column_first = False
    for name in sorted(searchers):
        sample = by_name[name][:SAMPLE]
        count = min(len(call.numbers) for call in sample)
        pairs = [pair for pair in permutations(range(count), 2) if abs(pair[0] - pair[1]) == 1]
        if pairs:
            row, col = max(pairs, key=lambda pair: _fit(maze, calls, sample, *pair))
            column_first = col < row
            for call in by_name[name]:
                if len(call.numbers) >= count:
                    call.at = call.numbers[row], call.numbers[col]
    link_calls(maze, calls)
    return column_first


def is_open(maze: Maze, at: Position) -> bool:
    return maze.contains(*at) and bool(maze.grid[maze.cell(*at)])


def adjacent(a: Position, b: Position) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def _recursive_names(calls: list[Call]) -> set[str]:
    """Functions that call themselves, perhaps through a helper. Of a pair, the outer one."""
    names: set[str] = set()
    for call in calls:
        between, caller = set[str](), call.caller
        while caller >= 0 and len(between) < 4 and calls[caller].name not in between:
            if calls[caller].name == call.name:
                if len(call.numbers) >= 2 and not between & names:
                    names.add(call.name)
                break
            between.add(calls[caller].name)
            caller = calls[caller].caller
    return names


def _fit(maze: Maze, calls: list[Call], sample: list[Call], row: int, col: int) -> int:
    """How well two of the arguments behave as a row and a column."""
    score = 3 * ((sample[0].numbers[row], sample[0].numbers[col]) == maze.start)
    callers = {id(calls[call.caller]) for call in sample if call.caller >= 0}
    for call in sample:
        at, caller = (call.numbers[row], call.numbers[col]), calls[call.caller]
        if call.caller >= 0 and len(caller.numbers) == len(call.numbers):
            score += 8 * adjacent(at, (caller.numbers[row], caller.numbers[col]))
        if id(call) in callers or call.writes:
            score += 4 if is_open(maze, at) else -8
        score += 2 * (at in call.writes)
    return score


def link_calls(maze: Maze, calls: list[Call]) -> None:
    for index, call in enumerate(calls):
        if call.caller >= 0:
            caller = calls[call.caller]
            call.parent = call.caller if caller.at else caller.parent
        if call.parent >= 0 and call.at:
            calls[call.parent].children.append(index)
        elif call.parent >= 0:
            calls[call.parent].writes += call.writes
    # If any call lands on a wall and turns back, the program checks a cell after calling.
    placed = [(call, call.at) for call in calls if call.at]
    idle = [(call, at) for call, at in placed if not (call.children or call.writes)]
    checks_after = any(call.return_step and not is_open(maze, at) for call, at in idle)
    reached = set()
    for call, at in placed:
        first_time = is_open(maze, at) and at not in reached
        busy = bool(call.children or call.writes or call.truth)
        call.entered = busy or (first_time and (not checks_after or at in maze.finishes))
        if call.entered:
            reached.add(at)
