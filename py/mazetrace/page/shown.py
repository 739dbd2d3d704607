"""Mazes and traces in the form that the player takes, and questions about the one on screen."""

import json
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import MazeError
from ..maze import Maze
from ..reading import read
from ..trace import Trace

SMALL_TEXT = 50_000

Data = dict[str, Any]


class Shown(NamedTuple):
    maze: Maze
    trace: Trace
    tell: Callable[[int], str]
    path: Sequence[int]


# One run for each slot, so that memory does not grow with use.
slots: dict[str, Shown] = {}


def maze_from(text: str, choices: Data) -> Maze:
    """A stroke of the brush reads one text several times, so the last small one is kept."""
    return _read(text, json.dumps(choices)) if len(text) < SMALL_TEXT else read(text, **choices)


@lru_cache(maxsize=1)
def _read(text: str, choices: str) -> Maze:
    return read(text, **json.loads(choices))


def board(maze: Maze) -> Data:
    facts = {name: getattr(maze, name) for name in ("rows", "cols", "grid", "thin")}
    ends = {"start": maze.start_cell, "finishes": array("I", sorted(maze.finish_cells))}
    return {**facts, **ends, "reading": maze.reading._asdict()}


def run(maze: Maze, trace: Trace, path: Sequence[int] = ()) -> Data:
    return {"board": board(maze), "events": trace.events, "path": array("I", path)}


def show(slot: str, shown: Shown) -> Data:
    slots[slot] = shown
    return {**run(shown.maze, shown.trace, shown.path), "slot": slot}


def in_slot(slot: str) -> Shown:
    if slot not in slots:
        raise MazeError("Solve or run this again first.")
    return slots[slot]


def sentence(slot: str, step: int) -> str:
    """The page drops the reply if it has moved on to another run."""
    shown = slots.get(slot)
    return shown.tell(step) if shown and step <= len(shown.trace) else ""
