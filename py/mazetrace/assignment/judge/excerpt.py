"""Chooses what to read of runaway output, so that one file cannot hold up a class."""

from typing import NamedTuple

from mazetrace.mazes.maze import Maze

from .locate import wall_symbols


class Excerpt(NamedTuple):
    lines: list[str]
    has_every_grid: bool


def excerpt(maze: Maze, lines: list[str], extra_width: int = 0) -> Excerpt:
    """The beginning, the end, and the last of the lines between them that may hold the maze."""
    kept, width = 4 * maze.rows + 300, 8 * max(maze.rows, maze.cols) + 200 + extra_width
    lines = [line[:width] for line in lines]
    if len(lines) > 3 * kept:
        lines = _with_one_echo(maze, lines)
    if len(lines) <= 3 * kept:
        return Excerpt(lines, True)
    middle = _near_walls(maze, lines, range(kept, len(lines) - kept))
    chosen = [*lines[:kept], *(lines[number] for number in middle[-kept:]), *lines[-kept:]]
    return Excerpt(chosen, len(middle) <= kept)


def _with_one_echo(maze: Maze, lines: list[str]) -> list[str]:
    """Copies of the blank maze after the first say nothing new."""
    before, echo, after = "\n".join([*lines, ""]).partition(maze.text())
    return (before + echo + after.replace(maze.text(), "")).splitlines()


def _near_walls(maze: Maze, lines: list[str], span: range) -> list[int]:
    """The numbers in `span` within a maze's height of a line as full of walls as any row is."""
    fullest = max(row.count("#") for row in maze.text().splitlines())
    full = {
        number
        for wall in wall_symbols(maze, lines)
        for number, line in enumerate(lines)
        if line.count(wall) >= fullest
    }
    reach = 2 * maze.rows  # rows may be double spaced
    near: list[int] = []
    for number in sorted(full):
        first = max(number - reach, near[-1] + 1 if near else span.start)
        near += range(first, min(number + reach + 1, span.stop))
    return near
