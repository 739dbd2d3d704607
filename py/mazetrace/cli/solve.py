"""Solve a maze and print the assignment's report."""

import argparse
import json
import os
import re
import sys
from pathlib import Path

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.solvers import search
from mazetrace.mazes.solvers.moves import DEFAULT_ORDER, HEURISTICS
from mazetrace.mazes.solvers.solution import Solution
from mazetrace.mazes.solvers.table import ALGORITHMS, DEFAULT_ALGORITHM
from mazetrace.views.frames import frames
from mazetrace.views.overlays import OVERLAYS, overlay
from mazetrace.views.report import footer, header, report, solved_grid
from mazetrace.views.svg import solved

from .files import read_text, warn
from .outputs import Outputs, add_force_flag
from .reading_flags import add_reading_flags, read_as_told

USUAL_NAMES = "Maze.txt", "maze.txt", "mazeinfo"
SOLVED, NO_SOLUTION, GAVE_UP = 0, 1, 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the arguments of `mazetrace solve` to its parser."""
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="- for standard input (default: Maze.txt)")
    add("--algorithm", metavar="A", default=DEFAULT_ALGORITHM, help=", ".join(ALGORITHMS))
    add("--order", metavar="O", default=DEFAULT_ORDER, help="letters of RLUD or NSEW")
    add("--diagonal", action="store_true", help="allow diagonal moves, at cost √2")
    add("--heuristic", choices=HEURISTICS, help="for astar, greedy and ida-star")
    add("--weight", metavar="W", type=float, default=1, help="f = g + W × h (default: 1)")
    add("--overlay", choices=OVERLAYS, default="", help="a value for each cell, in JSON and SVG")
    add("--name", metavar="N", default="", help="your name, for the header")
    add("--save", action="store_true", help="also write the report to solvedMaze.txt")
    add("--output", metavar="PATH", type=Path, help="also write it here; .svg gives a picture")
    add_force_flag(parser)
    add("--frames", action="store_true", help="first print a picture for each step")
    add("--json", action="store_true", help="print JSON instead of the report")
    add_reading_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    """Runs `mazetrace solve`, which solves a maze and prints the report or JSON.

    It also writes any files that the flags ask for. It returns 0 if the maze has a route, 1 if it
    has none, or 3 if the search gave up.
    """
    source = arguments.file or _usual_file()
    outputs = Outputs(arguments)
    outputs.protect([source])
    maze = read_as_told(read_text(source), arguments)
    guidance = {"heuristic": arguments.heuristic, "weight": arguments.weight}
    solution = search(maze, arguments.algorithm, arguments.order, arguments.diagonal, **guidance)
    outputs.write(_files_to_write(solution, arguments))
    if arguments.json:
        facts = _facts(solution)
        if arguments.frames:
            facts["frames"] = list(frames(maze, solution.trace))
        if arguments.overlay:
            facts["overlay"] = list(overlay(solution, arguments.overlay).items())
        print(json.dumps(facts))
    else:
        warn(maze.reading.summary)
        for frame in frames(maze, solution.trace) if arguments.frames else ():
            print(frame)
        grid = _coloured(solved_grid(solution))
        print(header(arguments.name), grid, footer(solution), sep="\n", end="")
    return SOLVED if solution.solved else GAVE_UP if solution.gave_up else NO_SOLUTION


def _usual_file() -> str:
    """Returns the first of USUAL_NAMES that is a file in this folder, or raises MazeError."""
    for name in USUAL_NAMES:
        if Path(name).is_file():
            return name
    raise MazeError(f"This folder has no {', '.join(USUAL_NAMES)}. Name a file, or - for a pipe.")


def _files_to_write(solution: Solution, arguments: argparse.Namespace) -> dict[Path, bytes]:
    """Returns the bytes, by file path, of the report or SVG that --save and --output ask for."""
    texts = {}
    if arguments.save:
        texts[Path("solvedMaze.txt")] = report(solution, arguments.name)
    if arguments.output and arguments.output.suffix.lower() == ".svg":
        texts[arguments.output] = solved(solution, arguments.overlay)
    elif arguments.output:
        texts[arguments.output] = report(solution, arguments.name)
    return {path: text.encode(errors="replace") for path, text in texts.items()}


def _coloured(grid: str) -> str:
    """Returns the grid with S, X and F in green, if output is a terminal and NO_COLOR is unset."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return grid
    return re.sub("[SXF]+", "\x1b[1;32m\\g<0>\x1b[0m", grid)


def _facts(solution: Solution) -> dict[str, object]:
    """Returns the fields that `solve --json` prints, such as the route, its length and its cost."""
    names = ["solved", "algorithm", "order", "length", "moves", "cost", "optimal"]
    names += ["calls", "max_depth"] * solution.method.recursive
    names += ["cell_moves"] * solution.maze.thin
    facts = {name: getattr(solution, name) for name in [*names, "notices", "path"]}
    if solution.method.guided:
        facts |= {"heuristic": solution.directions.heuristic, "weight": solution.weight}
    return {**facts, "gave_up": bool(solution.gave_up), "reading": solution.maze.reading.summary}
