"""The calls among the steps of a run, and the cell that each one is about."""

from dataclasses import dataclass, field
from functools import partial

from mazetrace.mazes.maze import Maze, Position, adjacent, is_open
from mazetrace.runners.contract import Called, Observation, Returned

SAMPLE, MOST_HELPERS = 400, 4
MOVES: dict[tuple[int, ...], float] = {(0, 1): 1, (1, 1): 0.3, (0, 2): 0.3}


@dataclass(slots=True)
class Mark:
    row: int  # of a cell of the maze, in which the program has put a symbol
    col: int
    symbol: str


Step = Observation | Mark


@dataclass(slots=True, eq=False)
class Call:
    name: str
    text: str
    numbers: list[int]
    step: int
    line: int  # where it was called from
    caller: int  # an index, as a long chain of objects cannot be freed in the browser
    shared: list[int] = field(default_factory=list)
    at: Position | None = None
    parent: int = -1  # the nearest caller that is also part of the search
    children: list[int] = field(default_factory=list)
    writes: list[Position] = field(default_factory=list)
    entered: bool = False  # False if it only looked at its cell and turned back
    return_step: int = 0
    return_line: int = 0
    truth: bool | None = None
    result: str = ""
    says_no: bool = False
    number: int | None = None

    @property
    def title(self) -> str:
        return self.name.partition("#")[0]

    def is_running(self, step: int) -> bool:
        return self.step <= step and not 0 < self.return_step < step


def find_calls(steps: list[Step]) -> list[Call]:
    calls: list[Call] = []
    active, lines, deepest = [-1], [0], 0
    for step, seen in enumerate(steps, 1):
        if type(seen) is int:
            lines[-1] = seen
        elif type(seen) is Called:
            line = lines[-1] or seen.line
            call = Call(seen.name, seen.text, seen.numbers, step, line, active[-1], seen.shared)
            calls.append(call)
            active.append(len(calls) - 1)
            lines.append(seen.line)
            if len(active) > deepest:
                deepest = len(active)
        elif type(seen) is Returned and len(active) > 1:
            call = calls[active.pop()]
            call.return_step, call.return_line, call.truth = step, lines.pop(), seen.truth
            call.result, call.says_no, call.number = seen.text, seen.says_no, seen.number
        elif type(seen) is Mark and len(active) > 1:
            calls[active[-1]].writes.append((seen.row, seen.col))
    _allow_for_lengths(calls, 2 * deepest)
    return calls


def _allow_for_lengths(calls: list[Call], longest: int) -> None:
    """A search that gives a length may say "no path" with a number that no length could reach."""
    if not any(call.number for call in calls):
        return
    callers = {call.caller for call in calls if calls[call.caller].name == call.name}
    leaves = (call for at, call in enumerate(calls) if at not in callers)
    blocked = {call.name for call in leaves if (call.number or 0) > longest}
    for call in calls:
        if call.name in blocked and call.number is not None:
            call.truth = 0 <= call.number <= longest
            call.says_no = not call.truth


def recursion_in(steps: list[Step]) -> tuple[str | None, int, int]:
    """The function that recurses, how often it was called, and how deep it went."""
    calls = find_calls(steps)
    names, searcher = recursive_names(calls), _searcher(calls)[0]
    name = searcher if searcher in names else max(names, key=partial(depth_of, calls), default="")
    own = [call for call in calls if call.name == name]
    return own[0].title if own else None, len(own), depth_of(calls, name)


def depth_of(calls: list[Call], name: str) -> int:
    depths: list[int] = []
    for call in calls:
        depths.append((depths[call.caller] if call.caller >= 0 else 0) + (call.name == name))
    return max(depths, default=0)


def find_search(calls: list[Call]) -> list[Call]:
    """The calls of the recursive function whose numbers move a cell at a time. It needs no maze."""
    name, first = _searcher(calls)
    return _place(calls, name, first, first + 1)


def place_calls(maze: Maze, calls: list[Call]) -> bool:
    """Sets `at` on the calls of the search. Returns whether its column comes before its row."""
    name, first = _searcher(calls)
    own = [call for call in calls if call.name == name and len(call.numbers) > first + 1]
    sample, pairs = own[:SAMPLE], [(first, first + 1), (first + 1, first)]
    row, col = max(pairs, key=lambda pair: _fit(maze, calls, sample, *pair)) if sample else pairs[0]
    _place(calls, name, row, col)
    mark_entered(maze, calls)
    return col < row


def _searcher(calls: list[Call]) -> tuple[str, int]:
    """The function, and which of its numbers is the first of its position."""
    scores: dict[tuple[str, int], float] = {}
    for name in sorted(recursive_names(calls)):
        own = [call for call in calls if call.name == name]
        moves = [(ancestor(calls, call).numbers, call.numbers) for call in own[:SAMPLE]]
        for first in range(max(len(call.numbers) for call in own[:SAMPLE]) - 1):
            fit = sum(_fit_of_move(a[first : first + 2], b[first : first + 2]) for a, b in moves)
            scores[name, first] = fit * len(own) / len(moves)
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] > 0 else ("solve", 0)


def _fit_of_move(source: list[int], to: list[int]) -> float:
    """One cell along is the usual move. A diagonal one, or a jump over a thin wall, may be."""
    lengths = sorted(abs(a - b) for a, b in zip(source, to, strict=False))
    return MOVES.get(tuple(lengths), 0)


def ancestor(calls: list[Call], call: Call) -> Call:
    """The call of the same function that led to this one, perhaps through helpers, or itself."""
    caller = call.caller
    for _ in range(MOST_HELPERS):
        if caller < 0:
            break
        if calls[caller].name == call.name:
            return calls[caller]
        caller = calls[caller].caller
    return call


def _place(calls: list[Call], name: str, row: int, col: int) -> list[Call]:
    search = [call for call in calls if call.name == name and len(call.numbers) > max(row, col)]
    for call in search:
        call.at = call.numbers[row], call.numbers[col]
    link_calls(calls)
    return search


def recursive_names(calls: list[Call]) -> list[str]:
    """Functions that call themselves, perhaps through a helper. Of a pair, the outer one."""
    names: dict[str, None] = {}
    for call in calls:
        is_new = call.name not in names and ancestor(calls, call) is not call
        if is_new and not _is_inner(calls, call, names):
            names[call.name] = None
    return list(names)


def _is_inner(calls: list[Call], call: Call, names: dict[str, None]) -> bool:
    """Whether it comes back to itself only through a known recursion that has the position."""
    caller = calls[call.caller]
    while caller.name != call.name:
        if caller.name in names and len(caller.numbers) >= min(2, len(call.numbers)):
            return True
        caller = calls[caller.caller]
    return False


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


def link_calls(calls: list[Call]) -> None:
    for index, call in enumerate(calls):
        if call.caller >= 0:
            caller = calls[call.caller]
            call.parent = call.caller if caller.at else caller.parent
        if call.parent >= 0 and call.at:
            calls[call.parent].children.append(index)
        elif call.parent >= 0:
            calls[call.parent].writes += call.writes


def mark_entered(maze: Maze, calls: list[Call]) -> None:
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
