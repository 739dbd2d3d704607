"""This module works out what a run showed, once, for all the rules to use."""

import re

from mazetrace.assignment.judge.answers import Answer, find_answer
from mazetrace.assignment.table import Assignment
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search
from mazetrace.runners.contract import Offered, Opened, Run

from .outcome import Finding
from .replay import Replay
from .search_faults import Visits, carried_on
from .searched_maze import searched_maze

SAYS_NO = re.compile(r"\b(no (path|solution|way|route|exit)|not (solv|found)|unsolvable)", re.I)


class Facts(Visits):
    """This holds all that is known of one run, for the rules that judge it.

    It has the maze that was searched, the cells entered, and the program's answer. `claim` is the
    verdict on cells that it marked as a path, and `reported` is whether it says that it found one.
    `is_offered` means that mazetrace called the student's function, as their file did not.
    """

    def __init__(self, given: Maze | None, assignment: Assignment, run: Run) -> None:
        """Works out from a run which maze was searched, its replay, and the program's answer."""
        self.assignment, self.run, self.ending = assignment, run, run.ending
        self.offered, self.has_opened = run.all_of(Offered), Opened in run.kinds

        answer = find_answer(given, assignment, run) if given else None
        is_solved = bool(self.has_opened and answer and answer.is_shown and answer.verdict.correct)
        self.searched = searched = searched_maze(run, given, assignment.is_strict, is_solved)
        if searched.maze and searched.maze is not given:
            answer = find_answer(searched.maze, assignment, run, is_given=False)
        self.answer = answer

        replay = Replay(searched.maze, searched.steps, None, list(run.program.files))
        super().__init__(replay, bool(self.offered))
        self.is_solvable = search(self.maze, "bfs").solved
        self.ends_touch = self.is_near_finish(self.maze.start)
        self.is_handed_in = bool(answer and answer.is_handed_in)
        # Only these have promised a path: a call of ours, and an answer that is handed in.
        self.has_promised = self.is_offered or self.is_handed_in
        self.claim = answer.verdict if answer and self._is_claim(answer) else None
        self.says_no = bool(SAYS_NO.search(self.ending.printed[-300:]))
        self.reported = self._reported()

    @property
    def has_finished(self) -> bool:
        """Says whether the program ended normally, or answered and waits for a key press."""
        answer = self.answer
        is_given = answer and (
            answer.verdict.correct or (answer.is_handed_in and answer.verdict.marks)
        )
        if self.assignment.answer == "yes-no" and self.is_solvable:
            is_given = False  # its prompt would pass for a yes
        return self.ending.kind == "done" or (self.ending.kind == "input" and bool(is_given))

    def seen(self, what: str, line: int = 0) -> Finding:
        """Makes a finding at the run's last step, which describes it but names no fault.

        `what` is the description, and `line` defaults to the last line run. The cell is that of the
        innermost search call that never returned, if any.
        """
        step = len(self.replay.trace)
        at = next((call.at for call in reversed(self.replay.search) if not call.return_step), None)
        return Finding("seen", step, at, line or self.replay.line_at(step), what)

    def _is_claim(self, answer: Answer) -> bool:
        """Says whether the answer's marks are meant as a path, and not just as cells visited.

        They are if the answer is what the program hands in, such as its answer file. They are also
        if the program wrote the assignment's path symbol, such as X, on the given maze, and either
        showed the answer or had its function called by mazetrace.
        """
        has_the_mark = any(
            symbol == self.assignment.mark for _, symbol in self.replay.marks.values()
        )
        is_seen = (self.is_offered or answer.is_shown) and self.searched.whose == "given"
        return bool(answer.verdict.marks) and (answer.is_handed_in or (has_the_mark and is_seen))

    def _reported(self) -> bool | None:
        """Returns whether the program itself reports a path, or None if it does not say.

        It goes by what the outermost call returned, and by printed words such as "no path".
        """
        if self.is_offered:
            may_be_a_length = self.ends_touch and not self.ending.is_boolean
            return self.ending.truth or (None if may_be_a_length else self.ending.truth)
        roots = [call for call in self.replay.search if call.parent < 0]
        if any(call.truth for call in roots):
            return True
        is_false = roots and all(call.says_no for call in roots)
        return False if self.says_no or (is_false and not carried_on(self)) else None
