"""The assignment's skeleton as a C++ program, and the classic mistakes made in it."""

from .python_mistakes import FORKS, MISTAKES, Mistake, changed

AROUND = """\
#include <fstream>
#include <iostream>
#include <string>
using namespace std;

struct Maze {
    char cell[50][50];
    int rows, cols;
};
Maze myMaze;

SOLVER
int main() {
    ifstream in("Maze.txt");
    int startX = 0, startY = 0;
    string line;
    while (getline(in, line) && line != "") {
        int y = myMaze.rows++;
        myMaze.cols = line.size();
        for (int x = 0; x < myMaze.cols; x++)
            myMaze.cell[y][x] = line[x];
        if (line.find('S') != string::npos) {
            startX = line.find('S');
            startY = y;
        }
    }

    SEARCH;
    myMaze.cell[startY][startX] = 'S';

    ofstream out("solvedMaze.txt");
    out << "Name: (your name)" << endl;
    for (int y = 0; y < myMaze.rows; y++) {
        line = string(myMaze.cell[y], myMaze.cols);
        for (char& symbol : line)
            if (symbol == '.') symbol = ' ';
        out << line << endl;
        cout << line << endl;
    }
    return 0;
}
"""

TO_FILL_IN = """\
// Gives 1 if F can be reached from here, else 0.
int maze_Solver(char previousDirection, int X, int Y) {
    // 1. If myMaze.cell[Y][X] is F, return 1.

    // 2. Mark this cell '.', as tried. Without
    //    that, a maze with a loop never ends.

    // 3. Call maze_Solver for each open cell to
    //    the north, south, east and west.
    //    If one gives 1, mark this cell X
    //    and return 1.

    return 0;
}
"""

PLAIN_SOLVER = """\
const int DOWN[] = {0, 0, -1, 1};
const int RIGHT[] = {1, -1, 0, 0};

bool solve(int row, int col) {
    if (myMaze.cell[row][col] == 'F')
        return true;
    myMaze.cell[row][col] = '.';
    for (int way = 0; way < 4; way++) {
        int r = row + DOWN[way], c = col + RIGHT[way];
        char next = myMaze.cell[r][c];
        if (next == ' ' || next == 'F') {
            if (solve(r, c)) {
                myMaze.cell[row][col] = 'X';
                return true;
            }
        }
    }
    return false;
}
"""

SKELETON_SOLVER = """\
bool isOpen(int X, int Y) {
    return myMaze.cell[Y][X] != '#';
}

int maze_Solver(char previous, int X, int Y) {
    if (myMaze.cell[Y][X] == 'F')
        return 1;
    int found = 0;
    if (!found && previous != 'N' && isOpen(X, Y - 1))
        found = maze_Solver('S', X, Y - 1);
    if (!found && previous != 'S' && isOpen(X, Y + 1))
        found = maze_Solver('N', X, Y + 1);
    if (!found && previous != 'E' && isOpen(X + 1, Y))
        found = maze_Solver('W', X + 1, Y);
    if (!found && previous != 'W' && isOpen(X - 1, Y))
        found = maze_Solver('E', X - 1, Y);
    if (found)
        myMaze.cell[Y][X] = 'X';
    return found;
}
"""

SKELETON_CALL = "maze_Solver(' ', startX, startY)"
STARTER = changed(AROUND, ("SOLVER", TO_FILL_IN), ("SEARCH", SKELETON_CALL))
SKELETON = changed(AROUND, ("SOLVER", SKELETON_SOLVER), ("SEARCH", SKELETON_CALL))
PLAIN = changed(AROUND, ("SOLVER", PLAIN_SOLVER), ("SEARCH", "solve(startY, startX)"))

ON_SUCCESS = """\
            if (solve(r, c)) {
                myMaze.cell[row][col] = 'X';
                return true;
            }
"""
IS_OPEN = "next == ' ' || next == 'F'"
MARK = "    myMaze.cell[row][col] = '.';\n"
FORGET = "    myMaze.cell[row][col] = ' ';\n    return false;"
SWAPS = ("cell[r][c]", "cell[c][r]"), ("cell[row][col]", "cell[col][row]")
NO_RESULT = changed(
    PLAIN,
    ("bool solve", "void solve"),
    (ON_SUCCESS, f"{'':12}solve(r, c);\n"),
    ("return true;", "return;"),
    ("= '.';", "= 'X';"),
    ("    return false;", "    myMaze.cell[row][col] = ' ';"),
)
SKIPS_SPACES = changed(PLAIN, ('getline(in, line) && line != ""', "in >> line"))
TOO_SMALL = changed(PLAIN, ("[50][50]", "[20][20]"))
WIDE = "/".join(["#" * 24, f"#S{'':20}F#", "#" * 24])


def _like(title: str, *changes: tuple[str, str], code: str = PLAIN) -> Mistake:
    """The Python mistake of this title, on the same maze."""
    python = next(each for each in MISTAKES if each.title == title)
    return python._replace(code=changed(code, *changes))


CPP_MISTAKES = [
    _like("No visited mark", (MARK, "")),
    _like("Only avoids the previous direction", code=SKELETON),
    _like("A recursive result is dropped", (ON_SUCCESS, f"{'':12}solve(r, c);\n")),
    _like("Other directions are never tried", (ON_SUCCESS, f"{'':12}return solve(r, c);\n")),
    _like("Carries on after the finish", code=NO_RESULT),
    _like("Never steps onto the finish", (IS_OPEN, "next == ' '")),
    _like("Dead ends are left marked", (MARK, MARK.replace("'.'", "'X'"))),
    _like("Walks through a wall", (IS_OPEN, "next != '.'")),
    _like("A negative index leaves the grid", (IS_OPEN, "next != '#' && next != '.'")),
    _like("Row and column are swapped", *SWAPS),
    _like("Dead ends are explored again and again", ("    return false;", FORGET)),
    Mistake("The array is too small", "out-of-bounds", TOO_SMALL, WIDE),
    Mistake("A return is missing", "no-return", changed(PLAIN, ("    return false;\n", "")), FORKS),
    Mistake(">> drops the spaces", "misread", SKIPS_SPACES, FORKS),
]
