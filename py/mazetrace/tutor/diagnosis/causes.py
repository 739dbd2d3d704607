"""This module lists which faults may be named when. The first that is found is the cause."""

from collections.abc import Callable, Iterable

from mazetrace.runners.contract import CUT_SHORT, TOO_LONG

from . import program_faults as program
from . import search_faults as search
from . import undefined_behaviour as undefined
from .facts import Facts
from .outcome import Finding

CauseRule = Callable[[Facts], Finding | None]

# These would make every other rule misjudge the search.
UNDERLYING = undefined.small_array, program.misread, search.swapped, undefined.no_return
OF_ANY_FAILURE: list[CauseRule] = [
    program.copies_answer,
    program.searches_another_maze,
    *UNDERLYING,
    search.wall_as_success,
    search.trespass,
    undefined.bad_index,
]
# These say that something never happened, so they need the whole run.
OF_A_WHOLE_RUN: list[CauseRule] = [
    search.finish_as_failure,
    search.dropped,
    search.swapped_bounds,
    search.untried,
    search.missed_finish,
]


def cause_of_failure(facts: Facts) -> Finding | None:
    """Finds the fault that kept a run which ended normally from giving a right answer.

    If no fault can be named, the finding only says what was seen. It returns None if nothing shows
    the run to be wrong, or if only the verdict on a handed-in answer does.
    """
    came_near = any(map(facts.is_near_finish, facts.reached))
    never_got_there = len(facts.visits) > 1 and not came_near and facts.is_solvable
    if not (facts.has_promised or facts.claim or facts.reported is False or never_got_there):
        trespass = [search.trespass] if facts.reported else []
        return _first(facts, [program.searches_another_maze, search.wall_as_success, *trespass])
    rules = list(OF_ANY_FAILURE)
    if facts.assignment.answer == "length":  # there a wall may give a number too large to win
        rules.remove(search.wall_as_success)
    if _should_have_arrived(facts) and not facts.ending.is_full:
        rules += OF_A_WHOLE_RUN
    if facts.assignment.answer == "grid":
        rules.append(_wrong_marks)
    return _first(facts, [*rules, _what_was_seen])


def _should_have_arrived(facts: Facts) -> bool:
    """Says whether the search ought to have reached the finish, so that missing it is a fault.

    That is so if the maze has a path, and either a marked grid is asked for or the program's answer
    denies that there is a path.
    """
    faults = facts.answer.verdict.faults if facts.answer else []
    is_denied = any(fault.kind == "denied" for fault in faults)
    return facts.is_solvable and (facts.assignment.answer == "grid" or is_denied)


def cause_of_ending(facts: Facts) -> Finding | None:
    """Finds the fault that made a run crash or be cut short, or returns None if none is known."""
    kind, rules = facts.ending.kind, list[CauseRule]()
    if facts.searched.is_sure and kind not in ("input", "package", "timeout"):
        rules += [*UNDERLYING, search.trespass, undefined.bad_index, _index_error]
    if kind in CUT_SHORT:
        rules.append(search.cycle)
    if kind in (*TOO_LONG, "flood"):
        rules.append(program.endless_loop)
    if kind in ("work", "flood"):  # with only the clock against it, a faster computer might do
        rules.append(search.repeats)
    return _first(facts, rules)


def _first(facts: Facts, rules: Iterable[CauseRule]) -> Finding | None:
    """Applies the rules to a run's facts in turn, and returns the first finding, or None."""
    return next(filter(None, (rule(facts) for rule in rules)), None)


def _index_error(facts: Facts) -> Finding | None:
    """Explains an uncaught index error as a look off the grid, or a swapped row and column.

    It returns None if the run ended in another way, or if neither explains it.
    """
    ending, step = facts.ending, len(facts.replay.trace)
    return search.index_error(facts, ending.line, step) if ending.is_index_error else None


def _wrong_marks(facts: Facts) -> Finding | None:
    """Finds the step that made the first fault in the route drawn on the maze, or returns None.

    The finding is a dead end left marked, a mark on a wall, a swapped row and column, or a search
    that carried on after the finish.
    """
    carried = search.carried_on(facts) if facts.has_promised else None
    if not (facts.claim and facts.claim.faults and facts.claim.faults[0].cell):
        return carried
    kind, cell, message = facts.claim.faults[0]
    if cell and kind == "dead-end":
        left = search.left_marked(facts, cell)
        return carried if carried and left.step > carried.step else left
    if cell and kind in ("through-wall", "swapped") and not carried:
        step, what = facts.replay.marked_at(cell), message[0].lower() + message[1:]
        return Finding(kind, step, cell, facts.replay.line_at(step), what)
    return carried


def _what_was_seen(facts: Facts) -> Finding | None:
    """Makes a finding of how the run ended, for when no rule has found a cause.

    It returns None if an answer was handed in whose own verdict says what is wrong.
    """
    answer = facts.answer
    is_handed_in = answer is not None and answer.is_handed_in
    if facts.reported is False and facts.is_solvable and not (is_handed_in and facts.claim):
        return facts.seen("it reported no path, but this maze has one.")
    if is_handed_in:
        return None  # the answer's own verdict says what is wrong
    if facts.reported and not facts.is_solvable:
        return facts.seen("it reported a path, but this maze has none.")
    summary = facts.claim.summary if facts.claim else "No path is marked."
    return facts.seen(f"{'it called exit()' if facts.ending.has_exited else 'it ended'}. {summary}")
