"""Stepping by line: runs the Python listing itself, and files each line under a step."""

import sys
from types import FrameType
from typing import Any, NamedTuple

from ..errors import MazeError
from ..solvers import deep_recursion
from ..solvers.solution import Solution
from .listing_helpers import Helpers
from .textbook import marker_at, parse_listing

LARGEST_SIDE, MOST_STEPS = 101, 20_000
FILE = "<listing>"
PLACES = "row", "col", "cell", "previous", "r", "c", "to", "facing"
SHOWN = *PLACES, "g", "g_to", "h", "f", "limit", "lowest", "touching"
MANY_STEPS = {"path", "begin-back"}  # lines that call a helper, which makes step after step


class Moment(NamedTuple):
    """Just after a line has run."""

    marker: str
    variables: dict[str, Any]
    returned: tuple[object, ...] = ()  # the value, if the line's call has just come back


class Stepper:
    def __init__(self, solution: Solution, source: str) -> None:
        if max(solution.maze.rows, solution.maze.cols) > LARGEST_SIDE:
            raise MazeError(f"Stepping by line is for mazes of up to {LARGEST_SIDE} cells a side.")
        self.solution, self.helpers = solution, Helpers(solution)
        self.lines = parse_listing(source, solution.algorithm)
        self.steps = [[Moment("", {})]]  # each begins with the line that made it
        self._running: tuple[list[str], FrameType] | None = None
        namespace = self.helpers.namespace()
        exec(compile("\n".join(line.text for line in self.lines), FILE, "exec"), namespace)
        with deep_recursion(solution.maze):
            earlier = sys.gettrace()
            sys.settrace(self._watch)
            try:
                self.result = namespace["solve"](*solution.maze.start)
            finally:
                sys.settrace(earlier)

    def _watch(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code.co_filename != FILE or self.helpers.stopped:
            return None
        if self._running:
            self._file(*self._running)
        markers, caller = self.lines[frame.f_lineno - 1].markers, frame.f_back
        self._running = (markers, frame) if markers and event != "return" else None
        is_ours = event == "return" and caller and caller.f_code.co_filename == FILE
        if caller and is_ours and "call" in self.lines[caller.f_lineno - 1].markers:
            self.steps[-1].append(Moment("call", _variables(caller), (value,)))
        return self._watch

    def _file(self, markers: list[str], frame: FrameType) -> None:
        variables, trace = _variables(frame), self.solution.trace
        if marker_at(self.solution, len(self.steps)) not in markers:
            self.steps[-1].append(Moment(markers[0], variables))
        while (marker := marker_at(self.solution, len(self.steps))) in markers:
            self.steps.append([Moment(marker, variables)])
            if MANY_STEPS.isdisjoint(markers):
                break
        is_cut_short = bool(trace.gave_up) and len(self.steps) > len(trace)
        self.helpers.stopped = is_cut_short or len(self.steps) > MOST_STEPS


def _variables(frame: FrameType) -> dict[str, Any]:
    own = frame.f_locals
    return {name: own[name] for name in SHOWN if name in own}
