"""Rebuilds a recursion from a program's printed log, and judges it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..checking import check
from ..errors import MazeError
from ..maze import Maze, Position
from ..reading.lines import MAX_TEXT
from ..solvers import search
from ..views.wording import NO_SOLUTION, both_counts, counted
from .calls import adjacent, find_calls, is_open, link_calls, mark_entered
from .finding import Finding
from .log_text import MAX_ENTRIES, Entry, coordinate_readings, picture_entries, pictures_in
from .outcome import Outcome
from .replay import Replay
from .search_faults import Examination

SAMPLE, MOST_BEFORE_START = 2000, 5
# A log shows calls but not which of them went on. These guesses are tried, the best behaved first.
Guess = Callable[[bool, bool, bool], bool]
GUESSES: list[Guess] = [
    lambda is_floor, on_stack, seen: is_floor and not seen,
    lambda is_floor, on_stack, seen: is_floor and not on_stack,
    lambda is_floor, on_stack, seen: is_floor,
    lambda is_floor, on_stack, seen: not seen,
    lambda is_floor, on_stack, seen: True,
]


class Rebuilt(NamedTuple):
    stream: list[Any]
    unexplained: int  # places with no caller beside them
    stack: list[Position]


def judge_log(maze: Maze, text: str) -> Outcome:
    if len(text) > MAX_TEXT:
        raise MazeError(
            f"The log is too long. The limit is {MAX_TEXT // 10**6} million characters."
        )
    lines = text.lstrip("\ufeff").replace("\xa0", " ").splitlines()
    pictures = pictures_in(maze, lines)
    readings = [(how, _tidied(maze, found)) for how, found in coordinate_readings(lines)]
    if len(pictures) > max(1, len(readings[0][1]) / 2 if readings else 0):
        read_as, entries = f"Read as {len(pictures)} pictures.", picture_entries(maze, pictures)
    elif readings:
        read_as, entries = max(readings, key=lambda reading: _fit(maze, reading[1]))
    else:
        raise MazeError(
            "This has neither a coordinate for each call nor pictures of this maze. "
            "Add the print line shown below, and paste the maze that the program ran on."
        )
    notes = [read_as] + [f"Only the first {MAX_ENTRIES} are replayed."] * (
        len(entries) >= MAX_ENTRIES
    )
    first = entries[0]
    if first.at != maze.start:
        if not (first.at and adjacent(first.at, maze.start)):
            message = f"The log does not begin at the start {maze.start}. Is this the same maze?"
            raise MazeError(message, first.line)
        entries = [Entry(first.line, maze.start), *entries]
    rebuilt = min(
        (_rebuild(maze, entries, guess) for guess in GUESSES), key=lambda r: r.unexplained
    )
    return _judge(maze, rebuilt, pictures[-1][1] if pictures else [])._replace(notes=tuple(notes))


def _tidied(maze: Maze, entries: list[Entry]) -> list[Entry]:
    """Drops a size and other numbers before the start."""
    places = [entry.at for entry in entries[:MOST_BEFORE_START]]
    first = places.index(maze.start) if maze.start in places else 0
    if places[first + 2 : first + 3] == [maze.start] and places[first + 1] in maze.finishes:
        first += 2  # the start and the finish were announced
    elif not first and len(places) > 1 and places[0] and not is_open(maze, places[0]):
        first = int(not adjacent(places[0], maze.start))
    return entries[first:]


def _fit(maze: Maze, entries: list[Entry]) -> tuple[int, bool, int]:
    places = [entry.at for entry in entries[:SAMPLE] if entry.at]
    begins = 2 * (places[0] == maze.start) + adjacent(places[0], maze.start)
    lost = min(_rebuild(maze, entries[:SAMPLE], guess).unexplained for guess in GUESSES[:3])
    on_floor = sum(is_open(maze, at) for at in places)
    return begins, entries[-1].at in maze.finishes and not lost, on_floor - 3 * lost


def _rebuild(maze: Maze, entries: list[Entry], goes_on: Guess) -> Rebuilt:
    """Each place was called from the deepest call beside it that has not yet tried it."""
    stream: list[Any] = []
    stack: list[tuple[Position, set[Position]]] = []
    depths: dict[Position, list[int]] = {}
    finishes, unexplained = set(maze.finishes), 0
    for line, at, writes in entries:
        stream += [["write", *write] for write in writes]
        if not at:
            continue
        beside = (
            (at[0] + down, at[1] + right) for down, right in ((0, 1), (0, -1), (1, 0), (-1, 0))
        )
        callers = [d for cell in beside for d in depths.get(cell, [])[-1:] if at not in stack[d][1]]
        if stack and not callers and at == stack[-1][0]:
            continue  # a turn on the spot
        if stack and not callers:
            unexplained += 1
            stream += [line, ["visit", *at, True]]
            continue
        while len(stack) > max(callers, default=-1) + 1:
            left = stack.pop()[0]
            depths[left].pop()
            stream.append(["return", "back", None if left in finishes else False])
        stream.append(["call", "visit", line, f"{at[0]}, {at[1]}", list(at)])
        if stack:
            stack[-1][1].add(at)
        if not stack or goes_on(is_open(maze, at), bool(depths.get(at)), at in depths):
            depths.setdefault(at, []).append(len(stack))
            stack.append((at, set()))
        else:
            stream.append(["return", "back", False])
    return Rebuilt(stream, unexplained, [at for at, _ in stack])


def _judge(maze: Maze, rebuilt: Rebuilt, last_picture: list[str]) -> Outcome:
    stream, unexplained, stack = rebuilt
    printed = [tuple(seen[-1]) for seen in stream if type(seen) is list and seen[0] == "call"]
    near = [finish for finish in maze.finishes if adjacent(finish, stack[-1])]
    if near and stack[-1] not in maze.finishes and not set(printed) & set(maze.finishes):
        # Many programs see the finish from beside it, and print nothing more.
        line = next(
            seen[2] for seen in reversed(stream) if type(seen) is list and seen[0] == "call"
        )
        stream.append(["call", "visit", line, "{}, {}".format(*near[0]), list(near[0])])
        stack.append(near[0])
    arrived = stack[-1] in maze.finishes
    stream += [["return", "found", True]] * (len(stack) if arrived else 0)
    calls = find_calls(stream)
    for call in calls:
        call.at, call.writes = (call.numbers[0], call.numbers[1]), []
        call.line = call.return_line = stream[call.step - 1][2]
    link_calls(calls)
    mark_entered(maze, calls)
    replay = Replay(maze, stream, calls)
    exam = Examination(replay)
    if unexplained > len(calls) / 10:
        said = (
            f"{counted(unexplained, 'place')} had no caller beside them, so this is not shown as "
        )
        return Outcome(
            replay, "unjudged", said + "one recursion. A search with a queue looks like this."
        )
    finding = exam.trespass() or exam.cycle() or exam.carried_on() or exam.missed_finish()
    finding = finding or exam.repeats()
    if not finding and arrived and "X" in "".join(last_picture):
        faults = check(maze, "\n".join(last_picture)).faults
        spare = [fault.cell for fault in faults if fault.kind == "dead-end" and fault.cell]
        finding = exam.left_marked(spare[0]) if spare else None
    if not finding and arrived:
        return Outcome(replay, "correct", f"It reaches the finish: {both_counts(len(stack) - 2)}.")
    if not finding and not search(maze, "bfs").solved:
        return Outcome(replay, "correct", f"{NO_SOLUTION}, and the log finds none.")
    step = len(stream)
    what = "the log ends here, without reaching the finish."
    finding = finding or Finding("seen", step, stack[-1], replay.line_at(step), what)
    return Outcome(replay, "wrong", finding.sentence, finding)
