"""Every way in which a program may give its path. Each source yields what it holds."""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, islice, product
from typing import Literal, NamedTuple

from mazetrace.assignment import ANSWER_FILE
from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze, Position, adjacent, is_open
from mazetrace.runners.contract import Cell, Ending, Offered, Run
from mazetrace.runners.languages import bare_name

from . import check, judge_marks
from .declared import TERMINAL_CODE, judge_answer
from .locate import own_symbols
from .verdict import Verdict, unreadable

PAIR = re.compile(r"(?<![\d.])(\d{1,3})(?:, ?| |\]\[)(\d{1,3})(?![\d.])")
MOVE = re.compile(r"(?i:up|down|left|right|north|south|west|east)|[UDLRNSWE]")
MOVES = re.compile(rf"\b(?:(?:{MOVE.pattern})[\s,'\">-]{{0,4}}){{2,}}(?!\w)")
STEPS = dict(zip("UDLRNSWE", [(-1, 0), (1, 0), (0, -1), (0, 1)] * 2, strict=True))
MOST_PAIRS, MOST_FILES = 20_000, 5


class Answer(NamedTuple):
    source: str  # in words
    verdict: Verdict
    form: Literal["maze", "listed", "in memory"]
    file: str = ""
    is_handed_in: bool = False  # it is the assignment's file, so nothing else can make up for it

    @property
    def is_shown(self) -> bool:
        return self.form != "in memory"

    @property
    def has_maze(self) -> bool:
        return self.form == "maze" and self.verdict.verdict != "unreadable"


def answers_in(maze: Maze, run: Run, is_given: bool = True) -> list[Answer]:
    """In order of how surely they were meant as the answer. It stops at one that is correct."""
    ending, found = run.ending, list[Answer]()
    if handed_in := answer_files(ending):
        name = ANSWER_FILE if ANSWER_FILE in handed_in else handed_in[0]
        *_, answer = _in_text(maze, ending.written[name], name)
        if is_given or answer.verdict.marks:
            return [answer._replace(is_handed_in=True)]
    for answer in chain(_shown(maze, ending), _paths(maze, ending), _marks(maze, ending)):
        # What it keeps to itself cannot make up for wrong marks that it shows.
        has_marks = any(each.is_shown and each.verdict.marks for each in found)
        if has_marks and not (answer.is_shown or Offered in run.kinds):
            break
        found.append(answer)
        if answer.verdict.correct:
            break
    return found


def declared_answer(maze: Maze, ending: Ending) -> Answer:
    """From where the assignment says. If nothing is there, a right one elsewhere has a price."""
    assignment = assignment_of(maze)
    wanted = bare_name(assignment.answer_file)
    texts = {"": ending.printed, **dict(islice(ending.written.items(), MOST_FILES))}

    def answer_in(file: str) -> Answer:
        source = f"the file {file}" if file else "what it printed"
        verdict = judge_answer(maze, ending.written[file] if file else ending.printed)
        form: Literal["maze", "listed"] = "maze" if assignment.answer == "grid" else "listed"
        return Answer(source, verdict, form, file, is_handed_in=True)

    if files := answer_files(ending, wanted):
        return answer_in(wanted if wanted in files else files[0])
    lack = unreadable(f"It wrote no {wanted}.")
    usual = Answer("nothing", lack, "listed", is_handed_in=True) if wanted else answer_in("")
    is_blank = usual.verdict.verdict == "unreadable" or assignment.asks_for_a_path
    if usual.verdict.correct or usual.verdict.marks or not is_blank:
        return usual
    return next((each for each in map(answer_in, texts) if each.verdict.correct), usual)


def answer_files(ending: Ending, wanted: str = ANSWER_FILE) -> list[str]:
    return [name for name in ending.written if name.lower() == wanted.lower()]


def printed_maze(maze: Maze, ending: Ending) -> Verdict:
    if assignment_of(maze).is_declared:
        return judge_answer(maze, ending.printed)
    return check(maze, TERMINAL_CODE.sub("", ending.printed))


def _shown(maze: Maze, ending: Ending) -> Iterator[Answer]:
    for name, text in list(ending.written.items())[:MOST_FILES]:
        yield from _in_text(maze, text, name)
    if ending.printed:
        yield Answer("the printed maze", printed_maze(maze, ending), "maze")
        yield from _listed(maze, ending.printed, "printed", "")


def _in_text(maze: Maze, text: str, file: str) -> Iterator[Answer]:
    yield (drawn := Answer(f"the file {file}", check(maze, text, file=file), "maze", file))
    if not drawn.has_maze:
        yield from islice(_listed(maze, text, "written", file), 1)


def _listed(maze: Maze, text: str, how: str, file: str) -> Iterator[Answer]:
    pairs = [(int(a), int(b)) for a, b in PAIR.findall(text)[-MOST_PAIRS:]]
    for verdict in _walks(maze, pairs, whole=False):
        yield Answer(f"the {how} coordinates", verdict, "listed", file)
    for moves in MOVES.findall(text)[:50]:
        steps = [STEPS[move[0].upper()] for move in MOVE.findall(moves)]
        cells = accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=maze.start)
        for verdict in _walks(maze, list(cells), whole=True):
            yield Answer(f"the {how} directions", verdict, "listed", file)


def _paths(maze: Maze, ending: Ending) -> Iterator[Answer]:
    for path in reversed(ending.paths):
        for verdict in _walks(maze, [(a, b) for a, b in path], whole=True):
            yield Answer("the list of cells", verdict, "in memory")


def _marks(maze: Maze, ending: Ending) -> Iterator[Answer]:
    """Any one symbol in a table of the maze's size, with X first."""
    for table in reversed(ending.tables):
        if len(table) != maze.rows:
            continue
        cells: dict[Cell, set[int]] = {}
        for row, line in enumerate(table):
            for col, value in enumerate(line[: maze.cols]):
                cells.setdefault(value, set()).add(maze.cell(row, col))
        blank = maze.symbols()
        for value in sorted(cells, key=lambda value: value != "X")[:8]:
            marks = cells[value] - maze.end_cells
            is_floor = value in (" ", *own_symbols(maze, "floor"))
            is_walls = all(blank[cell] == ord("#") for cell in marks)
            if marks and not is_floor and not is_walls:
                verdict = judge_marks(maze, marks)
                if verdict.correct or value == "X":
                    yield Answer("the marks in its grid", verdict, "in memory")


def _walks(maze: Maze, pairs: list[Position], whole: bool) -> Iterator[Verdict]:
    """The pairs as a path, whichever way round, from 0 or 1, and with or without its ends."""
    for turn, base, way in product((1, -1), (0, 1), (1, -1)):
        cells = [(pair[::turn][0] - base, pair[::turn][1] - base) for pair in pairs[::way]]
        walk: list[Position] = []
        for count, at in enumerate(cells, 1):
            if at == maze.start:
                walk = [at]
            elif walk and adjacent(at, walk[-1]) and is_open(maze, at):
                walk.append(at)
            else:
                is_first_move = adjacent(at, maze.start) and is_open(maze, at)
                walk = [maze.start, at] if is_first_move and (count == 1 or not whole) else []
            is_near = bool(walk) and any(at == end or adjacent(at, end) for end in maze.finishes)
            if is_near and (count == len(cells) or not whole) and len(set(walk)) == len(walk):
                yield judge_marks(maze, {maze.cell(*each) for each in walk} - maze.end_cells)
                return
