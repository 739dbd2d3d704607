"""Searches for the smallest edit with which a program passes every maze."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from mazetrace.assignment.table import assignment_of
from mazetrace.runners.contract import LINES_PER_FILE, Running, Syntax, Warned
from mazetrace.runners.languages import bare_name
from mazetrace.tutor.suite_run import SuiteRun

from .edits import applied
from .kinds import ROUNDS, Kind
from .problem import Budget, Problem, problem_in
from .ranking import Candidate, Ranking
from .schemata import can_share_a_build
from .screening import UNEDITED, Screen
from .source import Source
from .syntax import File, tree_from

SMALL = 200  # cells
MORE_SCREENS = 3
MOST_OWN_BUILDS = 6  # in a round
MOST_HELPERS, MOST_FOLLOWED = 60, 5
IN_A_BUILD = {"python": 1000, "c": 1000, "cpp": 1000, "java": 150}  # a method has room for 64 KB


class Found(NamedTuple):
    candidate: Candidate
    warning: str  # the compiler's, about that line
    files: dict[str, str]  # with the edit made


class Search:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self.problem, self.budget = problem, budget
        mazes = problem.suite.mazes
        small = (name for name, maze in mazes.items() if maze.rows * maze.cols <= SMALL)
        self.screens = list(dict.fromkeys([problem.failure.name, *small]))
        self.warnings: dict[int, str] = {}
        self.helpers: list[Candidate] = []  # each passed a maze that the program fails

    def one_edit(self, rounds: tuple[list[Kind], ...] = ROUNDS) -> Running[list[Found]]:
        if not (source := (yield from self._parsed())):
            return []
        yield from self.problem.measure_set_up(self.budget)
        ranking = Ranking(source, self.problem.failure.outcome, self.warnings)
        for kinds in rounds:
            candidates = ranking.candidates(kinds)
            shared = [it for it in candidates if self._can_share(it)]
            alone = [it for it in candidates if not self._can_share(it)]
            warned = [it for it in alone if it.line in self.warnings][:MOST_OWN_BUILDS]
            others = [it for kind in kinds for it in alone if it.kind == kind and it not in warned]
            found = yield from self._first_proved(warned)
            found = found or (yield from self._first_of_many(shared))
            if found := found or (yield from self._first_proved(others[:MOST_OWN_BUILDS])):
                return found
        return []

    def two_edits(self) -> Running[list[Found]]:
        """Makes each of the edits that helped most, and searches again."""
        for helper in (yield from self._most_helpful()):
            first = self._found(helper)
            suite = self._suite_of(first.files)
            self.budget.builds += 1
            if not (rest := (yield from problem_in(suite))):
                return [first]
            self.budget.check(rest.failure.outcome.run)
            if second := (yield from Search(rest, self.budget).one_edit(ROUNDS[:-1])):
                return [first, *second]
        return []

    def _parsed(self) -> Running[Source | None]:
        program, files = self.problem.failure.outcome.run.program, self.problem.files
        run = yield from self.budget.ran(replace(program, wants_syntax=True))
        before = {name: at * LINES_PER_FILE for at, name in enumerate(files)}
        for warned in (it for it in run.all_of(Warned) if it.file in files):
            self.warnings.setdefault(before[warned.file] + warned.line, warned.message)
        trees = []
        for parsed in run.all_of(Syntax):
            file = File(parsed.file, files[parsed.file], program.language, before[parsed.file])
            trees.append(tree_from(file, parsed.tree))
        maze = self.problem.failure.maze
        assignment = assignment_of(maze)
        symbols = assignment.symbols._asdict() | {"mark": assignment.mark}
        symbols |= {role: symbol for symbol, role in reversed(maze.reading.roles)}
        supplied = {*map(bare_name, assignment.supplied)}
        return Source(trees, supplied, {k: v for k, v in symbols.items() if v}) if trees else None

    def _screen_for(self, candidates: list[Candidate]) -> Running[Screen]:
        edits = {number: it.edit for number, it in enumerate(candidates, 1)}
        screen = Screen(self.problem, edits, self.budget)
        yield from screen.build()
        return screen

    def _can_share(self, candidate: Candidate) -> bool:
        return self.problem.language == "python" or can_share_a_build(candidate.edit)

    def _first_of_many(self, candidates: list[Candidate]) -> Running[list[Found]]:
        """Most fail on the smallest failing maze. Those that pass it get a few more."""
        for first in range(0, len(candidates), IN_A_BUILD[self.problem.language]):
            built = candidates[first : first + IN_A_BUILD[self.problem.language]]
            screen = yield from self._screen_for(built)
            for numbers in screen.batches([*screen.edits]):
                numbers = yield from screen.passing(numbers, self.screens[0])
                self.helpers += [built[number - 1] for number in numbers]
                for name in self.screens[:0:-1][:MORE_SCREENS]:  # a larger maze lets fewer through
                    numbers = yield from screen.passing(numbers, name)
                if found := (yield from self._first_proved([built[it - 1] for it in numbers])):
                    return found
        return []

    def _trimmed(self, found: Found) -> Running[Found]:
        """Without any repeat that it does not need. One alone has already been tried."""
        for splice in found.candidate.edit if found.candidate.is_repeated else ():
            rest = tuple(it for it in found.candidate.edit if it is not splice)
            smaller = self._found(found.candidate._replace(edit=rest))
            suite = self._suite_of(smaller.files)
            if rest[1:] and not (yield from suite.first_failure(self.screens[0])):
                found = smaller
        return found

    def _first_proved(self, candidates: list[Candidate]) -> Running[list[Found]]:
        """The proof is of the edited text itself, run as Test runs it."""
        for candidate in candidates:
            found = self._found(candidate)
            self.budget.builds += 1
            self.budget.allow_more()
            failure = yield from self._suite_of(found.files).first_failure(self.screens[0])
            if not failure:
                return [(yield from self._trimmed(found))]
            self.budget.check(failure.outcome.run)
            has_helped = failure.name != self.screens[0] or candidate.line in self.warnings
            if has_helped and candidate not in self.helpers:
                self.helpers.append(candidate)
        return []

    def _most_helpful(self) -> Running[list[Candidate]]:
        helpers = self.helpers[:MOST_HELPERS]
        shared = [it for it in helpers if self._can_share(it)]
        screen = yield from self._screen_for(shared)
        passes = Counter[int]()
        for name in self.screens:
            passes.update((yield from screen.passing([UNEDITED, *screen.edits], name)))
        better = [it for it, count in passes.most_common() if count > passes[UNEDITED]]
        best = [it for it in helpers if it not in shared] + [shared[it - 1] for it in better]
        best.sort(key=lambda it: not it.kind.leads_to(self.problem.failure.outcome.cause))
        one_a_line: dict[int, Candidate] = {}
        for candidate in best:
            one_a_line.setdefault(candidate.line, candidate)
        return [*one_a_line.values()][:MOST_FOLLOWED]

    def _found(self, candidate: Candidate) -> Found:
        files = self.problem.files | applied(candidate.edit)
        return Found(candidate, self.warnings.get(candidate.line, ""), files)

    def _suite_of(self, files: dict[str, str]) -> SuiteRun:
        return self.problem.suite.again_with(files)
