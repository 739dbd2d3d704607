"""What a run showed, worked out once for all the rules."""

import re

from mazetrace.assignment.judge.answers import Answer, answers_in, declared_answer
from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.solvers import search
from mazetrace.runners.contract import Offered, Opened, Run

from .outcome import Finding
from .replay import Replay
from .search_faults import Search, carried_on
from .searched_maze import searched_maze

SAYS_NO = re.compile(r"\b(no (path|solution|way|route|exit)|not (solv|found)|unsolvable)", re.I)


class Facts(Search):
    def __init__(self, given: Maze | None, run: Run) -> None:
        self.run, self.ending = run, run.ending
        self.offered, self.has_opened = run.all_of(Offered), Opened in run.kinds
        self.assignment = assignment_of(given)
        if given and self.assignment.is_declared:
            self.answers = [declared_answer(given, run.ending)]
        else:
            self.answers = answers_in(given, run) if given else []
        is_solved = self.has_opened and any(a.verdict.correct and a.is_shown for a in self.answers)
        self.searched = searched = searched_maze(run, given, is_solved)
        if searched.maze and searched.maze is not given:
            self.answers = answers_in(searched.maze, run, is_given=False)
        replay = Replay(searched.maze, searched.steps, None, list(run.program.files))
        super().__init__(replay, bool(self.offered))
        self.answer = max(self.answers, key=self._worth, default=None)
        self.is_solvable = search(self.maze, "bfs").solved
        self.ends_touch = self.is_near_finish(self.maze.start)
        # Only these have promised a path: a call of ours, and the assignment's file.
        self.is_filed = any(each.is_handed_in for each in self.answers)
        self.is_bound = self.is_offered or self.is_filed
        self.claim = next((each.verdict for each in self.answers if self._is_claim(each)), None)
        self.says_no = bool(SAYS_NO.search(self.ending.printed[-300:]))
        self.reported = self._reported()

    @property
    def has_finished(self) -> bool:
        """A program that waits for a key after giving its answer has finished too."""
        answer = self.answer
        is_given = answer and (answer.verdict.correct or (self.is_filed and answer.verdict.marks))
        if self.assignment.answer == "yes-no" and self.is_solvable:
            is_given = False  # its prompt would pass for a yes
        return self.ending.kind == "done" or (self.ending.kind == "input" and bool(is_given))

    def seen(self, what: str, line: int = 0) -> Finding:
        """What happened at the end, with no guess at the cause."""
        step = len(self.replay.trace)
        at = next((call.at for call in reversed(self.replay.search) if not call.return_step), None)
        return Finding("seen", step, at, line or self.replay.line_at(step), what)

    def _worth(self, answer: Answer) -> tuple[bool, bool]:
        return answer.verdict.correct, bool(answer.verdict.marks)

    def _is_claim(self, answer: Answer) -> bool:
        """Many programs mark what they visit and claim no path. The assignment's X is a claim."""
        has_x = any(symbol == "X" for _, symbol in self.replay.marks.values())
        is_seen = (self.is_offered or answer.is_shown) and self.searched.whose == "given"
        return bool(answer.verdict.marks) and (answer.is_handed_in or (has_x and is_seen))

    def _reported(self) -> bool | None:
        """Whether the program itself says that there is a path, if it says."""
        if self.is_offered:
            may_be_a_length = self.ends_touch and not self.ending.is_boolean
            return self.ending.truth or (None if may_be_a_length else self.ending.truth)
        roots = [call for call in self.replay.search if call.parent < 0]
        if any(call.truth for call in roots):
            return True
        is_false = roots and all(call.says_no for call in roots)
        return False if self.says_no or (is_false and not carried_on(self)) else None
