"""Finds the cause of a failed run in what its search did. Each rule gives a Finding or nothing."""

from collections import Counter
from collections.abc import Iterator

from mazetrace.mazes.maze import Position, adjacent, is_open
from mazetrace.mazes.solvers.moves import DIRECTIONS

from .calls import Call
from .outcome import Finding
from .replay import Replay

SIDES = dict(list(DIRECTIONS.items())[:4])
MANY_REPEATS, REPEATS_PER_CELL = 300, 10


class Visits:
    """This says which cells a replay's search entered, and whether it came to a finish."""

    def __init__(self, replay: Replay, is_offered: bool = False) -> None:
        """Collects the cells that a run's search entered, and the call that found the finish."""
        self.is_offered = is_offered  # the outermost call is ours, and its result is the answer
        self.replay, self.maze, self.calls = replay, replay.maze, replay.calls
        self.visits = [(call, call.at) for call in replay.search if call.entered and call.at]
        self.reached = {at for _, at in self.visits}
        self.finishes = set(self.maze.finishes)
        self.arrival = next((call for call, at in self.visits if self._arrives(call, at)), None)

    def is_near_finish(self, at: Position) -> bool:
        """Says whether a cell is next to a finish. Being a finish itself does not count."""
        return any(adjacent(at, finish) for finish in self.finishes)

    def moves_oddly(self) -> bool:
        """Says whether the search moves diagonally or by jumps, which no rule allows for."""
        headings = map(self.heading, self.replay.search)
        return any(heading not in (None, (0, 0), *SIDES.values()) for heading in headings)

    def _arrives(self, call: Call, at: Position) -> bool:
        """Says whether this call, on the cell `at`, found the finish.

        It did if it returned success on the finish, or beside it with no success from its own
        calls. Stopping on the finish with no result counts too, if no call of the search returns
        success.
        """
        if at in self.finishes and call.truth is None and not call.children:
            return not any(each.truth for each in self.replay.search)  # or None is its failure
        if at in self.finishes:
            return bool(call.truth)
        succeeded = call.truth and not any(self.calls[child].truth for child in call.children)
        return bool(succeeded) and self.is_near_finish(at)

    def heading(self, call: Call) -> Position | None:
        """Returns the move from the parent's cell to this call's, as (down, right), or None."""
        source = self.calls[call.parent].at if call.parent >= 0 else None
        return (call.at[0] - source[0], call.at[1] - source[1]) if call.at and source else None

    def missed(self) -> Iterator[tuple[Call, str, Position]]:
        """Yields (call, direction's name, cell) for each open neighbour that no call entered.

        Only the neighbours of a call that has returned count. A cell may come more than once.
        """
        for call, (row, col) in self.visits:
            for name, (down, right) in SIDES.items() if call.return_step else ():
                to = row + down, col + right
                if is_open(self.maze, to) and to not in self.reached:
                    yield call, name, to


def swapped(search: Visits) -> Finding | None:
    """Finds a search that mixes up row and column in where it begins, writes or walks."""

    def finding(call: Call, what: str) -> Finding:
        """Makes the finding of a swapped row and column, at that call."""
        return _at_call("swapped", call, f"row and column are swapped: {what}.")

    start, first = search.maze.start, next(iter(search.replay.search), None)
    if first and first.at == start[::-1] != start:
        return finding(first, f"the search begins here, but the start is {start}")
    if first and first.at == start and not first.entered and not is_open(search.maze, start[::-1]):
        return finding(first, f"the start is refused, as {start[::-1]} would be")
    for call, at in search.visits:
        if at[::-1] in call.writes and at not in call.writes:
            return finding(call, f"this call marks {at[::-1]} instead of {at}")
    in_walls = [call for call, at in search.visits if not is_open(search.maze, at)]
    if len(in_walls) > 1 and all(is_open(search.maze, at[::-1]) for at in search.reached):
        return finding(in_walls[0], "this is a wall, and the search follows the mirrored maze")
    return None


def swapped_bounds(search: Visits) -> Finding | None:
    """Finds a bounds check that compares the row with the number of columns, or the reverse."""
    missed = list(search.missed())
    beyond = [to for _, _, to in missed if not search.maze.contains(*to[::-1])]
    within = all(search.maze.contains(*at[::-1]) for at in search.reached)
    if search.arrival or not beyond or len(beyond) < len(missed) or not within:
        return None
    if any(min(search.maze.rows, search.maze.cols) not in to for to in beyond):
        return None
    what = f"row and column are swapped in a bounds check: the open cell {beyond[0]} is refused."
    refused = (call for call in search.replay.search if call.at == beyond[0] and call.return_step)
    return _at_return("swapped", next(refused, missed[0][0]), what)


def trespass(search: Visits) -> Finding | None:
    """Finds the first call that goes off the grid, or through a wall."""
    for call, at in search.visits:
        if min(at) < 0:
            what = "the search walks off the grid; index -1 is not a cell."
            return _at_call("off-grid", call, what)
        if not search.maze.contains(*at):
            return _at_call("off-grid", call, "the search walks off the grid.")
        if not is_open(search.maze, at) and (call.children or call.writes):
            return _at_call("through-wall", call, "the search walks through a wall.")
    return None


def wall_as_success(search: Visits) -> Finding | None:
    """Finds a recursive call that returns success although its cell is a wall."""
    for call in search.replay.search:
        at = call.at if call.truth and not call.children else None
        if at and search.maze.contains(*at) and not is_open(search.maze, at):
            return _at_return("wall-as-success", call, "a wall is reported as success.")
    return None


def finish_as_failure(search: Visits) -> Finding | None:
    """Finds a search that reaches the finish, but returns failure there as at a dead end.

    The return must be on a line that only calls on the finish reach, and no call may succeed.
    """
    calls = search.replay.search
    if any(call.truth for call in calls) or not any(c.says_no for c in calls):
        return None
    usual = {call.return_line for call in calls if call.at not in search.finishes}
    for call in calls:
        if call.at in search.finishes and call.return_step and call.return_line not in usual:
            what = f"the finish is reported as failure: this returns {call.result}."
            return _at_return("finish-as-failure", call, what)
    return None


def index_error(search: Visits, line: int, step: int) -> Finding | None:
    """Explains an index error as a look off the grid, or as a swapped row and column.

    It is the first if the running call is at an edge, and the second if its cell would be off the
    grid when swapped. Otherwise it returns None. `line` and `step` are where the error happened.
    """
    last = search.replay.running_at(step)
    if not (last and last.at):
        return None
    row, col = last.at
    if not all(search.maze.contains(row + down, col + right) for down, right in SIDES.values()):
        return Finding("off-grid", step, last.at, line, "the search looks off the grid.")
    if not search.maze.contains(col, row):
        what = f"row and column look swapped: {(col, row)} is off the grid and {last.at} is not."
        return Finding("swapped", step, last.at, line, what)
    return None


def cycle(search: Visits) -> Finding | None:
    """Finds a cell that is on the stack again and again, in a run that never ended.

    It must be there three times or more. A recursion that stays on one cell does not count.
    """
    stack = [(call, at) for call, at in search.visits if not call.return_step]
    cells = [at for _, at in stack]
    if max(Counter(cells).values(), default=0) < 3 or len(set(cells)) < 2:
        return None
    first_at: dict[Position, int] = {}
    for depth, (call, at) in enumerate(stack):
        if first_at.setdefault(at, depth) != depth:
            ring = tuple(cells[first_at[at] : depth + 1])
            why = "because nothing marks this cell as visited"
            if at in stack[first_at[at]][0].writes or at in search.replay.remembered:
                why = "because this cell's visited mark does not keep it out"
            what = f"the search goes round a cycle of {len(ring) - 1} cells for ever, {why}."
            return _at_call("cycle", call, what)._replace(cycle=ring)
    return None


def repeats(search: Visits) -> Finding | None:
    """Finds dead ends that are explored many times over, with the very same arguments.

    Deepening and best-so-far searches return to cells too, but with other arguments. It needs at
    least MANY_REPEATS finished calls, and on average REPEATS_PER_CELL with the same arguments,
    before the finish is reached or a second search begins.
    """
    roots = [call.step for call, _ in search.visits if call.parent < 0]
    until = min([*roots[1:2], *([search.arrival.step] if search.arrival else [])], default=10**9)
    failed = [call for call, _ in search.visits if 0 < call.return_step < until]
    counts = Counter((call.at, call.text) for call in failed)
    if len(failed) < max(MANY_REPEATS, REPEATS_PER_CELL * len(counts)):
        return None
    worst, times = counts.most_common(1)[0]
    second = [call for call in failed if (call.at, call.text) == worst][1]
    what = f"dead ends are explored again and again: this one {times} times, as it is forgotten."
    return _at_call("repeats", second, what)


def dropped(search: Visits) -> Finding | None:
    """Finds a call whose recursive call succeeded, but which did not return success itself."""
    call = search.arrival
    while call and call.truth and call.caller >= 0:
        caller = search.calls[call.caller]
        in_search = caller.at or caller.parent >= 0 or (search.is_offered and caller.caller < 0)
        if caller.return_step and not caller.truth and in_search:
            what = "the recursive call succeeded, but its result is dropped and never returned."
            return Finding("dropped", call.return_step, caller.at or call.at, call.line, what)
        call = caller
    return None


def carried_on(search: Visits) -> Finding | None:
    """Finds the first call that enters a cell after the finish was reached."""
    found = search.arrival.step if search.arrival else 10**9
    later = next((call for call, _ in search.visits if call.step > found), None)
    what = f"the search carries on after it reached the finish at step {found}."
    return _at_call("carried-on", later, what) if later else None


def untried(search: Visits) -> Finding | None:
    """Finds an open direction that a failed search never tried.

    It is found if the search gives up after one direction everywhere, or never once goes that way.
    Otherwise, or if the finish was reached, it returns None.
    """
    missed = [each for each in search.missed() if each[2] not in search.finishes]
    if search.arrival or not missed:
        return None
    after_failure = [each for each in missed if each[0].children]
    if after_failure and not any(len(call.children) > 1 for call, _ in search.visits):
        call, name, _ = min(after_failure, key=lambda each: each[0].return_step)
        what = f"one direction fails and the others are never tried, though {name} is open."
        return _at_return("untried", call, what)
    taken = {search.heading(call) for call in search.replay.search}
    for call, name, _ in missed:
        if SIDES[name] not in taken and len(taken) > 2:
            return _at_return("untried", call, f"{name} is open, but is never tried in this run.")
    return None


def missed_finish(search: Visits) -> Finding | None:
    """Finds a search that comes to the finish, or beside it, and does not notice."""
    if search.arrival:
        return None
    for call, at in search.visits:
        if at in search.finishes:
            what = "the search gets to the finish but never takes it for the finish."
            return _at_call("missed-finish", call, what)
    for call, name, to in search.missed():
        if to in search.finishes:
            what = f"the finish is one move {name}, but the search never steps onto it."
            return _at_return("missed-finish", call, what)
    return None


def left_marked(search: Visits, at: Position) -> Finding:
    """Makes the finding for the dead end `at`, which is still marked as part of the path.

    It points to the last return from that cell, or else to the step that marked it.
    """
    what = "this dead end is left marked as part of the path."
    visit = next((call for call, cell in reversed(search.visits) if cell == at), None)
    if visit and visit.return_step:
        return _at_return("left-marked", visit, what)
    step = search.replay.marked_at(at)
    return Finding("left-marked", step, at, search.replay.line_at(step), what)


def _at_call(kind: str, call: Call, what: str) -> Finding:
    """Makes a finding at the step and the line at which the call was made."""
    return Finding(kind, call.step, call.at, call.line, what)


def _at_return(kind: str, call: Call, what: str) -> Finding:
    """Makes a finding at the step and the line at which the call returned."""
    return Finding(kind, call.return_step, call.at, call.return_line, what)
