"""The maze is found in a whole program, or a piece of one."""

import pytest

from mazetrace import MazeError, read
from mazetrace.cli import main

from oracles import drawn
from shared_files import ROOT

PROGRAMS_FOLDER = ROOT / "tests/programs"
WITH_A_MAZE = {"harmless_peek": 5, "ignores_file": 3, "large_means_blocked": 4, "int_matrix": 5}
WITH_A_MAZE |= {
    "queue_own_maze": 7,
    "unclosed_file": 5,
    "hard_coded_answer": 10,
    "zero_one_list": 5,
}
PICTURE = drawn("#####/#S#F#/#   #/#####")
ROWS = PICTURE.splitlines()
MATRIX = "[[0, 0, 1, 0],\n  [0, 1, 0, 0],\n  [0, 0, 0, 0]]"
BRACED = MATRIX.replace("[", "{").replace("]", "}")


def each_row(pattern):
    return "".join(pattern.format(row, at=at) + "\n" for at, row in enumerate(ROWS))


def cells(symbols, before="{", after="},"):
    names = dict(zip("# SF", symbols, strict=True))
    return "".join(before + ", ".join(map(names.get, row)) + after + "\n" for row in ROWS)


PROGRAMS = {
    "docstring and block": f'def f():\n    """Say hi.\n\n    Twice."""\nMAZE = """\\\n{PICTURE}"""',
    "indented block": "m = '''" + PICTURE.replace("\n", "\n       ") + "'''.split('\\n')",
    "text block": 'String maze = """\n' + each_row("    {}") + '    """;',
    "raw string": f'auto maze = R"(\n{PICTURE})";',
    "template": f"const maze = `\n{PICTURE}`.trim(); // it's small",
    "escapes": f"maze = {PICTURE!r}",
    "joined with plus": 'String m = "" +\n' + each_row('  "{}\\n" +') + '"";',
    "assigned row by row": each_row('strcpy(maze[{at}], "{}");'),
    "pushed": "vector<string> maze;\n" + each_row('maze.push_back("{}");') + 'puts("done");',
    "lists of one string": "maze = [\n" + each_row('["{}"],') + "]",
    "no opening": each_row('  "{}",') + "};\nint main() {",
    "no closing": "maze = [\n" + each_row('  "{}",  # row {at}'),
    "block comment": "int m[4][5] = { /* {1,1,1,1,1},\n{1,0,0,0,1}, */\n" + cells("1023") + "};",
    "new arrays": "int[][] m = {\n" + cells("1023", "new int[]{") + "};",
    "Java lists": "var m = List.of(\n" + cells("1023", "Arrays.asList(", "),") + ");",
    "tuples in a call": "m = np.array((\n" + cells("1023", "(", "),") + "), dtype=int)",
    "one flat list": "int m[20] = {\n" + cells("1023", "", ",") + "};",
    "enum": "Cell[][] m = {" + cells(["Cell.WALL", "Cell.OPEN", "Cell.START", "Cell.END"]) + "};",
    "constants": "#define W '#'\nconst char O = ' ';\nchar m[4][5] = {" + cells("WOSF") + "};",
    "named walls": "WALL = 0\nSTART, GOAL = 7, 5\nm = [" + cells("0175", "[", "],") + "]",
    "a legend": "// 0: wall, 1: open, 9: start, 8: exit\nint m[][5] = {" + cells("0198") + "};",
    "directions": "int d[2][4] = {{0,0,1,-1},{1,-1,0,0}};\nint m[][5] = {" + cells("1023") + "};",
    "in a comment": f"/*\n{PICTURE}*/\nint main() {{\n  load();\n  solve(1, 1);\n}}",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_maze_is_found(name):
    assert read(PROGRAMS[name]).text() == PICTURE


@pytest.mark.parametrize(
    "statements",
    [
        "start = (0, 3)\nend = (2, 1)\nprint(maze[row][col], end='')",
        "start, goal = (0, 3), (2, 1)\nx = maze[r][c]",
        "int startCol = 3, startRow = 0, endRow = 2, endCol = 1;",
        "#define START_ROW 0\n#define START_COL 3\n#define EXIT_ROW 2\n#define EXIT_COL 1",
        "sr, sc = 0, len(maze[0]) - 1\ner, ec = len(maze) - 1, 1",
        "const start = {col: 3, row: 0};\nconst finish = {row: 2, col: 1};",
        "Point source = new Point(0, 3);\nPoint dest = new Point(2, 1);\nv = maze[i][j];",
        "Point start(0, 3);\nPoint end{2, 1};\nv = maze[x][y];",
        "N = 3\n# start = (1, 0)\nstart_row = 0\nstart_col = N\ngoal_row = N - 1\ngoal_col = 1",
    ],
)
@pytest.mark.parametrize("order", [1, -1], ids=["below", "above"])
def test_ends_that_are_stated_beside_it_are_used(statements, order):
    maze = read("\n".join([f"maze = {MATRIX}  # 1 is a wall", statements][::order]))
    assert (maze.start, maze.finishes, maze.reading.notices) == ((0, 3), [(2, 1)], ())


def test_ends_that_are_only_passed_to_a_call_are_a_guess():
    maze = read(f"int maze[3][4] = {BRACED};\nsolve(maze, 0, 3, 2, 1);")
    assert (maze.start, maze.finishes) == ((0, 3), [(2, 1)])
    assert "a call's arguments" in maze.reading.notices[-1]
    assert read(f"int maze[3][4] = {BRACED};\nshow(maze, 3, 4);").start == (0, 0)


def test_two_literals_that_could_be_the_maze_are_asked_about_by_name():
    text = f"seen = [[0, 0, 0], [0, 0, 0]]\neasy = {ROWS}\nhard = {MATRIX}"
    with pytest.raises(MazeError, match="holds 2 mazes") as caught:
        read(text)
    easy, hard = caught.value.options
    assert (easy.label, hard.label) == ("easy, from line 2", "hard, from line 3")
    assert read(text, **easy.choices).text() == PICTURE


@pytest.mark.parametrize(
    "path", [*PROGRAMS_FOLDER.glob("*/*.py"), *PROGRAMS_FOLDER.glob("*/*.c*")], ids=lambda p: p.name
)
def test_a_program_gives_its_own_maze_or_is_told_that_it_has_none(path):
    text = path.read_text(encoding="utf-8")
    if path.stem in WITH_A_MAZE:
        assert read(text).rows == WITH_A_MAZE[path.stem]
    elif not path.stem.startswith("two_mazes"):
        with pytest.raises(MazeError, match="Paste the file that it opens"):
            read(text)


def test_a_counter_is_not_a_legend():
    assert read(f"maze = {MATRIX}\npath = 1\nblocked = 0").text() == drawn("S # / #  /   F")


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ('maze = [\n "#" * 5,\n "#S#F#",\n "#   #",\n "#####"]', "Line 2 is not a row"),
        ("[[1,1,1,1,1],\n[1,2,0,3],\n[1,1,1,1,1]]  # 1 = wall", "Line 2 is shorter"),
        (drawn("#####/#S#F#/#    #/#   #/#####"), "Line 3 is longer"),
        (drawn("#####/#k#q#/#   #/#####"), "the lone k"),
        (drawn("..#/#../#.."), "top left"),
        ('maze = ["# ###", "#   #", "### #"]\nwalk(1, 2)', "a gap in the border"),
    ],
)
def test_a_guess_says_what_was_guessed(text, doubt):
    assert doubt in " ".join(read(text).reading.notices)


def test_a_guess_offers_the_other_reading_as_flags(tmp_path, capsys):
    (tmp_path / "maze.txt").write_text(drawn("S001/0101/010F"))
    main(["solve", str(tmp_path / "maze.txt")])
    assert "taken to be 1.\n  --wall 0   Walls are 0\n" in capsys.readouterr().err
    main(["solve", str(tmp_path / "maze.txt"), "--wall", "0"])
    assert "guess" not in capsys.readouterr().err


@pytest.mark.parametrize(
    "rows",
    [
        " S/+  +--+/|     |/+--+  +/    F",
        "  +--+--+/S    |  |/  +  +  +/  |       F/  +--+--+",
    ],
)
def test_ends_outside_the_gaps_of_thin_walls(rows):
    maze = read(drawn(rows))
    assert maze.thin and maze.reading.summary == "Thin walls, start S, finish F"
