"""This module gives each step of a search a sentence, in the handout's terms."""

from array import array
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise, takewhile

from mazetrace.mazes import trace as kind
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.trace import CELL_MASK, KIND_MASK, KIND_SHIFT, effect_of

from .textbook import marker_at
from .wording import NO_SOLUTION, SUCCESS, number

SIDES_AND_CORNERS = 8


class Narrator:
    """This words the steps of one solution. Step n is the state after its nth event."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.maze, self.trace, self.moves = solution.maze, solution.trace, solution.directions
        self.events = self.trace.events
        self.prioritised = solution.method.memory == "Priority queue"
        self.has_stack = solution.method.memory == "Stack"
        # It searches from both ends.
        self.is_two_sided = len(self.events) > 1 and self.kind_at(2) == kind.DISCOVER_BACK

    def sentence(self, step: int) -> str:
        """Returns the sentence that narrates a step, from the start at 0 to the final result."""
        if step == 0:
            order = ", ".join(list(self.moves.names.values())[:4])
            rule = f"try {order}" + (", then the diagonals" if self.moves.diagonal else "")
            if self.solution.method.memory == "Trail":
                rule = "keep the right hand on a wall"
            return f"Start at {self.maze.start} and {rule}."
        return self._ending() if step == len(self.events) else self.event(step)

    def marker(self, step: int) -> str:
        """Returns the tag, such as "call", of the line of code to highlight at a step, or ""."""
        if not self.solution.method.recursive:
            has_failed = step == len(self.events) and not self.solution.solved
            return "fail" if has_failed else marker_at(self.solution, step)
        if not step or self.kind_at(step) == kind.DEEPEN:
            return marker_at(self.solution, step)
        has_returned = self.kind_at(step) != kind.CALL
        is_over = step == len(self.events) and not self.solution.gave_up  # `tops` is slow
        if has_returned and (is_over or not self.tops[step]):
            return "round" if self.trace.limits else ""
        if self.kind_at(step) == kind.FOUND or step == len(self.events):
            return "call" if has_returned else "enter"
        return "call" if self.kind_at(step + 1) == kind.CALL else marker_at(self.solution, step + 1)

    def event(self, step: int) -> str:
        """Returns the sentence for the event that made a step. The first is step 1."""
        tellers: dict[int, Callable[[int, int], str]] = {
            kind.CALL: self._tell_call,
            kind.DEAD_END: self._tell_return,
            kind.FORGET: self._tell_return,
            kind.FOUND: self._tell_on_path,
            kind.MARK: self._tell_on_path,
            kind.DISCOVER: self._tell_discover,
            kind.DISCOVER_BACK: self._tell_discover,
            kind.EXPAND: self._tell_expand,
            kind.EXPAND_BACK: self._tell_expand,
            kind.FILL: self._tell_fill,
            kind.DEEPEN: self._tell_deepen,
            kind.WALK: self._tell_walk,
            kind.RUB_OUT: self._tell_rub_out,
        }
        event = self.events[step - 1]
        return tellers[event & KIND_MASK](step, event & CELL_MASK)

    @cached_property
    def tops(self) -> "array[int]":
        """Lists, for each step, the step that pushed what is then on top of the stack, or 0."""
        verbs = [effect.verb for effect in kind.EFFECTS]
        tops, top = array("I", [0]), 0
        for step, index in enumerate(self.trace.kinds(), 1):
            if verbs[index] == "push":
                top = step
            elif verbs[index] == "pop":
                top = tops[top - 1]
            tops.append(top)
        return tops

    def cell_at(self, step: int) -> int:
        """Returns the grid index of the cell of the event that made a step. The first is step 1."""
        return self.events[step - 1] & CELL_MASK

    def kind_at(self, step: int) -> int:
        """Returns the kind, such as CALL, of the event that made a step. The first is step 1."""
        return self.events[step - 1] & KIND_MASK

    def _ending(self) -> str:
        """Returns the last step's sentence: success, no solution, or why the search gave up."""
        if self.solution.solved:
            return f"{SUCCESS}: the path from start to finish is marked."
        why = "Nothing is left to try"
        if self.is_two_sided:
            why = "One search has nowhere left to go, and it never met the other"
        return self.solution.gave_up or f"{why}. {NO_SOLUTION}."

    def _tell_call(self, step: int, cell: int) -> str:
        """Returns the sentence for a recursive call: its cell, and where the search goes next.

        At the finish, the sentence says that instead.
        """
        if cell in self.maze.finish_cells:
            return f"At {self.maze.label(cell)}: this is the finish."
        return f"At {self.maze.label(cell)}: {self._choice(step, cell)}."

    def _tell_return(self, step: int, cell: int) -> str:
        """Returns the sentence for a call that fails, with what its caller tries next.

        If the outermost call fails, the sentence says that IDA* raises its limit.
        """
        left = self.maze.label(cell)
        if not self.tops[step]:
            return f"No path from {left} stays within the limit, so raise it."
        back = self.cell_at(self.tops[step])
        done = f"Dead end at {left}, so go"
        if self.kind_at(step) == kind.FORGET:
            done = f"Erase the mark on {left} and go"
        return f"{done} back to {self.maze.label(back)}: {self._choice(step, back)}."

    def _choice(self, step: int, cell: int) -> str:
        """Returns words for which way the search goes from a cell, and why not the earlier ways.

        An example is "right is a wall, so go left". If it takes none, they say that this is a dead
        end, or that IDA* turns back.
        """
        following = self.events[step]
        goes_on = effect_of(following).verb == "push"
        refusals = self._refusals_under_a_limit(step, cell) if self.trace.limits else {}
        reasons: list[str] = []
        for move, name in self.moves.names.items():
            if goes_on and cell + move == following & CELL_MASK:
                return ", ".join([*reasons, f"so go {name}" if reasons else f"go {name}"])
            reasons.append(f"{name} {self._blocked(cell, move) or refusals.get(move, 'was tried')}")
        return ", ".join([*reasons, "so turn back" if refusals else "so this is a dead end"])

    def _refusals_under_a_limit(self, step: int, cell: int) -> dict[int, str]:
        """Returns, for each move from a cell, words for why IDA* would not take it.

        An example is "is over the limit". IDA* forgets where it has been, so "was tried" would
        mislead.
        """
        began = max(at for at in self.trace.limits if at < step)
        trail, top = [], self.tops[step]
        while top:
            trail.append(self.cell_at(top))
            top = self.tops[top - 1]
        grid, lengths, estimate = self.maze.grid, self.moves.lengths, self.moves.estimator()
        g = sum(grid[to] * lengths[to - source] for to, source in pairwise(trail))
        since_here = self.events[self.tops[step] : step]

        def why(move: int) -> str:
            """Returns words for why IDA* would not take this move, such as "is on the trail"."""
            to = cell + move
            if to in trail:
                return "is on the trail"
            f = g + grid[to] * lengths[move] + self.moves.weight * estimate(to)
            if f > self.trace.limits[began]:
                return "is over the limit"
            if kind.CALL | to in since_here:
                return "led nowhere within the limit"
            return "can be reached at least as cheaply another way"

        return {move: why(move) for move in lengths}

    def _blocked(self, cell: int, move: int) -> str:
        """Returns "is outside", "is a wall" or "cuts a corner" for a move, or "" if it is open.

        `cell` is an index into the grid, and `move` is the offset that is added to it.
        """
        if not self.maze.contains(*self.maze.position(cell + move)):
            return "is outside"
        if not self.maze.grid[cell + move]:
            return "is a wall"
        return "" if self.moves.allows(cell, move) else "cuts a corner"

    def _tell_on_path(self, step: int, cell: int) -> str:
        """Returns the sentence for marking a cell as part of the path."""
        at, recursive = self.maze.label(cell), self.solution.method.recursive
        if self.is_two_sided:
            end = "finish" if self._reached_from_the_finish(cell) else "start"
            return f"Follow the way from the meeting to the {end}: {at} is part of the path."
        if recursive:
            back = self.maze.label(self.cell_at(self.tops[step]))
            return f"Back at {back}: the call for {at} succeeded, so {back} is on the path too."
        if cell in self.maze.finish_cells:
            return f"{at} is the finish, so the path ends here."
        return f"Follow the way back to {at} and mark it as part of the path."

    def _reached_from_the_finish(self, cell: int) -> bool:
        """Says whether the search that began at the finish ever queued this cell."""
        return kind.DISCOVER_BACK | cell in self.events

    def _queue_name(self, step: int) -> str:
        """Returns "queue", or in a search from both ends "start's queue" or "finish's queue"."""
        if not self.is_two_sided:
            return "queue"
        is_back = self.kind_at(step) in (kind.DISCOVER_BACK, kind.EXPAND_BACK)
        return "finish's queue" if is_back else "start's queue"

    def _tell_discover(self, step: int, cell: int) -> str:
        """Returns the sentence for adding a cell to the queue or the stack."""
        at = self.maze.label(cell)
        queue = "priority queue" if self.prioritised else f"back of the {self._queue_name(step)}"
        queue = "top of the stack" if self.has_stack else queue
        recent = reversed(self.events[max(0, step - SIDES_AND_CORNERS - 1) : step])
        source = next((e & CELL_MASK for e in recent if effect_of(e).verb == "dequeue"), 0)
        if not source:
            end = "start" if cell == self.maze.start_cell else "finish"
            return f"Add the {end} {at} to the {queue}{self._scores(step)}."
        way = f"{self.moves.names[cell - source]} from {self.maze.label(source)}"
        return f"Add {at}, one move {way}, to the {queue}{self._scores(step)}."

    def _tell_expand(self, step: int, cell: int) -> str:
        """Returns the sentence for taking a cell from the queue or stack, and looking round."""
        at = self.maze.label(cell)
        taken = f"Take {at} from the front of the {self._queue_name(step)}"
        if self.has_stack:
            taken = f"Take {at} from the top of the stack"
        elif self.prioritised:
            taken = f"Take {at}, which has the lowest f"
        if cell in self.maze.finish_cells and not self.is_two_sided:
            return f"{taken}: it is the finish."
        ahead = self.events[step : step + SIDES_AND_CORNERS + 1]
        added = list(takewhile(lambda event: effect_of(event).verb == "enqueue", ahead))
        if any(effect_of(event).paint == "path" for event in ahead[len(added) :][:1]):
            return f"{taken}: it touches the other search, so the two have met."
        new = {(event & CELL_MASK) - cell for event in added}
        worth, spent = ("is new", "was seen")
        if self.prioritised:
            worth, spent = "is the best way there yet", "is no better"
        elif self.has_stack:
            worth, spent = "is untried", "was tried"
        elif self.kind_at(1) == kind.FILL:
            spent = "was seen or filled"
        reasons = (
            f"{name} {self._blocked(cell, move) or (worth if move in new else spent)}"
            for move, name in self.moves.names.items()
        )
        return f"{taken}: {', '.join(reasons)}."

    def _scores(self, step: int) -> str:
        """Returns words such as " with g = 1, h = 4, f = 5" for the cell that was last queued.

        It returns "" if the search has no priority queue.
        """
        if not self.prioritised:
            return ""
        count = self.trace.kinds().count(kind.DISCOVER >> KIND_SHIFT, 0, step)
        g, h, f = map(number, self.trace.scores[3 * count - 3 : 3 * count])
        return f" with g = {g}, h = {h}, f = {f}"

    def _tell_fill(self, step: int, cell: int) -> str:
        """Returns the sentence for filling in a dead end."""
        return f"{self.maze.label(cell)} has only one way out, so it is a dead end: fill it."

    def _tell_deepen(self, step: int, cell: int) -> str:
        """Returns the sentence that begins a round of IDA*, with that round's limit."""
        limit = number(self.trace.limits[step - 1])
        where = f"where cost so far plus estimate is at most {limit}"
        return f"Search from the start, but only {where}."

    def _tell_walk(self, step: int, cell: int) -> str:
        """Returns the sentence for the wall follower's move to a cell, or for its start."""
        at = self.maze.label(cell)
        if cell == self.maze.start_cell:
            return f"At {at}: find a wall and put the right hand on it."
        way = self.moves.names[cell - self.cell_at(self.tops[step - 1])]
        arrival = ": this is the finish" if cell in self.maze.finish_cells else ""
        return f"Follow the wall {way} to {at}{arrival}."

    def _tell_rub_out(self, step: int, cell: int) -> str:
        """Returns the sentence for taking a cell off the wall follower's trail."""
        return f"The wall leads back onto the trail, so rub {self.maze.label(cell)} out."
