"""Reads the places that a program printed: a coordinate for each call, or a picture each step."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from mazetrace.assignment.judge.cutting import USUAL_LAYOUTS, wall_pattern
from mazetrace.mazes.maze import Maze, Position, adjacent, is_open

NUMBER = re.compile(r"-?\d{1,9}")
PAIR = re.compile(r"[(\[]\s*(-?\d{1,9})[\s,]+(-?\d{1,9})\s*[)\]]")
NOT_A_CALL = re.compile(r"back|return|leav|dead|length|size|rows|path|found")
MAX_ENTRIES = 50_000


class LogEntry(NamedTuple):
    """This is one place that a log names, or some marks that a picture shows."""

    line: int
    at: Position | None
    writes: tuple[tuple[int, int, str], ...] = ()


def _numbers_by_line(lines: list[str]) -> list[tuple[int, list[str]]]:
    """Finds the groups of 2 to 4 numbers in a log that may each give a call's position.

    Each item is the line's number, from 1, and the group's numbers as text. It passes over rows of
    a picture, and lines with a word such as "back" that most lines lack.
    """
    found: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines, 1):
        is_picture = line.count("#") > 1
        if len(found) < 2 * MAX_ENTRIES and not is_picture:
            pairs = PAIR.findall(line)
            rows = pairs[-1:] if len(pairs) == 2 else pairs or [NUMBER.findall(line)]
            found += [(number, list(row)) for row in rows if 2 <= len(row) <= 4]
    words = [NOT_A_CALL.findall(lines[line - 1].lower()) for line, _ in found]
    # A word on nearly every line is the function's name, as in findPath(1, 2).
    counts = Counter(word for each in words for word in set(each))
    usual = {word for word, count in counts.items() if count > 0.7 * len(found)}
    return [each for each, own in zip(found, words, strict=True) if usual.issuperset(own)]


def coordinate_readings(lines: list[str]) -> Iterator[tuple[str, list[LogEntry]]]:
    """Yields each way to read the log's numbers as cells: a description, and the entries.

    The ways differ in which two numbers are the position, which of those is the row, and whether
    they count from 0 or 1.
    """
    found = _numbers_by_line(lines)[:MAX_ENTRIES]
    for count, _ in Counter(len(row) for _, row in found).most_common(1):
        numbers = [(line, [*map(int, row)]) for line, row in found if len(row) == count]
        for first, base, turn in product(range(count - 1), (0, 1), (0, 1)):
            row, col = first + turn, first + 1 - turn
            order = "column then row (x, y)" if turn else "row then column"
            entries = [LogEntry(line, (n[row] - base, n[col] - base)) for line, n in numbers]
            yield f"Read as {order}, counting from {base}.", entries


def pictures_in(maze: Maze, lines: list[str]) -> list[tuple[int, list[str]]]:
    """Lists each picture of the maze in a log, as its first line's number and its rows.

    Line numbers count from 1. A picture is known by the walls, drawn as #, of its first and last
    rows.
    """
    walls = [wall_pattern(row, "#").rstrip() for row in maze.text().splitlines()]
    for layout in USUAL_LAYOUTS[:3]:
        pictures: list[tuple[int, list[str]]] = []
        at = 0
        while at + maze.rows <= len(lines) and len(pictures) < MAX_ENTRIES:
            top = wall_pattern(layout(lines[at]), "#").rstrip() if "#" in lines[at] else ""
            indent = len(top) - len(walls[0])
            if top.strip() == walls[0].strip() and indent >= 0:
                rows = [layout(row)[indent:].ljust(maze.cols) for row in lines[at : at + maze.rows]]
                is_spaced_out = rows[1:2] == [" " * maze.cols]
                if wall_pattern(rows[-1], "#").rstrip() == walls[-1] and not is_spaced_out:
                    pictures.append((at + 1, [row[: maze.cols] for row in rows]))
                    at += maze.rows - 1
            at += 1
        if pictures:
            return pictures
    return []


def _changes(before: list[str], rows: list[str]) -> list[tuple[int, int, str, str]]:
    """Lists (row, col, new symbol, old symbol) for each cell that differs between two pictures."""
    return [
        (row, col, now, was)
        for row, (new, old) in enumerate(zip(rows, before, strict=True))
        if new != old
        for col, (now, was) in enumerate(zip(new, old, strict=True))
        if now != was
    ]


def picture_entries(maze: Maze, pictures: list[tuple[int, list[str]]]) -> list[LogEntry]:
    """Turns a series of printed pictures of the maze into log entries for the cells visited.

    Each picture is its line's number and its rows. There is an entry for the start, one for each
    newly marked cell, and one with no cell for each picture's changes. Dead ends that were entered
    but never drawn may be guessed.
    """
    pairs = pairwise([(0, maze.text().splitlines()), *pictures])
    changes = [(line, _changes(before, rows)) for (_, before), (line, rows) in pairs]
    # The lecture's program prints before it marks, so a dead end's own mark is never seen.
    late = not changes[0][1] or not changes[1][1]
    shown = {(row, col) for _, cells in changes for row, col, _, _ in cells} | set(maze.finishes)
    entries, trail = [LogEntry(pictures[0][0], maze.start)], [maze.start]
    for index, (line, cells) in enumerate(changes):
        new = [(row, col) for row, col, _, was in cells if was in " #F"]
        if late and not new and index > 1 and trail and (index < len(changes) - 1 or cells):
            entries += _unseen_dead_end(maze, trail, shown, entries, changes[index - 1][0])
        gone = {(row, col) for row, col, now, _ in cells if now == " "}
        trail = [at for at in trail if at not in gone]
        entries += [LogEntry(line, at) for at in _in_walking_order(new, trail)]
        entries.append(LogEntry(line, None, tuple(cell[:3] for cell in cells)))
    return entries


def _in_walking_order(new: list[Position], trail: list[Position]) -> Iterator[Position]:
    """Yields new cells in an order that continues the trail, and adds each to the trail.

    Each is one beside the trail's last cell, if there is one, or else the first left. It empties
    `new`.
    """
    while new:
        at = next((each for each in new if trail and adjacent(each, trail[-1])), new[0])
        new.remove(at)
        trail.append(at)
        yield at


def _unseen_dead_end(
    maze: Maze, trail: list[Position], shown: set[Position], entries: list[LogEntry], line: int
) -> list[LogEntry]:
    """Returns a list of one entry, for a dead end that was entered but never drawn, or else [].

    It guesses a dead end beside the trail's last cell that is neither in `shown` nor just entered.
    `trail` is the path so far, `shown` has the cells that any picture marks, and `entries` is the
    log so far. The new entry is given the log's line `line`.
    """

    def beside(row: int, col: int) -> list[Position]:
        """Lists the open cells next to this one that are not on the trail."""
        sides = [(row, col + 1), (row, col - 1), (row - 1, col), (row + 1, col)]
        return [at for at in sides if is_open(maze, at) and at not in trail]

    recent = {entry.at for entry in entries[-6:]}
    ends = [at for at in beside(*trail[-1]) if at not in shown | recent and not beside(*at)]
    return [LogEntry(line, at) for at in ends[:1]]
