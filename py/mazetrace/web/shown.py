"""Mazes and traces in the form that the player takes, and questions about the one on screen."""

import json
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read
from mazetrace.mazes.solvers import search
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.solvers.table import algorithm_named
from mazetrace.mazes.trace import Trace
from mazetrace.views.overlays import overlay_values

from . import current

SMALL_TEXT = 50_000

Data = dict[str, Any]


class Shown(NamedTuple):
    maze: Maze
    trace: Trace
    tell: Callable[[int], str]
    path: Sequence[int]
    marker: Callable[[int], str] = lambda step: ""


# One run for each slot, so that memory does not grow with use.
slots: dict[str, Shown] = {}


def maze_from(text: str, choices: Data) -> Maze:
    """A stroke of the brush reads one text several times, so the last two small ones are kept."""
    if current.assignment.is_declared and not choices:
        from mazetrace.assignment.parsing import read_as  # not at start, which it would slow

        if maze := read_as(current.assignment, text):
            return maze
    return _read(text, json.dumps(choices)) if len(text) < SMALL_TEXT else read(text, **choices)


@lru_cache(maxsize=2)
def _read(text: str, choices: str) -> Maze:
    return read(text, **json.loads(choices))


def searched(maze: Maze, how: Data, trace: Trace | None = None) -> Solution:
    """The page keeps a heuristic and a weight while an algorithm that has none is chosen."""
    method = algorithm_named(how["algorithm"])
    heuristic = how.get("heuristic") or None if method.guided else None
    weight = how.get("weight", 1) if method.weighted else 1
    return search(maze, method.name, how["order"], how["diagonal"], trace, heuristic, weight)


def board(maze: Maze) -> Data:
    facts = {name: getattr(maze, name) for name in ("rows", "cols", "grid", "thin")}
    ends = {"start": maze.start_cell, "finishes": array("I", sorted(maze.finish_cells))}
    return {**facts, **ends, "reading": maze.reading._asdict()}


def run(maze: Maze, trace: Trace, path: Sequence[int] = ()) -> Data:
    return {"board": board(maze), "events": trace.events, "path": array("I", path)}


def overlaid(trace: Trace, name: str) -> Data:
    return {"overlay": {"name": name, "values": overlay_values(trace, name)}} if name else {}


def show(slot: str, shown: Shown) -> Data:
    slots[slot] = shown
    ending = sentence(slot, len(shown.trace))
    return {**run(shown.maze, shown.trace, shown.path), "slot": slot, "ending": ending}


def in_slot(slot: str) -> Shown:
    if slot not in slots:
        raise MazeError("Solve or run this again first.")
    return slots[slot]


def sentence(slot: str, step: int) -> tuple[str, str]:
    """And the marker of the line to light. The page drops a reply that has come too late."""
    shown = slots.get(slot)
    if not shown or step > len(shown.trace):
        return "", ""
    return shown.tell(step), shown.marker(step)
