"""Tries many edits on one maze, quickly. What passes here has still to pass the suite."""

from dataclasses import replace

from mazetrace.assignment.inputs import WORK_IN_A_SECOND
from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import CompileError, Program, Running, Tried, read_run
from mazetrace.tutor.diagnosis import judge
from mazetrace.tutor.suite_run import Trial
from mazetrace.tutor.trying import MOST_PAUSES, PRESSED

from .edits import Edit, applied
from .problem import Budget, Problem
from .schemata import numbers_by_line, with_all

AT_ONCE = 40  # runs between two reports of progress
SECONDS = 10  # for them all
MOST_REBUILDS = 5
UNEDITED = 0
ENDED = "done", "input"  # one that waits for a key may have given its answer


class Screening:
    """This tries many numbered edits of one program quickly, a batch at a time."""

    def __init__(self, problem: Problem, edits: dict[int, Edit], budget: Budget) -> None:
        """Keeps a failing program and the numbered edits to try on it. It runs nothing."""
        self.problem, self.edits, self.budget = problem, dict(edits), budget
        self.files = problem.files
        self.verdicts: dict[tuple[str, ...], bool] = {}  # most edits change nothing that shows

    def build(self) -> Running[None]:
        """Compiles all the edits in one program, and drops from `edits` those that do not compile.

        If the build still fails after several tries, it drops them all. For Python it does nothing.
        """
        if self.problem.language == "python" or not self.edits:
            return
        for attempt in range(MOST_REBUILDS + 1):
            self.files = self.problem.files | with_all(self.edits)
            program = self._program_on(self.problem.failure.name)[1]
            run = yield from self.budget.built(replace(program, variants=[UNEDITED]))
            if run.ending.kind not in ("compile", "unbuilt"):
                return
            owners = {name: numbers_by_line(text) for name, text in self.files.items()}
            broken = {owners.get(it.file, {}).get(it.line) for it in run.all_of(CompileError)}
            if not broken - {None}:  # a statement that may not run has upset a later one
                broken = {
                    *(it for it, edit in self.edits.items() if _touches_a_whole_statement(edit))
                }
            elif attempt > 1:  # an error hides the others in its expression
                lines = {edit[0].line for it, edit in self.edits.items() if it in broken}
                broken = {*(it for it, edit in self.edits.items() if edit[0].line in lines)}
            self.edits = {it: edit for it, edit in self.edits.items() if it not in broken}
        self.edits = {}

    @staticmethod
    def batches(numbers: list[int]) -> list[list[int]]:
        """Splits the edits' numbers into lists of at most `AT_ONCE`."""
        return [numbers[first : first + AT_ONCE] for first in range(0, len(numbers), AT_ONCE)]

    def passing(self, numbers: list[int], name: str) -> Running[list[int]]:
        """Runs each of those edited versions on the named maze, and lists the numbers that pass.

        The limits are tight, and an edit that crashes the runner fails. It raises SearchEnded if
        the budget is spent or the user stops it.
        """
        maze, program = self._program_on(name)
        passed, waiting = [], list(numbers)
        while waiting:
            batch = waiting[:AT_ONCE]
            variants = [*map(self._variant, batch)]
            results = (yield from self.budget.ran(replace(program, variants=variants))).all_of(
                Tried
            )
            for number, result in zip(batch, results, strict=False):
                if self._passes(name, maze, program, result):
                    passed.append(number)
            # One that takes its runner down has failed, and the rest have yet to run.
            waiting = waiting[min(len(results) + 1, len(batch)) :]
        return passed

    def _variant(self, number: int) -> dict[str, str] | int:
        """Returns what selects one edit in a run: the edited files in Python, else its number."""
        if self.problem.language != "python":
            return number
        return applied(self.edits[number]) if number != UNEDITED else {}

    def _passes(self, name: str, maze: Maze, program: Program, result: Tried) -> bool:
        """Says whether an edited version passed the named maze, by judging a run already made.

        `result` has the runner's messages from that run. The verdicts are cached.
        """
        suite, key = self.problem.suite, (name, *result.messages)
        if key not in self.verdicts:
            run = read_run(replace(program, files=self.problem.files), result.messages)
            trial = (
                Trial(name, maze, judge(maze, suite.assignment, run))
                if run.ending.kind in ENDED
                else None
            )
            self.verdicts[key] = bool(trial and suite.accepts(trial))
        return self.verdicts[key]

    def _program_on(self, name: str) -> tuple[Maze, Program]:
        """Returns the maze of that name, and the program to run on it with little work allowed.

        The limits are tight because many edits make a program that never ends.
        """
        suite, failure = self.problem.suite, self.problem.failure.outcome
        maze = suite.mazes[name]
        program = suite.program_on(maze, suite.inputs)
        cells, second = maze.rows * maze.cols, WORK_IN_A_SECOND[program.language]
        work = int(second * (self.problem.set_up + cells**2 / 1e6))
        limits = replace(program.limits, seconds=SECONDS, depth=4 * cells, steps=200 * cells)
        limits = replace(limits, work=min(work, limits.work // 5), written=limits.kept, printed=0)
        needs_watching = not self.problem.shows_its_answer
        return maze, replace(
            program,
            files=self.files,
            watch="calls" if needs_watching else "nothing",
            limits=limits,
            typed=program.typed + "\n" * MOST_PAUSES * (PRESSED in failure.notes),
            has_end_of_input=failure.run.program.has_end_of_input,
        )


def _touches_a_whole_statement(edit: Edit) -> bool:
    """Says whether an edit adds, removes or replaces a whole statement."""
    return any(splice.node.is_statement or splice.node.kind == "block" for splice in edit)
