"""This module lists the classic mistakes. Each changes a program of static/programs."""

from typing import NamedTuple

# The mazes have / between their rows.
RING = "#########/#S      #/### ### #/#F# #   #/# # # ###/#     ###/#########"
SIDE_ROAD = "#########/#S     F#/# #######/#       #/#########"
WALLED_OFF = "#######/#S  # #/# # # #/# #  F#/#######"
OPEN_SIDES = "#######/  S##  /## ###F/##     /#######"
LOPSIDED = "#######/#  S  #/##### #/#   # #/### # #/### #F#/#######"
FORKS = "#########/#S      #/# ##### #/#   #   #/# # #####/# #    F#/#########"
DEAD_ROOM = "########/#S     #/# #    #/# #    #/# #    #/#F######/########"
WIDE = "/".join(["#" * 24, f"#S{'':20}F#", "#" * 24])

# These are parts of plain.py and plain.cpp.
PY_MARK = '    maze[row][col] = "."\n'
PY_CALL = """if solve(maze, r, c):
                maze[row][col] = "X"
                return True"""
CPP_MARK = "    myMaze.cell[row][col] = '.';\n"
CPP_IS_OPEN = "next == ' ' || next == 'F'"
CPP_CALL = """if (solve(r, c)) {
                myMaze.cell[row][col] = 'X';
                return true;
            }"""


class Version(NamedTuple):
    """This is a mistake as it is made in one language."""

    file: str
    changes: dict[str, str]  # what the file has, and what takes its place

    def code(self, programs: dict[str, str]) -> str:
        """Returns a sample program's source, changed so that it makes this classic mistake.

        `programs` has the texts of the unchanged samples, by file name.
        """
        code = programs[self.file]
        for right, wrong in self.changes.items():
            code = code.replace(right, wrong)
        return code


class Mistake(NamedTuple):
    """This is a classic mistake, with a maze that shows it and programs that make it."""

    title: str
    cause: str  # as the diagnosis names it
    maze: str  # on which it shows
    python: Version | None
    cpp: Version


MISTAKES = [
    Mistake(
        "No visited mark",
        "cycle",
        FORKS,
        Version("plain.py", {PY_MARK: ""}),
        Version("plain.cpp", {CPP_MARK: ""}),
    ),
    Mistake(
        "Only avoids the previous direction",
        "cycle",
        RING,
        Version("skeleton.py", {}),
        Version("skeleton.cpp", {}),
    ),
    Mistake(
        "A recursive result is dropped",
        "dropped",
        FORKS,
        Version("plain.py", {PY_CALL: "solve(maze, r, c)"}),
        Version("plain.cpp", {CPP_CALL: "solve(r, c);"}),
    ),
    Mistake(
        "Other directions are never tried",
        "untried",
        FORKS,
        Version("plain.py", {PY_CALL: "return solve(maze, r, c)"}),
        Version("plain.cpp", {CPP_CALL: "return solve(r, c);"}),
    ),
    Mistake(
        "Carries on after the finish",
        "carried-on",
        SIDE_ROAD,
        Version("no-result.py", {}),
        Version(
            "plain.cpp",
            {
                "bool solve": "void solve",
                CPP_CALL: "solve(r, c);",
                "return true;": "return;",
                "= '.';": "= 'X';",
                "    return false;": "    myMaze.cell[row][col] = ' ';",
            },
        ),
    ),
    Mistake(
        "Never steps onto the finish",
        "missed-finish",
        FORKS,
        Version("plain.py", {'in " F"': '== " "'}),
        Version("plain.cpp", {CPP_IS_OPEN: "next == ' '"}),
    ),
    Mistake(
        "Dead ends are left marked",
        "left-marked",
        FORKS,
        Version("plain.py", {'= "."': '= "X"'}),
        Version("plain.cpp", {CPP_MARK: CPP_MARK.replace("'.'", "'X'")}),
    ),
    Mistake(
        "Walks through a wall",
        "through-wall",
        WALLED_OFF,
        Version("plain.py", {'in " F"': '!= "."'}),
        Version("plain.cpp", {CPP_IS_OPEN: "next != '.'"}),
    ),
    Mistake(
        "A negative index leaves the grid",
        "off-grid",
        OPEN_SIDES,
        Version("plain.py", {}),
        Version("plain.cpp", {CPP_IS_OPEN: "next != '#' && next != '.'"}),
    ),
    Mistake(
        "Row and column are swapped",
        "swapped",
        LOPSIDED,
        Version("plain.py", {"maze[r][c]": "maze[c][r]", "maze[row][col]": "maze[col][row]"}),
        Version("plain.cpp", {"cell[r][c]": "cell[c][r]", "cell[row][col]": "cell[col][row]"}),
    ),
    Mistake(
        "Dead ends are explored again and again",
        "repeats",
        DEAD_ROOM,
        Version("plain.py", {"return False": 'maze[row][col] = " "\n    return False'}),
        Version("plain.cpp", {"return false;": "myMaze.cell[row][col] = ' ';\n    return false;"}),
    ),
    Mistake(
        "The array is too small",
        "out-of-bounds",
        WIDE,
        None,
        Version("plain.cpp", {"[50][50]": "[20][20]"}),
    ),
    Mistake(
        "A return is missing",
        "no-return",
        FORKS,
        None,
        Version("plain.cpp", {"    return false;\n": ""}),
    ),
    Mistake(
        ">> drops the spaces",
        "misread",
        FORKS,
        None,
        Version("plain.cpp", {'getline(in, line) && line != ""': "in >> line"}),
    ),
]
