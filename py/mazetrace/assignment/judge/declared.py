"""Judges an answer of the kind that its assignment declares."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import chain

from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze, Position, adjacent, is_open
from mazetrace.mazes.solvers import search
from mazetrace.views.wording import counted

from . import judge_marks
from .form import name_in
from .printed_grid import Grid, last_grid
from .verdict import Fault, Verdict, unreadable
from .walks import Walk, runs_of_cells, runs_of_moves

TERMINAL_CODE = re.compile(r"\x1b(\[[\d;?]*[A-Za-z]|c)")
NUMBER = re.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)?")
MOST_SYMBOLS_TRIED = 6
CHANGED = "The marks are a right path, but the grid has walls that the maze lacks. Check it by eye."


def judge_answer(maze: Maze, text: str) -> Verdict:
    """It is "unreadable" if the text holds no answer of the declared kind."""
    assignment = assignment_of(maze)
    text = TERMINAL_CODE.sub("", text).replace("\0", " ").replace("\r\n", "\n")
    phrase = no_path_phrase(assignment.no_path, text)
    if not search(maze, "bfs").solved:
        verdict = _without_a_path(maze, text, phrase)
    else:
        verdict = JUDGES[assignment.answer](maze, text)
        is_denied = assignment.answer == "yes-no" or not verdict.correct
        if phrase and (is_denied or _is_last_word(phrase, text)):
            verdict = _wrong("denied", None, f"It says “{phrase}”, but this maze has a path.")
    has_header = assignment.answer_file and assignment.answer == "grid"
    return replace(verdict, maze=maze, student=name_in(text.splitlines()) if has_header else "")


def no_path_phrase(phrases: tuple[str, ...], text: str) -> str:
    """The first that appears as whole words, in any letter case."""
    for phrase in phrases:
        words = r"\s+".join(map(re.escape, phrase.split()))
        if re.search(rf"(?<!\w){words}(?!\w)", text, re.I):
            return phrase
    return ""


def _is_last_word(phrase: str, text: str) -> bool:
    last_line = text.strip().rpartition("\n")[2]
    is_worded = phrase != phrase.swapcase()  # a grid may end in a number such as 0
    return is_worded and len(last_line) < 2 * len(phrase) and phrase.lower() in last_line.lower()


def _wrong(kind: str, at: Position | None, message: str) -> Verdict:
    return Verdict("wrong", faults=[Fault(kind, at, message)])


def _without_a_path(maze: Maze, text: str, phrase: str) -> Verdict:
    if phrase:
        return Verdict("correct", said=f"This maze has no path, and it says “{phrase}”.")
    wanted = " or ".join(f"“{each}”" for each in assignment_of(maze).no_path) or "so"
    return _wrong("not-denied", None, f"This maze has no path, but it does not say {wanted}.")


def _yes(maze: Maze, text: str) -> Verdict:
    if not text.strip():
        return unreadable("It says nothing.")
    return Verdict("correct", said="This maze has a path, and it does not deny that.")


def _length(maze: Maze, text: str) -> Verdict:
    numbers, fewest = NUMBER.findall(text), len(search(maze, "bfs").cells) - 1
    if not numbers:
        return unreadable("It gives no number.")
    if float(numbers[-1]) == fewest:
        return Verdict("correct", said=f"The shortest path has {counted(fewest, 'move')}.")
    message = f"Its last number is {numbers[-1][:12]}, but the fewest moves are {fewest}."
    return _wrong("length", None, message)


def _grid(maze: Maze, text: str) -> Verdict:
    if not (grid := last_grid(maze, text)):
        return unreadable("It gives no grid whose walls line up with the maze's.")
    cells: dict[str, set[int]] = defaultdict(set)
    for cell, symbol in grid.symbols.items():
        if cell not in maze.end_cells and (maze.grid[cell] or symbol != grid.wall):
            cells[symbol].add(cell)
    verdicts = [
        replace(
            judge_marks(maze, set().union(*map(cells.__getitem__, each))), symbols="".join(each)
        )
        for each in _marks_to_try(maze, grid, cells)
    ]
    verdict = max(verdicts, key=lambda each: each.correct)
    if verdict.correct and grid.fit == "changed":
        return replace(verdict, verdict="undecided", doubt=CHANGED)
    return verdict


def _marks_to_try(maze: Maze, grid: Grid, cells: dict[str, set[int]]) -> list[list[str]]:
    """The declared mark if it is there. If not, each added symbol, and then all, as arrows are."""
    assignment = assignment_of(maze)
    if assignment.mark in cells:
        return [[assignment.mark]]
    own = {grid.wall, " ", assignment.symbols.floor if grid.fit != "matrix" else ""}
    added = sorted(cells.keys() - own, key=lambda symbol: len(cells[symbol]))
    all_but_one = [added[:at] + added[at + 1 :] for at in range(len(added))]
    each = [[symbol] for symbol in added[-MOST_SYMBOLS_TRIED:]]
    return [*each, added, *filter(None, all_but_one[-MOST_SYMBOLS_TRIED:])]


def _cells(maze: Maze, text: str) -> Verdict:
    first = assignment_of(maze).count_from
    if not (runs := runs_of_cells(text, first)):
        return unreadable("It gives no pairs of a row and a column.")
    if verdict := _right_run(maze, runs):
        return verdict
    if _right_run(maze, runs_of_cells(text, 1 - first)):
        message = f"It counts rows and columns from {1 - first}, and not from {first}."
        return _wrong("counting", None, message)
    if _right_run(maze, [[(col, row) for row, col in run] for run in runs]):
        return _wrong("column-first", None, "It gives each column before its row.")
    return _judge_walk(maze, _from_the_start(maze, max(runs, key=len)))


def _right_run(maze: Maze, runs: list[Walk]) -> Verdict | None:
    """A run that stops beside an end is taken to leave that end out."""
    for run in reversed(runs):
        for walk in run, run[::-1]:
            walk = [maze.start, *walk] if adjacent(maze.start, walk[0]) else walk
            walk = walk + [end for end in maze.finishes[:1] if adjacent(end, walk[-1])]
            is_whole = walk[0] == maze.start and walk[-1] in maze.finishes
            if is_whole and (verdict := _judge_walk(maze, walk)).correct:
                return verdict
    return None


def _from_the_start(maze: Maze, run: Walk) -> Walk:
    return run[::-1] if run[0] in maze.finishes or run[-1] == maze.start else run


def _moves(maze: Maze, text: str) -> Verdict:
    assignment = assignment_of(maze)
    if not (groupings := list(runs_of_moves(text, assignment, maze.start))):
        return unreadable(f"It gives none of the moves {', '.join(assignment.moves)}.")
    arrived = (walk for walk in chain(*groupings) if walk[-1] in maze.finishes)
    right = (verdict for walk in arrived if (verdict := _judge_walk(maze, walk)).correct)
    return next(right, None) or _judge_walk(maze, max(groupings[0], key=len))


def _judge_walk(maze: Maze, walk: Walk) -> Verdict:
    """A walk may retrace its steps."""
    marks = frozenset(maze.cell(*at) for at in walk if maze.contains(*at)) - maze.end_cells
    if fault := _fault_of(maze, walk):
        return Verdict("wrong", faults=[fault], marks=marks)
    length, shortest = len(walk) - 2, search(maze, "bfs").length or 0
    return Verdict("correct", length, length - shortest, marks=marks)


def _fault_of(maze: Maze, walk: Walk) -> Fault | None:
    def named(at: Position) -> Position:
        first = assignment_of(maze).count_from
        return at[0] + first, at[1] + first

    for at in walk:
        if not maze.contains(*at):
            return Fault("off-grid", None, f"The path leaves the maze, at {named(at)}.")
        if not is_open(maze, at):
            return Fault("through-wall", at, f"The path goes through a wall at {named(at)}.")
    if walk[0] != maze.start:
        return Fault("gap", walk[0], f"The path is not joined to the start, at {named(walk[0])}.")
    if walk[-1] not in maze.finishes:
        message = f"The path ends at {named(walk[-1])}, which is not the finish."
        return Fault("stops-short", walk[-1], message)
    return None


JUDGES = {"grid": _grid, "cells": _cells, "moves": _moves, "length": _length, "yes-no": _yes}
