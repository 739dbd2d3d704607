"""Names the faults that C and C++ let pass in silence. Each rule gives a Finding or nothing."""

from .finding import Finding
from .replay import Fault, Replay
from .search_faults import Examination

RISK = "It did no harm in this run, but it may crash on another computer."


def small_array(replay: Replay) -> Finding | None:
    """The index is a row or a column of the maze, and the array has no room for it."""
    maze = replay.maze
    for fault in _of_kind(replay, "index"):
        size, index = fault.details["size"], fault.details["index"]
        if (
            size
            and size <= index < max(maze.rows, maze.cols)
            and fault.step <= replay.search_begins
        ):
            what = (
                f"this array is too small for the maze: it has room for {size}, "
                f"and the maze is {maze.rows}×{maze.cols}."
            )
            return _finding(replay, "out-of-bounds", fault, what)
    return None


def bad_index(exam: Examination) -> Finding | None:
    fault = next(iter(_of_kind(exam.replay, "index")), None)
    if not fault:
        return None
    plain = _finding(exam.replay, "out-of-bounds", fault, _what(fault))
    return exam.index_error(fault.line, fault.step) or plain


def no_return(replay: Replay) -> Finding | None:
    fault = next(iter(_of_kind(replay, "no-return")), None)
    return _finding(replay, "no-return", fault, _what(fault)) if fault else None


def warnings(replay: Replay) -> list[str]:
    """For a run that came out right all the same."""
    found = (_finding(replay, fault.kind, fault, _what(fault)) for fault in replay.faults[:3])
    return [f"Warning. {replay.placed(each).sentence} {RISK}" for each in found]


def _what(fault: Fault) -> str:
    if fault.kind == "no-return":
        name = fault.details["name"]
        return f"{name} ends without returning a value, so its caller gets rubbish."
    if size := fault.details["size"]:
        return f"index {fault.details['index']} is outside an array of {size}."
    return "an index is outside its vector or string."


def _of_kind(replay: Replay, kind: str) -> list[Fault]:
    return [fault for fault in replay.faults if fault.kind == kind]


def _finding(replay: Replay, kind: str, fault: Fault, what: str) -> Finding:
    call = replay.running_at(fault.step)
    return Finding(kind, fault.step, call.at if call else None, fault.line, what)
