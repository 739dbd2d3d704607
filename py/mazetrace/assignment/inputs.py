"""Gives a program its maze: as it was pasted, or as its assignment writes it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read
from mazetrace.runners.contract import Limits, Program, language_of
from mazetrace.runners.languages import bare_name

from . import MAZE_FILE
from .table import Assignment, assignment_of
from .writing import filled, text_of

LARGEST, MOST_TEXT = 100, 2_000_000
WORK_IN_A_SECOND = {"python": 5e6, "c": 1e8, "cpp": 1e8, "java": 1e8}  # on an ordinary laptop
USUAL_SYMBOLS = {"wall": "#", "floor": " ", "start": "S", "finish": "F"}
TAKES_A_GOAL = r"(?i)\b(goal|end|finish|target|dest|exit)\w*(?!\w| ?=)"


class Inputs(NamedTuple):
    """How a program is given a maze."""

    arguments: tuple[str, ...] = ()
    typed: str = ""
    maze_file: str = MAZE_FILE
    has_size_line: bool = False

    def written(self, maze: Maze) -> tuple[Maze, str]:
        """The maze as it is read again, so that it knows its symbols, and its text."""
        if assignment_of(maze).is_declared:
            return maze, text_of(maze)
        size_line = f"{maze.rows} {maze.cols}\n" if self.has_size_line else ""
        return read(maze.text(), plain=True), size_line + maze.text()


# The handout's way first. The others keep a program that departs from it from a firm 0.
USUAL_INPUTS = [
    Inputs(arguments, typed, has_size_line=has_size_line)
    for has_size_line in (False, True)
    for arguments, typed in (((), ""), ((MAZE_FILE,), f"{MAZE_FILE}\n"))
]


def program_for(
    files: dict[str, str], maze: Maze | None, text: str, inputs: Inputs, seconds: float
) -> Program:
    """`maze` is what the text was read as, if it could be read."""
    if maze and max(maze.rows, maze.cols) > LARGEST:
        raise MazeError(f"A program can be watched on mazes of up to {LARGEST}×{LARGEST} cells.")
    if len(files) > Limits.files or sum(map(len, files.values())) + len(text) > MOST_TEXT:
        raise MazeError(f"The limit is {Limits.files} files, and {MOST_TEXT:,} characters in all.")
    bare = {bare_name(name): files[name] for name in files}
    if len(bare) < len(files) or not all(name.strip(".") for name in bare):
        raise MazeError("Each of the program's files needs a name of its own.")
    work = int(seconds * WORK_IN_A_SECOND.get(language_of(next(iter(bare), "")), 0))
    depth = 1000 + 4 * max(maze.open_count if maze else 0, 500)
    program = Program(
        bare,
        re.sub("\r+\n?", "\n", text.lstrip("\ufeff")),  # as Windows's text mode gives it
        inputs.maze_file,
        arguments=list(inputs.arguments),
        typed=inputs.typed and inputs.typed.removesuffix("\n") + "\n",
        offers=_offers(maze, "\n".join(files.values())) if maze else [],
        limits=Limits(seconds, depth, work=work),
    )
    return _as_declared(program, maze) if maze and assignment_of(maze).is_declared else program


def _as_declared(program: Program, maze: Maze) -> Program:
    """Only the declared file holds the maze. A user's own arguments and replies come last."""
    assignment = assignment_of(maze)
    file, typed = bare_name(assignment.file), filled(assignment.typed, maze)
    return replace(
        program,
        maze=text_of(maze),
        maze_file=file,
        never_maze=f"^(?!{re.escape(file.lower())}$)" if file else "",
        arguments=[filled(each, maze) for each in assignment.arguments] + program.arguments,
        typed=(typed and typed.removesuffix("\n") + "\n") + program.typed,
        offers=[],
    )


def ways_to_give(assignment: Assignment) -> list[Inputs]:
    return [Inputs()] if assignment.is_declared else USUAL_INPUTS


def _offers(maze: Maze, source: str) -> list[tuple[str, list[Any]]]:
    """A function that looks for no # or F is given the symbols that the maze was pasted in."""
    symbols: dict[str, Any] = dict(USUAL_SYMBOLS)
    own = _symbols_of(maze)
    if own.get("wall", "#") != "#" and "floor" in own and not re.search("[\"'][#F]", source):
        symbols = {role: own.get(role, own["floor"]) for role in symbols}
        if "".join(symbols.values()).isdecimal() and not re.search(r"[\"']\d[\"']", source):
            symbols = {role: int(symbol) for role, symbol in symbols.items()}
    cells = {usual: symbols[role] for role, usual in USUAL_SYMBOLS.items()}
    grid = [[cells.get(each, cells[" "]) for each in row] for row in maze.text().splitlines()]
    start, finish = list(maze.start), list(maze.finishes[0])
    with_goal = [grid, start, finish], [grid, *start, *finish]
    plain = [grid, *start], [grid, start], [grid]
    return [(TAKES_A_GOAL, each) for each in with_goal] + [("", each) for each in plain]


def _symbols_of(maze: Maze) -> dict[str, str]:
    symbols = {role: symbol for symbol, role in reversed(maze.reading.roles)}
    if symbols.get("start") == "+" and symbols.get("wall") == "#":
        del symbols["start"]  # the lecture's mark, which no program looks for
    return symbols
