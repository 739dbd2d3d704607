"""This module puts mazes and traces in the player's form, and keeps the run that is on screen."""

import json
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from mazetrace.assignment.table import Assignment
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read
from mazetrace.mazes.solvers import search
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.solvers.table import algorithm_named
from mazetrace.mazes.trace import Trace
from mazetrace.views.overlays import overlay_values

SMALL_TEXT = 50_000

Data = dict[str, Any]


class Shown(NamedTuple):
    """This is a run that is on screen, kept so that the page can ask about its steps."""

    maze: Maze
    trace: Trace
    tell: Callable[[int], str]  # gives a step's sentence
    path: Sequence[int]
    # Gives the marker of a step's line in the listing.
    marker: Callable[[int], str] = lambda step: ""


# One run for each slot, so that memory does not grow with use.
slots: dict[str, Shown] = {}


def maze_from(assignment: Assignment, text: str, choices: Data) -> Maze:
    """Reads a maze from its text, with `choices` as the keyword arguments of `read`.

    With none, an assignment that fixes its own format has that tried first. It raises MazeError if
    the text is no maze.
    """
    if assignment.is_strict and not choices:
        from mazetrace.assignment.parsing import read_as  # not at start, which it would slow

        maze = read_as(assignment, text)
        if maze:
            return maze
    return (
        _read_cached(text, json.dumps(choices)) if len(text) < SMALL_TEXT else read(text, **choices)
    )


@lru_cache(maxsize=2)
def _read_cached(text: str, choices: str) -> Maze:
    """Reads a maze, given the keyword arguments of `read` as JSON. The last two are cached."""
    return read(text, **json.loads(choices))


def searched(maze: Maze, how: Data, trace: Trace | None = None) -> Solution:
    """Runs the search that `how` describes: its algorithm, order, diagonal, heuristic and weight.

    A heuristic or a weight that the algorithm has no use for is ignored.
    """
    method = algorithm_named(how["algorithm"])
    heuristic = how.get("heuristic") or None if method.guided else None
    weight = how.get("weight", 1) if method.weighted else 1
    return search(maze, method.name, how["order"], how["diagonal"], trace, heuristic, weight)


def board(maze: Maze) -> Data:
    """Returns a dict of a maze's size, grid, start, finishes and how it was read, for drawing."""
    facts = {name: getattr(maze, name) for name in ("rows", "cols", "grid", "thin")}
    ends = {"start": maze.start_cell, "finishes": array("I", sorted(maze.finish_cells))}
    return {**facts, **ends, "reading": maze.reading._asdict()}


def run(maze: Maze, trace: Trace, path: Sequence[int] = ()) -> Data:
    """Returns a dict of a maze, a search's events and its route, for the page to animate."""
    return {"board": board(maze), "events": trace.events, "path": array("I", path)}


def overlaid(trace: Trace, name: str) -> Data:
    """Returns {"overlay": ...} with the number that each event of a search writes on its cell.

    `name` says which number, such as "depth". If it is "", the result is {}.
    """
    return {"overlay": {"name": name, "values": overlay_values(trace, name)}} if name else {}


def show(slot: str, shown: Shown) -> Data:
    """Keeps a search under the name `slot`, such as "solve", and returns it for the page to play.

    The dict has its maze, events, route and last sentence. It replaces any search of that name, by
    which the page asks about its steps later.
    """
    slots[slot] = shown
    ending = sentence(slot, len(shown.trace))
    return {**run(shown.maze, shown.trace, shown.path), "slot": slot, "ending": ending}


def in_slot(slot: str) -> Shown:
    """Returns the search kept for the page under a name such as "solve", or raises MazeError."""
    if slot not in slots:
        raise MazeError("Solve or run this again first.")
    return slots[slot]


def sentence(slot: str, step: int) -> tuple[str, str]:
    """Returns the sentence that narrates a step, and the tag of the line of code to highlight.

    `slot` names the run, such as "solve". Both are "" if there is no such run, or no such step.
    """
    shown = slots.get(slot)
    if not shown or step > len(shown.trace):
        return "", ""
    return shown.tell(step), shown.marker(step)
