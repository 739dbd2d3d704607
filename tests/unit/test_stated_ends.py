"""Ends that a paste states outrank our conventions, and a doubt comes with a picture."""

import json

import pytest

from mazetrace import read, solve
from mazetrace.mazes.reading.assemble import Correctable
from mazetrace.web import answer

from shared_files import SHARED

# Its (1, 3) and its (3, 1) are both floor, and equally far from (1, 1).
ROOM = 'maze = [\n"#####",\n"#   #",\n"# # #",\n"#   #",\n"#####"]\n'
DRAWN = "#####\n#...#\n#.#.#\n#...#\n#####\n"
CODES = "int maze[4][5] = {\n{1,1,1,1,1},\n{1,3,0,2,1},\n{1,0,0,0,1},\n{1,1,1,1,1}};\n"
MATRIX = "1 1 1 1 1\n1 3 0 2 1\n1 0 0 0 1\n1 1 1 1 1\n"
X_AND_Y = "start_x, start_y = 1, 1\nend_x, end_y = 3, 1\n"
# In each, the start is (1, 1) and the finish is (1, 3).
STATED = [
    ROOM + X_AND_Y + "def free(x, y):\n    return maze[y][x]",
    ROOM + X_AND_Y + "def free(p):\n    return maze[p.y + 1][p.x]",
    ROOM + "start_x, start_y = 1, 1\nend_x, end_y = 1, 3\nfree = maze[x][y]",
    ROOM + "start = (1, 1)\nend = (3, 1)\nx, y = start\nfree = maze[y][x]",
    ROOM + "start = (1, 1)\nend = (1, 3)\ny, x = start\nfor dx, dy in D: print(x, y, maze[y][x])",
    "You begin at B and arrive at A.\n\n#####\n#B.A#\n#...#\n#####",
    "Start (x, y): (1, 1)\nEnd: x=3, y=1\n\n#####\n#...#\n##..#\n#####",
    ROOM + "int sr = 0, sc = 0, er = 0, ec = 0;\nsr = 1; sc = 1; er = 1; ec = 3;",
    ROOM + "maze[1][1] = 'S'\nmaze[1][3] = 'E'",
    ROOM.replace("maze =", '{"grid":')
    + ',"start": {"row": 1, "col": 1}, "goal": {"row": 1, "col": 3}}',
    "#define EXIT_CELL 2\n#define START_CELL 3\n" + CODES,
    "enum cell { OPEN, WALL, EXIT, ENTRY };\n" + CODES,
    "const TILE = { WALL: 1, GOAL: 2, SPAWN: 3 };\n" + CODES,
    "// 3 is the start\n" + CODES,
    "2 = goal, 3 = start\n" + MATRIX,
    MATRIX + "\nYou start on the 3 and finish on the 2.",
    "E = entrada (start), S = salida (exit)\n\n#####\n#E.S#\n#...#\n#####",
    DRAWN + "\nPositions are (column, row).\nstart: (1, 1)\nfinish: (3, 1)",
    DRAWN + "\nThey are numbered from 1.\nStart: row 2, column 2\nExit: row 2, column 4",
]
ENDS = SHARED / "mazes/ends.json"
SAMPLES = json.loads(ENDS.read_text()) if ENDS.exists() else []


@pytest.mark.parametrize("text", STATED)
def test_stated_ends_are_followed(text):
    maze = read(text)
    assert (maze.start, list(maze.finishes)) == ((1, 1), [(1, 3)])


def problem_with(text, **choices):
    arguments = json.dumps({"text": text, "choices": choices})
    return json.loads(answer("solving.look", arguments)[0]).get("problem")


def test_x_and_y_are_asked_about_though_the_paths_are_equally_long():
    problem = problem_with(ROOM + X_AND_Y)
    assert [option["choices"]["finish"] for option in problem["options"]] == [[3, 1], [1, 3]]
    assert problem["preview"]["rows"] == 5
    assert not problem_with(ROOM + X_AND_Y, finish=[3, 3])


def test_ends_that_cannot_be_right_can_be_placed_on_the_picture():
    text = ROOM + "start = (0, 0)\nend = (9, 9)"
    assert problem_with(text)["preview"]["start"] == 0
    assert problem_with(text, start=[1, 1])["preview"]["start"]
    assert not problem_with(text, start=[1, 1], finish=[3, 3])


def test_ends_that_only_hold_a_place_are_not_taken_as_stated():
    maze = read(ROOM + "int startRow = 0, startCol = 0, endRow = 0, endCol = 0;")
    assert (maze.start, maze.finishes[0]) == ((1, 1), (3, 3)) and maze.reading.notices


def test_letters_that_fill_the_grid_are_no_ends():
    assert solve("AAAAA\nASOOA\nAAAXA\nAAAAA", "bfs").moves == 3
    with pytest.raises(Correctable, match="Which symbols are the walls"):
        read("Sxxxx\nwwwxw\nxFxxw")


@pytest.mark.parametrize("case", SAMPLES, ids=lambda case: case["name"])
def test_other_peoples_pastes(case):
    try:
        solution = solve(case["text"], "bfs")
    except Correctable:
        assert case["may_ask"]
    else:
        start, *_, finish = map(list, solution.path)
        for name, found in ("start", start), ("finish", finish), ("moves", solution.moves):
            assert case.get(name, found) == found


def test_a_pair_under_a_grid_is_not_left_out_in_silence():
    maze = read("[1,0,1,1,1]\n[1,0,0,0,1]\n[1,0,1,0,1]\n[1,1,1,0,1]\n[2, 1]\n", wall="1")
    assert maze.start == (2, 1) or "[2, 1]" in " ".join(maze.reading.notices)
