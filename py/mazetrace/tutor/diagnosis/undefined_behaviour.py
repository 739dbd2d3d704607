"""Names the faults that C and C++ let pass in silence. Each rule gives a Finding or nothing."""

from mazetrace.runners.contract import BadIndex, NoReturn

from .facts import Facts
from .outcome import Finding, Outcome
from .search_faults import index_error

RISK = " It did no harm in this run, but it may crash on another computer."


def small_array(facts: Facts) -> Finding | None:
    """Finds an array too small for the maze, from an index out of bounds before the search."""
    rows, cols = facts.maze.rows, facts.maze.cols
    for step, fault in facts.replay.faults.items():
        if not isinstance(fault, BadIndex) or step > facts.replay.search_begins:
            continue
        if fault.size and fault.size <= (fault.index or 0) < max(rows, cols):
            what = f"this array is too small for the maze: it has room for {fault.size}, "
            return _finding(facts, step)._replace(what=f"{what}and the maze is {rows}×{cols}.")
    return None


def bad_index(facts: Facts) -> Finding | None:
    """Finds the first step at which the program used an array index that is out of bounds.

    One that is used during the search is excused as a harmless look past the edge, if the program
    went on to finish.
    """
    for step, fault in facts.replay.faults.items():
        is_a_peek = facts.has_finished and facts.replay.running_at(step)
        if isinstance(fault, BadIndex) and not is_a_peek:
            return index_error(facts, fault.line, step) or _finding(facts, step)
    return None


def no_return(facts: Facts) -> Finding | None:
    """Finds the first step at which a C or C++ function ended without returning its value."""
    steps = (step for step, fault in facts.replay.faults.items() if isinstance(fault, NoReturn))
    return next((_finding(facts, step) for step in steps), None)


def warnings(facts: Facts, outcome: Outcome) -> list[str]:
    """Lists a warning for each of the first three bad indexes or missing returns.

    The list is empty if the run failed and already has a cause.
    """
    steps = [] if outcome.cause and not outcome.passed else list(facts.replay.faults)[:3]
    sentences = (_finding(facts, step).sentence(facts.replay.files) for step in steps)
    return [f"Warning. {each}{RISK if outcome.passed else ''}" for each in sentences]


def _finding(facts: Facts, step: int) -> Finding:
    """Makes the finding for the bad index or the missing return at that step."""
    fault, call = facts.replay.faults[step], facts.replay.running_at(step)
    kind, what = "out-of-bounds", "this line uses an index that its vector or string does not have."
    if isinstance(fault, NoReturn):
        kind = "no-return"
        what = f"{fault.name} ends without returning a value, so its caller gets rubbish."
    elif fault.size:
        what = f"index {fault.index} is outside an array of {fault.size}."
    return Finding(kind, step, call.at if call else None, fault.line, what)
