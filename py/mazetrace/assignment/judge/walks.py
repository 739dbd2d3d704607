"""Finds the walks in a program's output: runs of neighbouring cells, or of moves."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from mazetrace.assignment.table import Assignment
from mazetrace.assignment.writing import STEPS
from mazetrace.mazes.maze import Position, adjacent

Walk = list[Position]
NUMBER = re.compile(r"(?:(?<![\w)\]-])-)?\d{1,9}")
INSIDE_A_PAIR = re.compile(r"[^\n)>]{1,14}")
MOST_TOKENS = 100_000
# What may stand between two moves of one run, from the least to the most.
GAPS: list[Callable[[str], bool]] = [
    lambda gap: not re.search(r"[^\W_]", gap),
    lambda gap: False,
    lambda gap: "\n" not in gap,
    lambda gap: gap.count("\n") == 1,
    lambda gap: True,
]


def runs_of_cells(text: str, count_from: int) -> list[Walk]:
    """The pairs of one run are all written alike, so a size or a step's number is no part of it."""
    alike: dict[str, Walk] = defaultdict(list)
    used: dict[str, int] = {}
    for row, col in pairwise(list(NUMBER.finditer(text))[-MOST_TOKENS:]):
        between = text[row.end() : col.start()]
        form = between.replace(" ", "")
        if INSIDE_A_PAIR.fullmatch(between) and used.get(form) != row.start():
            used[form] = col.start()
            alike[form].append((int(row[0]) - count_from, int(col[0]) - count_from))
    runs: list[Walk] = []
    for cells in alike.values():
        runs.append(cells[:1])
        for before, cell in pairwise(cells):
            if adjacent(before, cell):
                runs[-1].append(cell)
            elif before != cell:
                runs.append([cell])
    return runs


def runs_of_moves(text: str, assignment: Assignment, start: Position) -> Iterator[list[Walk]]:
    """For each way to group the moves, the plainest first, the walks that they make."""
    words = assignment.moves
    steps = {word.strip().lower(): step for word, step in zip(words, STEPS, strict=True)}
    one = "|".join(re.escape(word.strip()) for word in sorted(words, key=len, reverse=True))
    # Packed moves may have the start's symbol before them, and the finish's after.
    first, last = (f"(?:{re.escape(end)})??" for end in assignment.symbols[2:])
    several = rf"(?<![^\W_]){first}((?:{one})+){last}(?![^\W_])"
    for flags in re.NOFLAG, re.I:
        packed = list(re.finditer(several, text, flags))[-MOST_TOKENS:]
        moves = [[steps[word.lower()] for word in re.findall(one, it[1], flags)] for it in packed]
        gaps = [text[before.end() : after.start()] for before, after in pairwise(packed)]
        for joins in GAPS if packed else ():
            runs = [[*moves[0]]]
            for gap, more in zip(gaps, moves[1:], strict=True):
                if not joins(gap):
                    runs.append([])
                runs[-1] += more
            yield [list(accumulate(run, _moved, initial=start)) for run in runs]


def _moved(at: Position, step: Position) -> Position:
    return at[0] + step[0], at[1] + step[1]
