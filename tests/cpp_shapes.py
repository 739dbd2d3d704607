"""C++ solvers made by joining one of each part. All search in the same order."""

# How the maze is held: its declaration, how it is filled from `rows`, and its cell at (r, c).
EACH = "for (int r = 0; r < h; r++) for (int c = 0; c < w; c++)"
GRIDS = {
    "array from 1": ("char g[52][52];", f"{EACH} g[r + 1][c + 1] = rows[r][c];", "g[r][c]"),
    "strings": ("string g[50];", "for (int r = 0; r < h; r++) g[r] = rows[r];", "g[r][c]"),
    "by columns": (
        "vector<vector<char>> g;",
        f"g.resize(w, vector<char>(h)); {EACH} g[c][r] = rows[r][c];",
        "g[c][r]",
    ),
    "malloc": (
        "char** g;",
        "g = (char**)malloc(h * sizeof(char*));\n"
        f"for (int r = 0; r < h; r++) g[r] = (char*)malloc(w);\n{EACH} g[r][c] = rows[r][c];",
        "g[r][c]",
    ),
    "new strings": (
        "string* g;",
        "g = new string[h]; for (int r = 0; r < h; r++) g[r] = rows[r];",
        "g[r][c]",
    ),
    "cell structs": (
        "struct Cell { bool spare; char symbol; }; Cell g[50][50];",
        f"{EACH} g[r][c].symbol = rows[r][c];",
        "g[r][c].symbol",
    ),
    "std::array": (
        "array<array<char, 50>, 50> g;",
        f"{EACH} g[r][c] = rows[r][c];",
        "g[r][c]",
    ),
    "a smart pointer": (
        "struct Maze { char cell[50][50]; }; unique_ptr<Maze> g(new Maze());",
        f"{EACH} g->cell[r][c] = rows[r][c];",
        "g->cell[r][c]",
    ),
}
# How the search is declared: its head, how it gets r and c, a call of it, and what ends it.
SEARCHES = {
    "plain": ("bool go(int r, int c)", "", "go(R, C)", ""),
    "x first": ("int go(char from, short c, short r)", "", "go('?', C, R)", ""),
    "struct": (
        "struct At { int r, c; };\nbool go(At at)",
        "int r = at.r, c = at.c;",
        "go({R, C})",
        "",
    ),
    "pair": ("bool go(const pair<int, int>& at)", "auto [r, c] = at;", "go({R, C})", ""),
    "template": ("template <class T> bool go(T r, T c)", "", "go<int>(R, C)", ""),
    "lambda": ("function<bool(int, int)> go = [](int r, int c) -> bool", "", "go(R, C)", ";"),
    "unsigned": ("bool go(size_t r, size_t c, string trail)", "", 'go(R, C, "")', ""),
    "macro": (
        "#define SEARCH(name) static bool name(int r, int c)\nSEARCH(go)",
        "",
        "go(R, C)",
        "",
    ),
}
VISITED = [
    ("bool seen[52][52];", "seen[r][c]", "seen[r][c] = true"),
    ("set<pair<int, int>> seen;", "seen.count({r, c})", "seen.insert({r, c})"),
    ("vector<vector<bool>> seen(52, vector<bool>(52));", "seen[r][c]", "seen[r][c] = true"),
]
PROGRAM = """\
#include <bits/stdc++.h>
using namespace std;
int h, w;
{grid[0]}
{visited[0]}
{search[0]} {{
    {search[1]}
    if ({grid[2]} == 'F') return true;
    if ({grid[2]} == '#' || {visited[1]}) return false;
    {visited[2]};
    if ({calls}) {{
        if ({grid[2]} == ' ')
            {grid[2]} = 'X';
        return true;
    }}
    return false;
}}{search[3]}
int main() {{
    ifstream in("Maze.txt");
    vector<string> rows;
    for (string row; getline(in, row);) rows.push_back(row);
    h = rows.size(), w = rows[0].size();
    {grid[1]}
    ofstream out("solvedMaze.txt");
    for (int r = {base}; r < h + {base}; r++)
        for (int c = {base}; c < w + {base}; c++)
            if ({grid[2]} == 'S') {first};
    for (int r = {base}; r < h + {base}; r++, out << endl)
        for (int c = {base}; c < w + {base}; c++) out << (char){grid[2]};
}}
"""


def shape(grid, search, visited=0):
    def call(row, col):
        return SEARCHES[search][2].replace("R", row).replace("C", col)

    ways = ("r", "c + 1"), ("r", "c - 1"), ("r - 1", "c"), ("r + 1", "c")
    return PROGRAM.format(
        grid=GRIDS[grid],
        search=SEARCHES[search],
        visited=VISITED[visited % len(VISITED)],
        calls=" || ".join(call(*way) for way in ways),
        first=call("r", "c"),
        base=int(grid == "array from 1"),
    )
