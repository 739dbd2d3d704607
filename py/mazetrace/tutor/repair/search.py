"""Searches for the smallest edit with which a program passes every maze."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from mazetrace.runners.contract import LINES_PER_FILE, Running, Syntax, Warned
from mazetrace.runners.languages import bare_name
from mazetrace.tutor.suite_run import SuiteRun

from .edits import applied
from .kinds import ROUNDS, EditKind
from .problem import Budget, Problem, problem_in
from .ranking import Candidate, Ranking
from .schemata import can_share_a_build
from .screening import UNEDITED, Screening
from .source import Source
from .syntax import SourceFile, tree_from

SMALL = 200  # cells
MORE_SCREENS = 3
MOST_OWN_BUILDS = 6  # in a round
MOST_HELPERS, MOST_FOLLOWED = 60, 5
IN_A_BUILD = {"python": 1000, "c": 1000, "cpp": 1000, "java": 150}  # a method has room for 64 KB


class FoundEdit(NamedTuple):
    """This is an edit with which the program passes, or gets further."""

    candidate: Candidate
    warning: str  # the compiler's, about that line
    files: dict[str, str]  # with the edit made


class EditSearch:
    """This searches for an edit that mends one problem."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        """Chooses the mazes to try edits on quickly: the one that failed, and the small ones."""
        self.problem, self.budget = problem, budget
        mazes = problem.suite.mazes
        small = (name for name, maze in mazes.items() if maze.rows * maze.cols <= SMALL)
        self.screens = list(dict.fromkeys([problem.failure.name, *small]))
        self.warnings: dict[int, str] = {}
        self.helpers: list[Candidate] = []  # each passed a maze that the program fails

    def one_edit(self, rounds: tuple[list[EditKind], ...] = ROUNDS) -> Running[list[FoundEdit]]:
        """Runs edited versions of the program, to find one edit with which it passes every maze.

        It returns a list of that one, or []. `rounds` has the groups of kinds of edit to try, in
        order. It raises SearchEnded if the budget is spent or the user stops it.
        """
        source = yield from self._parsed()
        if not source:
            return []
        yield from self.problem.measure_set_up(self.budget)
        ranking = Ranking(source, self.problem.failure.outcome, self.warnings)
        for kinds in rounds:
            candidates = ranking.candidates(kinds)
            shared = [it for it in candidates if self._can_share(it)]
            alone = [it for it in candidates if not self._can_share(it)]
            warned = [it for it in alone if it.line in self.warnings][:MOST_OWN_BUILDS]
            others = [it for kind in kinds for it in alone if it.kind == kind and it not in warned]
            found = yield from self._first_to_pass(warned)
            found = found or (yield from self._first_of_many(shared))
            found = found or (yield from self._first_to_pass(others[:MOST_OWN_BUILDS]))
            if found:
                return found
        return []

    def two_edits(self) -> Running[list[FoundEdit]]:
        """Runs edited versions of the program, to find two edits that together pass every maze.

        The first is one of those that helped most in `one_edit`. It returns both, or only the first
        if that passes alone, or else [].
        """
        for helper in (yield from self._most_helpful()):
            first = self._found(helper)
            suite = self._suite_of(first.files)
            self.budget.builds += 1
            rest = yield from problem_in(suite)
            if not rest:
                return [first]
            self.budget.check(rest.failure.outcome.run)
            second = yield from EditSearch(rest, self.budget).one_edit(ROUNDS[:-1])
            if second:
                return [first, *second]
        return []

    def _parsed(self) -> Running[Source | None]:
        """Has the runner parse the program, and returns its Source, or None if no file parses.

        It also stores the compiler's warnings in `warnings`, by line.
        """
        program, files = self.problem.failure.outcome.run.program, self.problem.files
        run = yield from self.budget.ran(replace(program, wants_syntax=True))
        before = {name: at * LINES_PER_FILE for at, name in enumerate(files)}
        for warned in (it for it in run.all_of(Warned) if it.file in files):
            self.warnings.setdefault(before[warned.file] + warned.line, warned.message)
        trees = []
        for parsed in run.all_of(Syntax):
            file = SourceFile(
                parsed.file, files[parsed.file], program.language, before[parsed.file]
            )
            trees.append(tree_from(file, parsed.tree))
        maze = self.problem.failure.maze
        assignment = self.problem.suite.assignment
        symbols = assignment.symbols._asdict() | {"mark": assignment.mark}
        symbols |= {role: symbol for symbol, role in reversed(maze.reading.roles)}
        supplied = {*map(bare_name, assignment.supplied)}
        return Source(trees, supplied, {k: v for k, v in symbols.items() if v}) if trees else None

    def _screen_for(self, candidates: list[Candidate]) -> Running[Screening]:
        """Returns a Screening of these edits, numbered from 1, to try them quickly on single mazes.

        Except in Python, it compiles them all as one program, and drops those that do not compile.
        """
        edits = {number: it.edit for number, it in enumerate(candidates, 1)}
        screen = Screening(self.problem, edits, self.budget)
        yield from screen.build()
        return screen

    def _can_share(self, candidate: Candidate) -> bool:
        """Says whether a code edit can be compiled together with others. In Python, any can."""
        return self.problem.language == "python" or can_share_a_build(candidate.edit)

    def _first_of_many(self, candidates: list[Candidate]) -> Running[list[FoundEdit]]:
        """Runs many edited versions in batches, and returns the first edit to pass every maze.

        Each is tried on a few mazes before the whole suite. The result is a list of one, or [].
        Edits that pass the failing maze are added to `helpers`.
        """
        for first in range(0, len(candidates), IN_A_BUILD[self.problem.language]):
            built = candidates[first : first + IN_A_BUILD[self.problem.language]]
            screen = yield from self._screen_for(built)
            for numbers in screen.batches([*screen.edits]):
                numbers = yield from screen.passing(numbers, self.screens[0])
                self.helpers += [built[number - 1] for number in numbers]
                for name in self.screens[:0:-1][:MORE_SCREENS]:  # a larger maze lets fewer through
                    numbers = yield from screen.passing(numbers, name)
                found = yield from self._first_to_pass([built[it - 1] for it in numbers])
                if found:
                    return found
        return []

    def _trimmed(self, found: FoundEdit) -> Running[FoundEdit]:
        """Returns an edit that is made in several places, less the places that it does not need.

        It reruns the program to find out, and leaves at least two. Any other edit is returned as it
        is.
        """
        for splice in found.candidate.edit if found.candidate.is_repeated else ():
            rest = tuple(it for it in found.candidate.edit if it is not splice)
            smaller = self._found(found.candidate._replace(edit=rest))
            suite = self._suite_of(smaller.files)
            if rest[1:] and not (yield from suite.first_failure(self.screens[0])):
                found = smaller
        return found

    def _first_to_pass(self, candidates: list[Candidate]) -> Running[list[FoundEdit]]:
        """Runs each edited version alone on every test maze, and returns the first that passes.

        The result is a list of one, or []. An edit that fails is added to `helpers` if it passed
        the failing maze, or is on a line that the compiler warned of.
        """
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
        """Runs the edits in `helpers`, and lists up to MOST_FOLLOWED to try a second edit after.

        An edit must pass more small mazes than the unedited program, but one that needs its own
        build is kept untested. There is one for a line, and those that explain the fault seen come
        first.
        """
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

    def _found(self, candidate: Candidate) -> FoundEdit:
        """Makes a FoundEdit of a candidate, with the edited files. It runs nothing."""
        files = self.problem.files | applied(candidate.edit)
        return FoundEdit(candidate, self.warnings.get(candidate.line, ""), files)

    def _suite_of(self, files: dict[str, str]) -> SuiteRun:
        """Returns a SuiteRun, not yet run, of edited files on the problem's mazes.

        It will stop at its first failure.
        """
        return self.problem.suite.again_with(files)
