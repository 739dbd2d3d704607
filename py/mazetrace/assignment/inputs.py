"""This module gives a program its maze: as it was pasted, or as its assignment writes it."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import Limits, Program
from mazetrace.runners.languages import bare_name, language_of

from . import MAZE_FILE
from .table import Assignment
from .writing import filled, text_of

LARGEST, MOST_TEXT = 100, 2_000_000
WORK_IN_A_SECOND = {"python": 5e6, "c": 1e8, "cpp": 1e8, "java": 1e8}  # on an ordinary laptop
USUAL_SYMBOLS = {"wall": "#", "floor": " ", "start": "S", "finish": "F"}
ASKS_FOR_THE_MAZE = re.compile(
    r"file ?name|name of .*(file|maze)|(maze|which|what|input) file", re.I
)
ASKS_FOR_A_NAME = re.compile(r"\b(your|student'?s?|full) name|^\W*(enter )?name\W*$", re.I)
STAND_IN_NAME = "Anonymous"
TAKES_A_GOAL = r"(?i)\b(goal|end|finish|target|dest|exit)\w*(?!\w| ?=)"


class Inputs(NamedTuple):
    """This is one way of giving a program its maze."""

    arguments: tuple[str, ...] = ()
    typed: str = ""
    maze_file: str = MAZE_FILE
    has_size_line: bool = False  # the rows and columns come before the maze

    def text_for(self, maze: Maze, assignment: Assignment) -> str:
        """Returns the maze's text in the assignment's format.

        If `has_size_line` is set, a line with the numbers of rows and columns comes first.
        """
        size_line = f"{maze.rows} {maze.cols}\n" if self.has_size_line else ""
        return size_line + text_of(maze, assignment)


# The handout's way first. The others keep a program that departs from it from a firm 0.
USUAL_INPUTS = [
    Inputs(arguments, typed, has_size_line=has_size_line)
    for has_size_line in (False, True)
    for arguments, typed in (((), ""), ((MAZE_FILE,), f"{MAZE_FILE}\n"))
]


def program_for(
    files: dict[str, str],
    assignment: Assignment,
    maze: Maze | None,
    text: str,
    inputs: Inputs,
    seconds: float,
) -> Program:
    """Returns a Program that is ready to run: a student's files, with a maze and the limits.

    Parameters:
        files: the program's texts by name, with the main one first.
        maze: what `text` was read as, or None if it could not be read.
        text: the maze as the program gets it. If the assignment insists on its own format
            (`is_strict`), the text is written anew from `maze`.
        inputs: any arguments and typed input, beyond the assignment's own.
        seconds: the time limit, which sets the limit on work too.

    It raises MazeError if the maze or the program is past a limit, or if two files share a name.
    """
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
        typed=_with_line_end(inputs.typed),
        limits=Limits(seconds, depth, work=work),
    )
    if not maze:
        return program
    file = bare_name(assignment.file)
    program = replace(
        program,
        maze_file=file if inputs.maze_file == MAZE_FILE else inputs.maze_file,
        arguments=[filled(it, maze, assignment) for it in assignment.arguments] + program.arguments,
        typed=_with_line_end(filled(assignment.typed, maze, assignment)) + program.typed,
    )
    if not assignment.is_strict:
        return replace(program, offers=_offers(maze, "\n".join(files.values())))
    any_other_name = f"^(?!{re.escape(file.lower())}$)" if file else ""
    return replace(program, maze=text_of(maze, assignment), never_maze=any_other_name)


def _with_line_end(typed: str) -> str:
    """Returns typed input so that it ends with a line end. Empty input stays empty."""
    return typed.removesuffix("\n") + "\n" if typed else ""


def ways_to_give(assignment: Assignment) -> list[Inputs]:
    """Lists the ways to try of giving a program its test maze, the likeliest first.

    They vary in whether the file's name is passed and typed, and whether a size line comes first.
    An assignment that insists on its own format (`is_strict`) has one way, which adds nothing.
    """
    return [Inputs()] if assignment.is_strict else USUAL_INPUTS


def reply_to(prompt: str, assignment: Assignment) -> str:
    """Returns the line to type at a prompt for the maze's file or the student's name, or "".

    The student's name is always "Anonymous". A prompt for an output file gets "", as does any other
    question.
    """
    if ASKS_FOR_THE_MAZE.search(prompt) and not re.search("(?i)output|save|solved", prompt):
        return f"{assignment.file}\n"
    return f"{STAND_IN_NAME}\n" if ASKS_FOR_A_NAME.search(prompt) else ""


def _offers(maze: Maze, source: str) -> list[tuple[str, list[Any]]]:
    """Lists sets of arguments with which to call a solver that the student's file never calls.

    Each item is a regular expression that the solver's parameters must match, and the arguments:
    the grid, perhaps with the start and the finish. `source` is the program's code. If no string in
    it begins with # or F, the grid may keep the symbols that the maze was pasted in.
    """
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
    """Returns the symbol that the maze's text used for each role, such as "wall".

    A start drawn as + among walls of # is left out.
    """
    symbols = {role: symbol for symbol, role in reversed(maze.reading.roles)}
    if symbols.get("start") == "+" and symbols.get("wall") == "#":
        del symbols["start"]  # the lecture's mark, which no program looks for
    return symbols
