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
ONLY_CALLS, RETURNS_AT_ONCE = f"{'':12}solve(maze, r, c)\n", f"{'':12}return solve(maze, r, c)\n"
SWAPS = ("maze[r][c]", "maze[c][r]"), ("maze[row][col]", "maze[col][row]")
FORGETS = "    return False", '    maze[row][col] = " "\n    return False'
RING = "#########/#S      #/### ### #/#F# #   #/# # # ###/#     ###/#########"
SIDE_ROAD = "#########/#S     F#/# #######/#       #/#########"
WALLED_OFF = "#######/#S  # #/# # # #/# #  F#/#######"
OPEN_SIDES = "#######/  S##  /## ###F/##     /#######"
LOPSIDED = "#######/#  S  #/##### #/#   # #/### # #/### #F#/#######"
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


def _mistake(title: str, kind: str, maze: str, *changes: tuple[str, str]) -> Mistake:
    return Mistake(title, kind, changed(PLAIN, *changes), maze)


MISTAKES = [
    _mistake("No visited mark", "cycle", FORKS, ('    maze[row][col] = "."\n', "")),
    Mistake("Only avoids the previous direction", "cycle", SKELETON, RING),
    _mistake("A recursive result is dropped", "dropped", FORKS, (ON_SUCCESS, ONLY_CALLS)),
    _mistake("Other directions are never tried", "untried", FORKS, (ON_SUCCESS, RETURNS_AT_ONCE)),
    Mistake("Carries on after the finish", "carried-on", NO_RESULT, SIDE_ROAD),
    _mistake("Never steps onto the finish", "missed-finish", FORKS, ('in " F"', '== " "')),
    _mistake("Dead ends are left marked", "left-marked", FORKS, ('= "."', '= "X"')),
    _mistake("Walks through a wall", "through-wall", WALLED_OFF, ('in " F"', '!= "."')),
    _mistake("A negative index leaves the grid", "off-grid", OPEN_SIDES),
    _mistake("Row and column are swapped", "swapped", LOPSIDED, *SWAPS),
    _mistake("Dead ends are explored again and again", "repeats", DEAD_ROOM, FORGETS),
]
