"""This module finds the list of moves that a text gives as its answer. It judges nothing."""

import re
from typing import NamedTuple

from mazetrace.assignment.table import Assignment
from mazetrace.assignment.writing import STEPS
from mazetrace.mazes.maze import Maze, Position

WORD = re.compile(r"[^\W\d_]+")
FILLERS = {"and", "then", "next", "first", "finally", "now", "to", "go", "move", "step", "steps"}
MOST_LINES = 50_000
FEWEST_IN_A_LIST = 3  # a line such as "You are at the bottom right" is no path
A_FULL_LINE = 8  # moves, after which a list may go on in the next line


class MoveWord(NamedTuple):
    """This is one move, or several that are run together, such as RRDD."""

    steps: list[Position]  # the change of row and of column for each move
    line: int  # an index into the lines
    before: str  # the text since the last one on its line


class MoveLine(NamedTuple):
    """This is a line of the text that has at least one move in it."""

    words: list[MoveWord]
    wording: list[str]  # its other words


def find_move_lists(maze: Maze, assignment: Assignment, lines: list[str]) -> list[list[Position]]:
    """Finds the moves that the lines give as an answer, and returns them as walks from the start.

    The first walk is the answer: the last list of three or more moves, or else the last list. The
    others may have been meant instead: that list joined to those around it, and each later list.
    With no moves in the lines, the result is [].
    """
    lines = lines[-MOST_LINES:]
    lists = _lists_in(maze, assignment, lines, ignores_case=False)
    if not any(map(_is_long, lists)):
        # Letters in the wrong case are a last resort, as "dull" and "new" would be moves too.
        in_any_case = _lists_in(maze, assignment, lines, ignores_case=True)
        if any(map(_is_long, in_any_case)) or not lists:
            lists = in_any_case
    if not lists:
        return []

    long_ones = [at for at, words in enumerate(lists) if _is_long(words)]
    last = long_ones[-1] if long_ones else len(lists) - 1
    # The list may have been split wrongly, by words that change from line to line.
    first = last
    while first > 0 and lists[first][0].line - lists[first - 1][-1].line <= 1:
        first -= 1
    rejoined = [word for words in lists[first:] for word in words]
    return [_walk(maze, words) for words in (lists[last], rejoined, *lists[last + 1 :])]


def _lists_in(
    maze: Maze, assignment: Assignment, lines: list[str], ignores_case: bool
) -> list[list[MoveWord]]:
    """Finds every list of moves, such as "R R D", in a program's output, in the order written."""
    found = _lines_with_moves(assignment, lines, ignores_case)
    lists: list[list[MoveWord]] = []
    at, previous = maze.start, None
    for line in found:
        for place, word in enumerate(line.words):
            has_arrived = at in maze.finishes
            if place > 0:
                goes_on = _goes_on_in_its_line(line.words, place, has_arrived)
            elif previous:
                between = lines[previous.words[0].line + 1 : word.line]
                goes_on = _goes_on_below(previous, line, between, has_arrived)
            else:
                goes_on = False
            if not goes_on:
                lists.append([])
                at = maze.start
            lists[-1].append(word)
            for step in word.steps:
                at = _moved(at, step)
        previous = line
    return lists


def _lines_with_moves(
    assignment: Assignment, lines: list[str], ignores_case: bool
) -> list[MoveLine]:
    """Lists the lines that hold any of the assignment's moves, split into moves and other words.

    Letter case is ignored if `ignores_case`, or if every move's name is longer than a letter.
    """
    names = [name.strip() for name in assignment.moves]
    steps = {name.lower(): step for name, step in zip(names, STEPS, strict=True)}
    flags = re.I if ignores_case or min(map(len, names)) > 1 else re.NOFLAG
    one = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # Moves that are run together may have the start's symbol before them, and the finish's after.
    start, finish = (f"(?:{re.escape(end)})??" for end in assignment.symbols[2:])
    several = re.compile(rf"(?<![^\W_]){start}((?:{one})+){finish}(?![^\W_])", flags)

    found = []
    for number, line in enumerate(lines):
        parts = several.split(line)
        words = []
        for before, moves in zip(parts[::2], parts[1::2], strict=False):
            word_steps = [steps[name.lower()] for name in re.findall(one, moves, flags)]
            words.append(MoveWord(word_steps, number, before))
        if words:
            found.append(MoveLine(words, _wording(" ".join(parts[::2]))))
    return found


def _wording(text: str) -> list[str]:
    """Lists the text's words in lower case, leaving out fillers such as "then" and "go"."""
    return [word for word in WORD.findall(text.lower()) if word not in FILLERS]


def _goes_on_in_its_line(words: list[MoveWord], place: int, has_arrived: bool) -> bool:
    """Says whether `words[place]` continues the same list of moves as the word before it.

    It does if no other word or colon parts them, or if the same text parts the moves next to them.
    `has_arrived` says that the moves so far end on a finish; a run such as RRDD then begins anew.
    """
    word = words[place]
    if has_arrived and len(word.steps) > 1:  # as in "All paths: DDRR RRDD"
        return False
    if not _wording(word.before) and ":" not in word.before:
        return True
    neighbours = words[max(place - 1, 1) : place] + words[place + 1 : place + 2]
    shape = re.sub(r"[\d\s]", "", word.before)
    return any(re.sub(r"[\d\s]", "", other.before) == shape for other in neighbours)


def _goes_on_below(above: MoveLine, line: MoveLine, between: list[str], has_arrived: bool) -> bool:
    """Says whether the moves of `line` continue the list of moves on the earlier line `above`.

    They may if a long list has wrapped, or if each line has one move amid the same words. `between`
    has the lines that part the two, and `has_arrived` says that the moves so far end on a finish.
    """
    count_above, count = _count_moves(above.words), _count_moves(line.words)
    if count_above > 1:
        is_wrapped = A_FULL_LINE <= count_above >= count and len(above.words) > 1
        return is_wrapped and not (line.wording or between or has_arrived)
    if count > 1 or above.wording != line.wording:
        return False
    if between and has_arrived:
        return False
    has_a_heading = any(text.rstrip().endswith(":") for text in between)
    return not has_a_heading and bool(line.wording or not _wording(" ".join(between)))


def _count_moves(words: list[MoveWord]) -> int:
    """Counts the single moves in the words, so that RRDD counts as four."""
    return sum(len(word.steps) for word in words)


def _is_long(words: list[MoveWord]) -> bool:
    """Says whether the words hold enough moves, FEWEST_IN_A_LIST, to be taken for a path."""
    return _count_moves(words) >= FEWEST_IN_A_LIST


def _walk(maze: Maze, words: list[MoveWord]) -> list[Position]:
    """Returns the cells that the moves pass, beginning with the start."""
    walk = [maze.start]
    for word in words:
        for step in word.steps:
            walk.append(_moved(walk[-1], step))
    return walk


def _moved(at: Position, step: Position) -> Position:
    """Returns the position that is one step from another."""
    return at[0] + step[0], at[1] + step[1]
