"""Fills in a declared assignment's starter, as a student would, and runs it."""

from dataclasses import replace

from mazetrace.assignment.generated_suite import MazeKind, maze_of
from mazetrace.assignment.inputs import Inputs, program_for
from mazetrace.assignment.starters import starters
from mazetrace.assignment.writing import text_of
from mazetrace.runners.native import drive
from mazetrace.tutor.trying import try_on

from classic import FILES
from student_programs import run_quickly

PYTHON = """\
    paths, seen = [[(row, col)]], {(row, col)}
    for path in paths:
        r, c = path[-1]
        if (r, c) == maze.finish:
            return path
        for to in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if 0 <= to[0] < maze.rows and 0 <= to[1] < maze.cols and to not in seen:
                seen.add(to)
                paths += [path + [to]] * (maze.cells[to[0]][to[1]] != WALL)
"""
CPP = """\
    vector<vector<Cell>> paths{{{row, col}}};
    auto left = maze.cells;
    for (size_t at = 0; at < paths.size(); at++) {
        auto [r, c] = paths[at].back();
        if (r < 0 || c < 0 || r >= maze.rows || c >= maze.cols || left[r][c] == WALL) continue;
        if (r == maze.finish.row && c == maze.finish.col) return paths[at];
        left[r][c] = WALL;
        for (Cell to : {Cell{r + 1, c}, Cell{r - 1, c}, Cell{r, c + 1}, Cell{r, c - 1}}) {
            paths.push_back(paths[at]);
            paths.back().push_back(to);
        }
    }
"""
GAPS = {
    "python": ("main.py", "    return []\n", PYTHON),
    "cpp": ("main.cpp", "    return {};\n", CPP),
}


def outcomes(table, language, is_filled=True):
    """For a few of its mazes, "passed" or what went wrong."""
    name, gap, search = GAPS[language]
    code = starters(table._replace(strict=True), {}, FILES)[language].replace(
        gap, search * is_filled + gap
    )
    kinds = [MazeKind(7, 11, 1), MazeKind(12, 8, 2), *[MazeKind(8, 8, cut=0.5)] * table.unsolvable]
    found = []
    for maze in filter(None, (maze_of(table, kind, "starter") for kind in kinds)):
        program = replace(
            program_for({name: code}, table, maze, text_of(maze, table), Inputs(), 10),
            watch="nothing",
        )
        outcome = drive(try_on(maze, table, program), run_quickly)
        found.append("passed" if outcome.passed else outcome.summary)
    return found
