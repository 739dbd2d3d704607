"""Works out which maze a program searched, and keeps the steps that belong to that search."""

from collections.abc import Iterator
from math import dist
from typing import Literal, NamedTuple

from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze, is_open
from mazetrace.runners import contract as seen
from mazetrace.runners.contract import Program, Run, Table

from .alignment import aligned, has_the_walls
from .calls import Call, Mark, Step, find_calls, find_search, recursion_in
from .own_maze import Found, own_maze, wall_set_table
from .positions import with_positions

MOST_SEARCHES = 30
REPLAYED = {int, seen.Called, seen.Returned, seen.Visit, seen.Printed, seen.Locals}
REPLAYED |= {seen.BadIndex, seen.NoReturn}
OWN = "This is the program's own maze, and it is judged by that."
SEVERAL = "It searches several mazes. Only the longest search is shown and judged."


class Searched(NamedTuple):
    maze: Maze | None
    steps: list[Step]  # with each Put as a Mark or a Visit
    whose: Literal["given", "own", "none"]
    table: Table  # the program's copy of the maze as the search began, if one was seen
    is_sure: bool = True  # of where the finish is, and that the output is about this maze
    notes: tuple[str, ...] = ()


class Outline:
    """A run's searches, of which the longest is the main one, and its tables as that begins."""

    def __init__(self, steps: list[Step]) -> None:
        self.steps, self.every_call = steps, find_calls(steps)
        self.calls = find_search(self.every_call)
        self.roots = [call for call in self.calls if call.parent < 0]
        self.main = max(self.roots, key=lambda call: self._end(call) - call.step, default=None)
        self.begins = self.main.step if self.main else _first_change(steps)
        self.tables = _tables_at(steps, self.begins)

    def under(self, root: Call | None) -> list[Call]:
        return [call for call in self.calls if root and root.step <= call.step <= self._end(root)]

    def _end(self, call: Call) -> int:
        return call.return_step or len(self.steps)


def searched_maze(run: Run, given: Maze | None, is_solved: bool) -> Searched:
    """`is_solved` says that it opened the given maze and showed a path through it."""
    outline = Outline(own_steps(run))
    if (steps := with_positions(outline.steps, outline.every_call)) is not outline.steps:
        outline = Outline(steps)
    if (steps := aligned(outline.steps, outline.tables, given, outline.calls)) is not outline.steps:
        outline = Outline(steps)
    tables, is_offered = outline.tables, seen.Offered in run.kinds
    is_typed = given and [list(row) for row in given.text().splitlines()] in tables.values()
    has_read = is_offered or is_typed or seen.Opened in run.kinds
    if given and assignment_of(given).is_declared:
        return _given(outline, given)._replace(is_sure=_begins_at_an_end(outline, given))
    if given and has_read and (is_solved or is_offered or _is_about(outline, given, run.program)):
        return _given(outline, given)
    program = run.program
    stated = " ".join([*program.files.values(), *program.arguments, program.typed])
    if outline.main and (walls := wall_set_table(steps[: outline.begins], outline.calls)):
        tables[-1] = walls
    if found := own_maze(list(tables.values()), outline.under(outline.main), stated):
        return _own(outline, found, stated)
    kept = list(_as_marks(steps, given, [], tables))
    is_sure = bool(given) and not outline.main
    return Searched(given, kept, "given" if has_read else "none", [], is_sure)


def recursion_of(run: Run) -> tuple[str | None, int, int]:
    """The function that recurses, how often it was called, and how deep it went."""
    steps = own_steps(run)
    return recursion_in(with_positions(steps, find_calls(steps)))


def _given(outline: Outline, given: Maze) -> Searched:
    table = min(outline.tables.values(), key=lambda each: _misfit(each, given), default=[])
    steps = list(_as_marks(outline.steps, given, table, outline.tables))
    return Searched(given, steps, "given", table)


def _begins_at_an_end(outline: Outline, given: Maze) -> bool:
    """If not, its calls may be drawn on the wrong cells, so no cause can be read from them."""
    first = outline.roots[0].at if outline.roots else given.start
    return bool(first and {first, first[::-1]} & {given.start, *given.finishes})


def own_steps(run: Run) -> list[Step]:
    """Without what came before a call of ours, or after a crash began."""
    steps: list[Step] = list(run.observations[: run.ending.step])
    if seen.Offered in run.kinds:
        offered = next((at for at, step in enumerate(steps) if type(step) is seen.Offered), 0)
        steps[:offered] = [step for step in steps[:offered] if type(step) is seen.Printed]
    return _without_tests(steps) if seen.TestBegan in run.kinds else steps


def _is_about(outline: Outline, given: Maze, program: Program) -> bool:
    """Where the text marks no ends, the program may have others than those that we took."""
    if not outline.main:
        return True
    if not {"start", "finish"} <= {role for _, role in given.reading.roles}:
        return False
    roots, tables = outline.roots[:MOST_SEARCHES], outline.tables.values()
    firsts = [at for call in roots if call.at for at in (call.at, call.at[::-1])]
    near = {e for e in (given.start, *given.finishes) for at in firsts if dist(at, e) <= 1}
    if given.start in near or any(_lost_spaces(table, given) for table in tables):
        return True
    # It begins elsewhere. That is a mistake, unless it works backwards or was told where to begin.
    if near or any(map(str.isdigit, "".join([*program.arguments, program.typed]))):
        return False
    is_inside = all(is_open(given, call.at) for call in outline.calls if call.at and call.children)
    return is_inside and any(has_the_walls(table, given) for table in tables)


def _own(outline: Outline, found: Found, stated: str) -> Searched:
    steps, main = outline.steps, outline.main
    others = (
        own_maze(list(_tables_at(steps, root.step).values()), outline.under(root), stated)
        for root in outline.roots[:MOST_SEARCHES]
        if root.children and root is not main
    )
    has_others = any(other and other.maze.grid != found.maze.grid for other in others)
    if has_others and main:
        grids = [step for step in steps[: main.step - 1] if type(step) is seen.Grid]
        steps = [*grids, *steps[main.step - 1 : main.return_step or None]]
    kept = list(_as_marks(steps, found.maze, found.table, outline.tables))
    notes = (OWN, SEVERAL) if has_others else (OWN,)
    return Searched(found.maze, kept, "own", found.table, found.is_sure and not has_others, notes)


def _without_tests(steps: list[Step]) -> list[Step]:
    """Drops what the program's tests did, unless only they searched."""
    own, depth, is_test = [], 0, False
    for step in steps:
        is_test |= type(step) is seen.TestBegan
        if not is_test or type(step) in (seen.Grid, seen.Printed):
            own.append(step)
        if is_test and type(step) in (seen.Called, seen.Returned):
            depth += 1 if type(step) is seen.Called else -1
            is_test = depth > 0
    return own if seen.Opened in map(type, own) or find_search(find_calls(own)) else steps


def _first_change(steps: list[Step]) -> int:
    """Where a search with no recursion is taken to begin."""
    visits = (at for at, step in enumerate(steps) if type(step) is seen.Visit)
    grids = [at for at, step in enumerate(steps) if type(step) is seen.Grid]
    return next(visits, grids[-1] + 1 if grids else 0)


def _tables_at(steps: list[Step], count: int) -> dict[int, Table]:
    tables: dict[int, Table] = {}
    for step in steps[:count]:
        if type(step) is seen.Grid:
            tables[step.number] = [row[:] for row in step.rows]
        elif type(step) is seen.Put and step.number in tables:
            tables[step.number][step.row][step.col] = step.value
    return {number: table for number, table in tables.items() if table}


def _lost_spaces(table: Table, maze: Maze) -> bool:
    """Then the start is elsewhere in it, but it is still meant to be this maze."""
    held = "".join(cell for row in table for cell in row if isinstance(cell, str))
    return held.startswith("".join(maze.text().split())) and " " in maze.text()


def _misfit(table: Table, maze: Maze) -> tuple[bool, int]:
    is_blank = len({cell for row in table for cell in row}) < 2
    return is_blank, abs(len(table) - maze.rows) + abs(max(map(len, table)) - maze.cols)


def _as_marks(
    steps: list[Step], maze: Maze | None, table: Table, tables: dict[int, Table]
) -> Iterator[Step]:
    """A symbol put in a table of the maze's size is a mark. In another such table, a visit."""
    own = next((number for number, each in tables.items() if each is table), None)
    fits: dict[int, bool] = {}
    for step in steps:
        if type(step) in REPLAYED:
            yield step
        elif type(step) is seen.Grid and maze and len(step.rows) == maze.rows:
            fits[step.number] = max(map(len, step.rows)) - maze.cols in (0, 1)
        elif type(step) is seen.Grid:
            fits[step.number] = False
        elif type(step) is seen.Put and fits.get(step.number):
            if isinstance(step.value, str) or (step.number == own and type(step.value) is int):
                yield Mark(step.row, step.col, str(step.value)[:1] or " ")
            else:
                yield seen.Visit(step.row, step.col, bool(step.value))
