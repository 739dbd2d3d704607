"""This module steps by line.

It runs the Python listing itself, and files each line under a step.
"""

import sys
from types import FrameType
from typing import Any, NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.solvers import deep_recursion
from mazetrace.mazes.solvers.solution import Solution

from .listing_helpers import Helpers
from .textbook import marker_at, parse_listing

LARGEST_SIDE, MOST_STEPS = 101, 20_000
FILE = "<listing>"
PLACES = "row", "col", "cell", "previous", "r", "c", "to", "facing"
SHOWN = *PLACES, "g", "g_to", "h", "f", "limit", "lowest", "touching"
MANY_STEPS = {"path", "begin-back"}  # lines that call a helper, which makes step after step
BEFORE_RETURNING = {"found", "mark", "dead-end", "erase"}


class Moment(NamedTuple):
    """This is the state just after a line has run."""

    marker: str
    variables: dict[str, Any]
    returned: tuple[object, ...] = ()  # the value, if the line's call has just come back


class Stepper:
    """This runs a Python listing on a solution's maze, and keeps each step's lines in `steps`."""

    def __init__(self, solution: Solution, source: str) -> None:
        """Runs the Python listing `source` on the solution's maze, and records each step's lines.

        It raises MazeError for a maze of more than LARGEST_SIDE rows or columns.
        """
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
        """Follows the listing for `sys.settrace`, and records each tagged line once it has run.

        A return from the recursive function begins a new step. Code outside the listing is not
        followed.
        """
        if frame.f_code.co_filename != FILE or self.helpers.stopped:
            return None
        if self._running:
            self._record_line(*self._running)
        markers = self.lines[frame.f_lineno - 1].markers
        self._running = (markers, frame) if markers and event != "return" else None
        if event == "return" and "enter" in self.lines[frame.f_code.co_firstlineno - 1].markers:
            self._come_back(frame.f_back, value)
        return self._watch

    def _record_line(self, markers: list[str], frame: FrameType) -> None:
        """Records a line of the listing that has just run, with its variables.

        If its tags, `markers`, show that it made the search's next step, it begins that step, or
        several for a line that calls a helper. Otherwise it joins the current step.
        """
        variables, making = _variables(frame), set(markers) - BEFORE_RETURNING
        if marker_at(self.solution, len(self.steps)) not in making:
            self.steps[-1].append(Moment(markers[0], variables))
        while (marker := marker_at(self.solution, len(self.steps))) in making:
            self._begin_step(Moment(marker, variables))
            if MANY_STEPS.isdisjoint(markers):
                break

    def _come_back(self, caller: FrameType | None, value: object) -> None:
        """Records, as a new step, that a recursive call has returned `value` to its caller.

        The step has the caller's line and variables, if the caller is in the code listing.
        """
        if caller and caller.f_code.co_filename == FILE:
            marker = self.lines[caller.f_lineno - 1].markers[0]
            self._begin_step(Moment(marker, _variables(caller), (value,)))
        else:
            self._begin_step(Moment("", {}))

    def _begin_step(self, moment: Moment) -> None:
        """Begins a new step with this line's state, and stops the listing if it has gone too far.

        That is past MOST_STEPS, or past the step at which the real search gave up.
        """
        self.steps.append([moment])
        trace = self.solution.trace
        is_cut_short = bool(trace.gave_up) and len(self.steps) > len(trace)
        self.helpers.stopped = is_cut_short or len(self.steps) > MOST_STEPS


def _variables(frame: FrameType) -> dict[str, Any]:
    """Returns those of a frame's local variables that are in SHOWN, by name."""
    own = frame.f_locals
    return {name: own[name] for name in SHOWN if name in own}
