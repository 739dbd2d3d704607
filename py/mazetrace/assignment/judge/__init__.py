"""Judges a solved maze. Any valid path is correct."""

from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read
from mazetrace.mazes.reading.lines import clean_lines
from mazetrace.mazes.solvers import search

from .excerpt import excerpt
from .faults import path_faults
from .form import claim_notes, file_name_notes, name_in, symbol_notes
from .locate import Copy, find_copies, with_line_breaks
from .mismatch import grid_fault
from .route import find_route
from .verdict import Fault, Verdict, unreadable

FEW_GRIDS = 3  # more than this is an animation, and only its last picture is the answer
MOST_SYMBOLS_TRIED = 4


def check(maze: Maze | str, submission: str, *, file: str = "") -> Verdict:
    """Judges the text of a solvedMaze.txt against the blank maze. `file` is its name, if known."""
    maze = read(maze) if isinstance(maze, str) else maze
    try:
        verdict = _judge_lines(maze, submission_lines(submission))
    except MazeError as error:
        verdict = unreadable(str(error))
    notes = verdict.notes + file_name_notes(PurePosixPath(file.replace("\\", "/")).name)
    return replace(verdict, notes=notes, file=file, maze=maze)


def submission_lines(text: str) -> list[str]:
    # C programs print the unused part of an array as NULs.
    return [line.text for line in clean_lines(text.replace("\0", " "))]


def judge_marks(maze: Maze, marks: set[int]) -> Verdict:
    """The verdict on a set of marked cells, which leaves out the ends."""
    shortest = _shortest_length(maze)
    verdict = Verdict("wrong", maze=maze, marks=frozenset(marks))
    if not marks and shortest != 0:
        if shortest is None:
            return replace(verdict, verdict="correct")
        return replace(verdict, faults=[Fault("no-path", maze.start, "No path is marked.")])
    if not all(maze.grid[cell] for cell in marks):
        return replace(verdict, faults=path_faults(maze, marks))
    route = find_route(maze, marks)
    if route.length is not None:
        longer_by = route.length - (shortest or 0)
        return replace(verdict, verdict="correct", length=route.length, longer_by=longer_by)
    if route.undecided:
        return replace(verdict, verdict="undecided")
    return replace(verdict, faults=path_faults(maze, marks, route.spare))


@lru_cache(maxsize=2)
def _shortest_length(maze: Maze) -> int | None:
    return search(maze, "bfs").length


def _judge_lines(maze: Maze, lines: list[str]) -> Verdict:
    part = excerpt(maze, lines)
    verdict = _judge_text(maze, part.lines)
    if verdict.correct or verdict.marks:
        return verdict
    long_lines = excerpt(maze, lines, FEW_GRIDS * maze.rows * maze.cols).lines
    if (broken := with_line_breaks(maze, long_lines)) != long_lines:
        part = excerpt(maze, broken)
        verdict = _judge_text(maze, part.lines)
        verdict.notes.append("The maze is printed with no line breaks.")
    if not (verdict.correct or verdict.marks or part.has_every_grid):
        return unreadable("It is too long to read whole, and the parts read hold no answer.")
    return verdict


def _judge_text(maze: Maze, lines: list[str]) -> Verdict:
    copies = find_copies(maze, lines)
    faithful = [copy for copy in copies if not copy.changed]
    answers = _likely_answers(faithful)
    verdicts = [_judge_copy(maze, copy) for copy in answers or faithful[-1:]]
    verdict = max(verdicts, key=lambda each: each.correct, default=None)
    if fault := _fault_of_the_grid(maze, lines, [] if answers else copies, verdict):
        verdict = Verdict("wrong", faults=[fault])
    if not verdict:
        return unreadable("No maze was found in it." if any(lines) else "The file is empty.")
    if len({each.verdict for each in verdicts}) > 1:
        verdict.notes.append("It holds several marked grids, and not all of them are correct.")
    in_grids = {number for copy in faithful for number in copy.lines}
    return _with_header(verdict, [line for at, line in enumerate(lines) if at not in in_grids])


def _likely_answers(copies: list[Copy]) -> list[Copy]:
    """The marked ones, the last first. Those with an X go before any others."""
    marked = [copy for copy in reversed(copies) if copy.marks]
    answers = [copy for copy in marked if "X" in copy.symbols] or marked
    return answers if len(answers) <= FEW_GRIDS else answers[:1]


def _fault_of_the_grid(
    maze: Maze, lines: list[str], copies: list[Copy], verdict: Verdict | None
) -> Fault | None:
    """Why there is no marked copy of the maze, or why its marks go through walls."""
    if verdict and not verdict.faults:
        return None
    if not verdict or copies:
        return grid_fault(maze, lines, copies)
    fault = grid_fault(maze, lines, []) if verdict.faults[0].kind == "through-wall" else None
    return fault if fault and fault.kind == "swapped" else None


def _with_header(verdict: Verdict, prose: list[str]) -> Verdict:
    if not (name := name_in(prose)):
        verdict.notes.append("No name was found in the header.")
    if verdict.length is not None:
        verdict.notes.extend(claim_notes("\n".join(prose), verdict.length, verdict.shortest))
    return replace(verdict, student=name)


def _judge_copy(maze: Maze, copy: Copy) -> Verdict:
    """Tries X as the path, then each other symbol, then all of them together, as arrows are."""
    marks = copy.marks
    symbols = sorted(marks, key=lambda symbol: (symbol != "X", symbol in "._", -len(marks[symbol])))
    readings = symbols[:MOST_SYMBOLS_TRIED] or [""]
    if "X" not in marks:
        readings += ["".join(symbols), "".join(symbol for symbol in symbols if symbol not in "._")]
    if _shortest_length(maze) == 0 and not marks.keys() & set("Xx"):
        readings.append("")
    verdicts = []
    for reading in dict.fromkeys(readings):
        cells = set[int]().union(*(marks[symbol] for symbol in reading))
        on_walls = {cell for each in marks.values() for cell in each if not maze.grid[cell]}
        others = [symbol for symbol in symbols if symbol not in reading]
        verdict = judge_marks(maze, cells | on_walls)
        notes = symbol_notes(maze, copy, reading, others)
        verdicts.append(replace(verdict, notes=notes, symbols=reading))
        if verdict.correct:
            return verdicts[-1]
    return verdicts[0]
