"""Names the faults that C and C++ let pass in silence. Each rule gives a Finding or nothing."""

from mazetrace.runners.contract import BadIndex, NoReturn

from .facts import Facts
from .outcome import Finding, Outcome
from .search_faults import index_error

RISK = " It did no harm in this run, but it may crash on another computer."


def small_array(facts: Facts) -> Finding | None:
    """The index is a row or a column of the maze, and the array has no room for it."""
    rows, cols = facts.maze.rows, facts.maze.cols
    for step, fault in facts.replay.faults.items():
        if not isinstance(fault, BadIndex) or step > facts.replay.search_begins:
            continue
        if fault.size and fault.size <= (fault.index or 0) < max(rows, cols):
            what = f"this array is too small for the maze: it has room for {fault.size}, "
            return _finding(facts, step)._replace(what=f"{what}and the maze is {rows}×{cols}.")
    return None


def bad_index(facts: Facts) -> Finding | None:
    """A search that only peeks past the edge, and then turns back, has some other fault."""
    for step, fault in facts.replay.faults.items():
        is_a_peek = facts.has_finished and facts.replay.running_at(step)
        if isinstance(fault, BadIndex) and not is_a_peek:
            return index_error(facts, fault.line, step) or _finding(facts, step)
    return None


def no_return(facts: Facts) -> Finding | None:
    steps = (step for step, fault in facts.replay.faults.items() if isinstance(fault, NoReturn))
    return next((_finding(facts, step) for step in steps), None)


def warnings(facts: Facts, outcome: Outcome) -> list[str]:
    """For the faults that were not given as the cause."""
    steps = [] if outcome.cause and not outcome.passed else list(facts.replay.faults)[:3]
    sentences = (_finding(facts, step).sentence(facts.replay.files) for step in steps)
    return [f"Warning. {each}{RISK if outcome.passed else ''}" for each in sentences]


def _finding(facts: Facts, step: int) -> Finding:
    fault, call = facts.replay.faults[step], facts.replay.running_at(step)
    kind, what = "out-of-bounds", "an index is outside its vector or string."
    if isinstance(fault, NoReturn):
        kind = "no-return"
        what = f"{fault.name} ends without returning a value, so its caller gets rubbish."
    elif fault.size:
        what = f"index {fault.index} is outside an array of {fault.size}."
    return Finding(kind, step, call.at if call else None, fault.line, what)
