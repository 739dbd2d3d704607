"""The starter program, and a broken solver for each diagnosis with a maze that shows it."""

from typing import NamedTuple

STARTER = """\
# Fill this in, or paste your program.
# maze is a list of lists of characters.
def solve(maze, row, col):
    # 1. If this is F, return True.

    # 2. If it is a wall, or was tried,
    #    return False.

    # 3. Mark it as tried.

    # 4. Call solve for each neighbour.
    #    If one returns True, mark this
    #    cell X and return True.

    return False
"""

PLAIN = """\
MOVES = [(0, 1), (0, -1), (-1, 0), (1, 0)]

def solve(maze, row, col):
    if maze[row][col] == "F":
        return True
    maze[row][col] = "."
    for down, right in MOVES:
        r, c = row + down, col + right
        if maze[r][c] in " F":
            if solve(maze, r, c):
                maze[row][col] = "X"
                return True
    return False
"""

SKELETON = """\
MOVES = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}
BACK = {"N": "S", "S": "N", "E": "W", "W": "E"}

def solve(maze, row, col, previous=""):
    if maze[row][col] == "F":
        return 1
    for way, (down, right) in MOVES.items():
        r, c = row + down, col + right
        if way != previous and maze[r][c] != "#":
            if solve(maze, r, c, BACK[way]):
                maze[row][col] = "X"
                return 1
    return 0
"""

NO_RESULT = """\
MOVES = [(0, 1), (0, -1), (-1, 0), (1, 0)]

def solve(maze, row, col):
    if maze[row][col] == "F":
        print("Success")
        return
    maze[row][col] = "X"
    for down, right in MOVES:
        r, c = row + down, col + right
        if maze[r][c] in " F":
            solve(maze, r, c)
    maze[row][col] = " "
"""

ON_SUCCESS = """\
            if solve(maze, r, c):
                maze[row][col] = "X"
                return True
"""
FORKS = "#########/#S      #/# ##### #/#   #   #/# # #####/# #    F#/#########"
DEAD_ROOM = "########/#S     #/# #    #/# #    #/# #    #/#F######/########"


class Mistake(NamedTuple):
    title: str
    kind: str
    code: str
    maze: str  # with / between rows


def changed(code: str, *changes: tuple[str, str]) -> str:
    for right, wrong in changes:
        code = code.replace(right, wrong)
    return code


def _broken(*changes: tuple[str, str]) -> str:
    return changed(PLAIN, *changes)


MISTAKES = [
    Mistake(
        "No visited mark",
        "cycle",
        _broken(('    maze[row][col] = "."\n', "")),
        FORKS,
    ),
    Mistake(
        "Only avoids the previous direction",
        "cycle",
        SKELETON,
        "#########/#S      #/### ### #/#F# #   #/# # # ###/#     ###/#########",
    ),
    Mistake(
        "A recursive result is dropped",
        "dropped",
        _broken((ON_SUCCESS, "            solve(maze, r, c)\n")),
        FORKS,
    ),
    Mistake(
        "Other directions are never tried",
        "untried",
        _broken((ON_SUCCESS, "            return solve(maze, r, c)\n")),
        FORKS,
    ),
    Mistake(
        "Carries on after the finish",
        "carried-on",
        NO_RESULT,
        "#########/#S     F#/# #######/#       #/#########",
    ),
    Mistake("Never steps onto the finish", "missed-finish", _broken(('in " F"', '== " "')), FORKS),
    Mistake("Dead ends are left marked", "left-marked", _broken(('= "."', '= "X"')), FORKS),
    Mistake(
        "Walks through a wall",
        "through-wall",
        _broken(('in " F"', '!= "."')),
        "#######/#S  # #/# # # #/# #  F#/#######",
    ),
    Mistake(
        "A negative index leaves the grid",
        "off-grid",
        PLAIN,
        "#######/  S##  /## ###F/##     /#######",
    ),
    Mistake(
        "Row and column are swapped",
        "swapped",
        _broken(("maze[r][c]", "maze[c][r]"), ("maze[row][col]", "maze[col][row]")),
        "#######/#  S  #/##### #/#   # #/### # #/### #F#/#######",
    ),
    Mistake(
        "Dead ends are explored again and again",
        "repeats",
        _broken(("    return False", '    maze[row][col] = " "\n    return False')),
        DEAD_ROOM,
    ),
]
