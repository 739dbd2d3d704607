"""Notes on the form of a submission, which never make it wrong."""

import re

from mazetrace.assignment import ANSWER_FILE
from mazetrace.mazes.maze import Maze

from .locate import Copy, own_symbols

LABELLED_NAME = re.compile(r"\b(?:(?:name|author|student|programmer)\s*[:=-]|by\b:?)\s*(.+)", re.I)
NAME_LIKE = re.compile(r"[^\W\d_]+(?:(?:[-'’]|[.,]? )[^\W\d_]+)*")
# These are whole words, or several run together. Pathak, Short and Solveig are names.
BANNER_WORDS = re.compile(
    r"(?<![^\W_])(?:(?:mazes?|solv(?:e[drs]?|ers|ing|able)|solutions?|path(?:s|way|find(?:er|ing))?"
    r"|lengths?|projects?|assign(?:ed|ments?)?|program(?:s|me|mer|ming)?|outputs?|inputs?"
    r"|origin(?:al)?|result(?:s|ing)?|success(?:ful(?:ly)?)?|recurs(?:e|ion|ive(?:ly)?)"
    r"|algorithms?|extra|credits?|welcome|header|computer|course|found|shorte(?:r|st)"
    r"|start(?:s|ed|ing)?|finish(?:ed|ing)?)+"
    r"|the|this|is|of|ec|cs|cis|lab|mini|date|name|author|student|before|after|done|x+)(?![^\W\d_])",
    re.I,
)
STATED_LENGTH = re.compile(r"length\b[^\d\n]{0,40}?(\d{1,9})\b(?!\s*%)", re.I)
LONGEST_PROSE = 200


def name_in(lines: list[str]) -> str:
    """The student's name, from the lines around the maze."""
    lines = [line for line in lines[:40] if len(line) < LONGEST_PROSE]
    labelled = [match[1] for line in lines if (match := LABELLED_NAME.search(line))]
    for text in labelled:
        if (name := text.strip(" \t*#=|/")) and not BANNER_WORDS.match(name):
            return name
    phrases = (phrase for line in lines for phrase in NAME_LIKE.findall(line))
    names = (p for p in phrases if not BANNER_WORDS.search(p) and not re.fullmatch("[XSF ]+|.", p))
    return next((name for name in names if len(name.split()) <= 5), "")


def symbol_notes(maze: Maze, copy: Copy, path_symbols: str, others: list[str]) -> list[str]:
    notes = []
    ends = ("start", "S", {maze.start_cell}), ("finish", "FE", maze.finish_cells)
    for role, letters, cells in ends:
        shown = {copy.symbols[cell] for cell in cells}
        if shown - {*letters, *own_symbols(maze, role)}:
            notes.append(f"{letters[0]} was overwritten.")
    if path_symbols not in ("X", ""):
        notes.append(f"The path symbol is {' '.join(path_symbols)}, not X.")
    if others:
        notes.append(f"Cells marked {' '.join(others)} were read as off the path.")
    return notes


def claim_notes(prose: str, length: int, shortest: bool) -> list[str]:
    notes = []
    stated = [int(number) for number in STATED_LENGTH.findall(prose)]
    if stated and length not in stated:
        why = {1: ": it counted moves", 2: ": it counted both ends"}.get(stated[0] - length, "")
        notes.append(f"The stated length is {stated[0]}, but the path's is {length}{why}.")
    if not shortest and re.search("produces the shortest path", prose, re.I):
        notes.append("It claims the shortest path, but a shorter one exists.")
    return notes


def file_name_notes(name: str) -> list[str]:
    # Platforms put the student before the name, and number repeats after it.
    if not name or re.search(r"(^|[\W_])solvedMaze(-\d+| ?\(\d+\))?\.txt$", name):
        return []
    return [f"The file name is {name}, not {ANSWER_FILE}."]
