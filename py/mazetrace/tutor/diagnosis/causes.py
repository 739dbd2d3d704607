"""Which faults may be named when, and in what order. The first that is found is the cause."""

from collections.abc import Callable, Iterable

from mazetrace.runners.contract import CUT_SHORT, TOO_LONG

from . import program_faults as program
from . import search_faults as search
from . import undefined_behaviour as undefined
from .facts import Facts
from .outcome import Finding

Rule = Callable[[Facts], Finding | None]

# These would make every other rule misjudge the search.
UNDERLYING = undefined.small_array, program.misread, search.swapped, undefined.no_return
OF_ANY_FAILURE: list[Rule] = [
    program.copies_answer,
    program.searches_another_maze,
    *UNDERLYING,
    search.wall_as_success,
    search.trespass,
    undefined.bad_index,
]
# These say that something never happened, so they need the whole run.
OF_A_WHOLE_RUN: list[Rule] = [
    search.finish_as_failure,
    search.dropped,
    search.swapped_bounds,
    search.untried,
    search.missed_finish,
]


def cause_of_failure(facts: Facts) -> Finding | None:
    """Of a run that ended by itself, and gave no right answer."""
    if facts.claim and facts.claim.verdict == "undecided":
        return None
    came_near = any(map(facts.is_near_finish, facts.reached))
    never_got_there = len(facts.visits) > 1 and not came_near and facts.is_solvable
    if not (facts.is_bound or facts.claim or facts.reported is False or never_got_there):
        return search.wall_as_success(facts) or (search.trespass(facts) if facts.reported else None)
    whole = [] if facts.ending.is_full else OF_A_WHOLE_RUN
    return _first(facts, [*OF_ANY_FAILURE, *whole, _wrong_marks, _what_was_seen])


def cause_of_wrong_answer(facts: Facts) -> Finding | None:
    """Of a declared assignment. Its search need not mark, return a truth or stop at the finish."""
    verdict = facts.answers[0].verdict
    if not facts.searched.is_sure or facts.moves_oddly():
        return None
    rules = [*UNDERLYING, search.trespass, undefined.bad_index]
    kinds = [fault.kind for fault in verdict.faults]
    if facts.assignment.answer != "length":  # there a wall may give a number too large to win
        rules.append(search.wall_as_success)
    if kinds in (["denied"], ["no-path"]) and not facts.ending.is_full:
        rules += OF_A_WHOLE_RUN
    if facts.assignment.answer == "grid":
        rules.append(_wrong_marks)
    return _first(facts, rules)


def cause_of_ending(facts: Facts) -> Finding | None:
    """Of a run that crashed, or was cut short."""
    kind, rules = facts.ending.kind, list[Rule]()
    if facts.searched.is_sure and kind not in ("input", "package", "timeout"):
        rules += [*UNDERLYING, search.trespass, undefined.bad_index, _index_error]
    if kind in CUT_SHORT:
        rules.append(search.cycle)
    if kind in (*TOO_LONG, "flood"):
        rules.append(program.endless_loop)
    if kind in ("work", "flood"):  # with only the clock against it, a faster computer might do
        rules.append(search.repeats)
    return _first(facts, rules)


def _first(facts: Facts, rules: Iterable[Rule]) -> Finding | None:
    return next(filter(None, (rule(facts) for rule in rules)), None)


def _index_error(facts: Facts) -> Finding | None:
    ending, step = facts.ending, len(facts.replay.trace)
    return search.index_error(facts, ending.line, step) if ending.is_index_error else None


def _wrong_marks(facts: Facts) -> Finding | None:
    carried = search.carried_on(facts) if facts.is_bound else None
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
    answer, ending = facts.answer, facts.ending
    if facts.reported is False and facts.is_solvable:
        return facts.seen("it reported no path, but this maze has one.")
    if facts.reported and not facts.is_solvable:
        return facts.seen("it reported a path, but this maze has none.")
    summary = facts.claim.summary if facts.claim else "No path is marked."
    if answer and answer.is_handed_in and not answer.has_maze:
        if len(ending.written[answer.file].strip().splitlines()) >= facts.maze.rows:
            return None  # it may be a maze in a form that we cannot read
        summary = f"{answer.file} holds no maze."
    elif answer and answer.is_handed_in:
        summary = answer.verdict.summary
    return facts.seen(f"{'it called exit()' if ending.has_exited else 'it ended'}. {summary}")
