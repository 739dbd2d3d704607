"""Every way in which a program may give its path. Each source yields what it holds."""

import re
from collections.abc import Iterator
from itertools import accumulate, product
from typing import NamedTuple

from ..assignment import ANSWER_FILE
from ..checking import check, judge_marks
from ..checking.locate import own_symbols
from ..checking.verdict import Verdict
from ..maze import Maze, Position
from ..runners.contract import Ending
from .calls import adjacent, is_open
from .replay import TERMINAL_CODE

PAIR = re.compile(r"(?<![\d.])(\d{1,3})(?:, ?| |\]\[)(\d{1,3})(?![\d.])")
LETTERS = re.compile(r"\b(?:[UDLR]{2,}|[NSEW]{2,})\b")
STEPS = dict(zip("UDLRNSWE", [(-1, 0), (1, 0), (0, -1), (0, 1)] * 2, strict=True))
MOST_PAIRS = 20_000
PRIVATE = IN_A_LIST, IN_A_GRID = "the list of cells", "the marks in its grid"  # never printed


class Answer(NamedTuple):
    source: str
    verdict: Verdict
    is_handed_in: bool = False  # it is the assignment's file, so nothing else can make up for it


def answers_in(maze: Maze, ending: Ending) -> list[Answer]:
    """In order of how surely they were meant as the answer. It stops at one that is correct."""
    found = []
    for source in _files, _printed_grid, _paths, _printed_path, _marks:
        for answer in source(maze, ending):
            found.append(answer)
            if answer.verdict.correct or (answer.is_handed_in and answer.verdict.marks):
                return found
    return found


def _files(maze: Maze, ending: Ending) -> Iterator[Answer]:
    for name, text in ending.get("written", {}).items():
        is_required = name.lower() == ANSWER_FILE.lower()
        yield Answer(f"the file {name}", check(maze, text, file=name), is_required)


def _printed_grid(maze: Maze, ending: Ending) -> Iterator[Answer]:
    if text := ending.get("stdout", ""):
        yield Answer("the printed maze", check(maze, TERMINAL_CODE.sub("", text)))


def _paths(maze: Maze, ending: Ending) -> Iterator[Answer]:
    for path in reversed(ending.get("paths", [])):
        for verdict in _walks(maze, [(a, b) for a, b in path], whole=True):
            yield Answer(IN_A_LIST, verdict)


def _printed_path(maze: Maze, ending: Ending) -> Iterator[Answer]:
    text = ending.get("stdout", "")
    pairs = [(int(a), int(b)) for a, b in PAIR.findall(text)[-MOST_PAIRS:]]
    for verdict in _walks(maze, pairs, whole=False):
        yield Answer("the printed coordinates", verdict)
    for word in LETTERS.findall(text)[:50]:
        steps = [STEPS[letter] for letter in word]
        cells = accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=maze.start)
        for verdict in _walks(maze, list(cells), whole=True):
            yield Answer("the printed directions", verdict)


def _marks(maze: Maze, ending: Ending) -> Iterator[Answer]:
    """Any one symbol in a table of the maze's size, with X first."""
    for table in reversed(ending.get("tables", [])):
        if len(table) != maze.rows:
            continue
        cells: dict[object, set[int]] = {}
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
                    yield Answer(IN_A_GRID, verdict)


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
                begins = (
                    adjacent(at, maze.start) and is_open(maze, at) and (count == 1 or not whole)
                )
                walk = [maze.start, at] if begins else []
            is_near = bool(walk) and any(at == end or adjacent(at, end) for end in maze.finishes)
            if is_near and (count == len(cells) or not whole) and len(set(walk)) == len(walk):
                yield judge_marks(maze, {maze.cell(*each) for each in walk} - maze.end_cells)
                return
