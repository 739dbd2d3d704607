"""This module finds the list of cells that a text gives as its answer. It judges nothing."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from mazetrace.mazes.maze import Maze, Position, adjacent

NUMBER = re.compile(r"(?:(?<![\w)\]-])-)?\d{1,9}")
INSIDE_A_PAIR = re.compile(r"(?![\]}] *[,;])[^\n)>]{1,14}")
WORD = re.compile(r"[^\W\d_]+")
ABOUT_A_LOG = re.compile(r"visit|explor|debug|tried|trying|dead|wall|check|expand", re.I)
ABOUT_THE_ANSWER = re.compile(r"path|route|solution|answer", re.I)
MOST_NUMBERS = 100_000
FEWEST_IN_A_LIST = 3  # a line such as "from (1, 1) to (5, 7)" is no path


class Pair(NamedTuple):
    """This is two numbers in a text, which may be a row and a column."""

    at: Position
    start: int  # in the text
    end: int


def find_cell_lists(maze: Maze, text: str, count_from: int) -> list[list[Position]]:
    """Finds the lists of (row, column) pairs in a text that may be its answer, the answer first.

    The answer is the last list of three or more pairs that is not headed as a log, or failing that
    the nearest thing. Any later lists follow it. `count_from` is the text's number for the first
    row, and the result counts from 0. With no pairs in the text, the result is [].
    """
    lists = []
    for pairs in _pairs_by_form(text, count_from):
        lists += _split_into_lists(maze, text, pairs)
    if not lists:
        return []
    lists.sort(key=lambda pairs: pairs[-1].end)
    long_lists = [pairs for pairs in lists if len(pairs) >= FEWEST_IN_A_LIST] or lists[-1:]
    likely = [pairs for pairs in long_lists if not _is_a_log(text, pairs)] or long_lists

    # "Step 2: row 1, col 3" can be read as two lists in one place, and only one is a walk.
    in_the_same_place = [pairs for pairs in likely if pairs[-1].end > likely[-1][0].start]
    answer = max(reversed(in_the_same_place), key=_likeness_to_a_walk)
    later = [pairs for pairs in lists if pairs[0].start >= answer[-1].end]
    return [[pair.at for pair in pairs] for pairs in (answer, *later)]


def _pairs_by_form(text: str, count_from: int) -> list[list[Pair]]:
    """Finds a text's pairs of numbers, grouped by what stands between the two, such as ",".

    `count_from` is taken off each number, so that the pairs count from 0.
    """
    by_form: dict[str, list[Pair]] = defaultdict(list)
    for row, col in pairwise(list(NUMBER.finditer(text))[-MOST_NUMBERS:]):
        between = text[row.end() : col.start()]
        if not INSIDE_A_PAIR.fullmatch(between):
            continue
        pairs = by_form[between.replace(" ", "")]
        if not pairs or pairs[-1].end <= row.start():
            at = int(row[0]) - count_from, int(col[0]) - count_from
            pairs.append(Pair(at, row.start(), col.end()))
    return list(by_form.values())


def _split_into_lists(maze: Maze, text: str, pairs: list[Pair]) -> list[list[Pair]]:
    """Splits a text's pairs of numbers into separate lists, each of which may be a path.

    A new list begins at a heading, at a change in the text between pairs, after the maze's size, or
    where a walk sets off afresh from the start or a finish. A jump alone begins none, as it may be
    a mistake. A pair that repeats the one before it is dropped, unless it begins a list.
    """
    gaps = [text[before.end : after.start] for before, after in pairwise(pairs)]
    shapes = [re.sub(r"[\d \t-]", "", gap) for gap in gaps]
    word_counts = Counter(word for gap in gaps for word in set(WORD.findall(gap)))
    ends = {maze.start, *maze.finishes}

    lists = [[pairs[0]]]
    for at, (before, pair) in enumerate(pairwise(pairs)):
        neighbours = shapes[max(at - 1, 0) : at] + shapes[at + 1 : at + 2]
        is_odd_gap = shapes[at] not in neighbours and bool(neighbours or WORD.search(gaps[at]))
        if adjacent(before.at, pair.at):
            has_new_words = any(word_counts[word] == 1 for word in WORD.findall(gaps[at]))
            is_a_heading = has_new_words and bool(re.search("[\n:]", gaps[at]))
            begins_a_list = is_a_heading or (is_odd_gap and pair.at == maze.start)
        else:
            sets_off = any(adjacent(pair.at, after.at) for after in pairs[at + 2 : at + 3])
            follows_the_size = at == 0 and _is_the_size(maze, before.at)
            begins_a_list = is_odd_gap or follows_the_size or (pair.at in ends and sets_off)
        if begins_a_list:
            lists.append([pair])
        elif pair.at != before.at:
            lists[-1].append(pair)
    return lists


def _is_the_size(maze: Maze, pair: Position) -> bool:
    """Says whether a pair is the maze's size or its last indexes, in either order.

    A pair that is a finish does not count.
    """
    rows, cols = sorted((maze.rows, maze.cols))
    return sorted(pair) in ([rows, cols], [rows - 1, cols - 1]) and pair not in maze.finishes


def _is_a_log(text: str, pairs: list[Pair]) -> bool:
    """Says whether a list of cells in a text is a debugging log, by a heading such as "Visited"."""
    before = text[max(0, pairs[0].start - 200) : pairs[0].start]
    heading = before.rstrip(" \t\n([{").rpartition("\n")[2]
    if ABOUT_THE_ANSWER.search(heading) and "debug" not in heading.lower():
        return False
    # After "Visited 20 cells.", a list on a new line is about something else.
    is_a_label = heading.endswith(":") or "\n" not in before[len(before.rstrip(" \t\n([{")) :]
    return is_a_label and bool(ABOUT_A_LOG.search(heading))


def _likeness_to_a_walk(pairs: list[Pair]) -> tuple[int, int]:
    """Returns a sort key for a list of cells: its length, then its steps to an adjacent cell."""
    steps = sum(adjacent(before.at, after.at) for before, after in pairwise(pairs))
    return len(pairs), steps
