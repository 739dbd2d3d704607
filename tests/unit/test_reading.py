import textwrap

import pytest
from hypothesis import given, settings, strategies

import mazetrace
from mazetrace import MazeError, read
from mazetrace.views.report import report

from oracles import DOUBTFUL, LECTURE, drawn, maze_texts, solved

MAZE = mazetrace.generate(9, 13, seed=1, loops=2)
TEXT = MAZE.text()
generated = strategies.builds(
    mazetrace.generate,
    strategies.integers(3, 7).map(lambda n: 2 * n + 1),
    strategies.integers(3, 7).map(lambda n: 2 * n + 1),
    strategies.sampled_from(["prim", "backtracker", "division"]),
    strategies.integers(0, 2),
    strategies.integers(0, 999),
)


def swap(symbols):
    return lambda text: text.translate(dict(zip(map(ord, "# SF"), symbols, strict=True)))


def rows(symbols, between, before="", after=""):
    return lambda text: "".join(
        before + between.join(map(swap(symbols), line)) + after + "\n" for line in text.splitlines()
    )


def sized(text):
    return f"{text.count(chr(10))} {text.index(chr(10))}\n{text}"


def thin(post, across, upright):
    def write(text):
        def tile(row, col, symbol):
            if col % 2:
                return across if symbol == "#" else symbol.center(len(across))
            return post if row % 2 == 0 else upright if symbol == "#" else " "

        lines = enumerate(text.splitlines())
        return "\n".join("".join(tile(r, *each) for each in enumerate(line)) for r, line in lines)

    return write


FORMATS = {
    "pacman": swap("% P."),
    "stars": swap("* AB"),
    "plus walls": swap("+.se"),
    "X and dashes": swap("X-SG"),
    "at and underscores": swap("@_SE"),
    "blocks": swap("█ sf"),
    "star floors": swap("#*SE"),
    "emoji": swap("⬛⬜🐭🧀"),
    "two wide": swap(["██", "  ", "S ", "F "]),
    "spaced": rows("#.SF", " "),
    "spaced with blank floors": rows("# SF", " "),
    "digits": swap("1023"),
    "digits without ends": rows("1000", " "),
    "commas": rows("10SF", ", "),
    "semicolons": rows("1023", ";"),
    "spreadsheet": rows(["#", "", "S", "F"], "\t"),
    "python": lambda text: f"maze = [\n{rows('1023', ', ', '    [', '],')(text)}]\n",
    "java": lambda text: f"int[][] maze = {{\n{rows('1023', ',', '  {', '},')(text)}}};\n",
    "c characters": rows(["'#'", "' '", "'S'", "'F'"], ",", "{", "},"),
    "strings": rows("# SF", "", '"', '",'),
    "numpy": rows([f"{digit:.18e}" for digit in (1, 0, 2, 3)], " "),
    "excel's separator line": lambda text: "sep=;\n" + rows("1023", ";")(text),
    "size line": sized,
    "thin": thin("+", "--", "|"),
    "thin with o": thin("o", "---", "|"),
    "box drawing": thin("┼", "───", "│"),
    "solved": solved,
    "solved in dots": lambda text: solved(text, symbol="."),
    "solved in stars": lambda text: solved(text, symbol="*"),
    "our report": lambda text: report(mazetrace.solve(text, "bfs"), "Sam #1"),
}
SAVINGS = {
    "as it is": str,
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", "   \n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "title and prose": lambda text: f"Homework three\n{text}\nFind the way out, please.\n",
    "fenced": lambda text: f"```text\n{text.rstrip()}\n```\n",
}


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=40)
@given(maze=generated, saving=strategies.sampled_from(list(SAVINGS)))
def test_any_format_reads_back_the_same(name, maze, saving):
    assert read(SAVINGS[saving](FORMATS[name](maze.text()))).text() == maze.text()


@settings(max_examples=400)
@given(text=maze_texts(floors=" ") | maze_texts(), saving=strategies.sampled_from(list(SAVINGS)))
def test_the_handouts_format_reads_back_the_same(text, saving):
    assert read(SAVINGS[saving](text)).text() == text


@settings(max_examples=600)
@given(
    strategies.text()
    | strategies.text("#SF +X.01\n\t,|-[]'23", max_size=60)
    | strategies.lists(strategies.text("# SF+-|10", min_size=5, max_size=5)).map("\n".join)
)
def test_any_text_gives_a_maze_or_our_error(text):
    try:
        maze = read(text)
    except MazeError as error:
        assert str(error)
    else:
        assert all(maze.grid[cell] for cell in {maze.start_cell, *maze.finish_cells})


def test_a_wall_symbol_that_is_usually_floor():  # found by fuzzing
    assert read(drawn("S  /.  /  F"), wall=".").text() == drawn("S  /#  /  F")


@pytest.mark.parametrize("rows", ["S   /### /F   ", " S#/ ##/ F#", "   /S#F/   ", "S#/  /#F"])
def test_without_a_border_blank_edges_are_floor(rows):
    assert read(drawn(rows)).text() == drawn(rows)
    assert mazetrace.solve(drawn(rows)).solved


@pytest.mark.parametrize(
    ("text", "start", "finishes"),
    [
        (LECTURE, (1, 1), [(8, 1)]),
        (LECTURE.replace("+", " "), (1, 1), [(8, 1)]),
        (drawn("#####/# +F#/#####"), (1, 2), [(1, 3)]),
        (drawn("#####/#FSE#/#####"), (1, 2), [(1, 1)]),
        (drawn("#####/#FSF#/#####"), (1, 2), [(1, 1), (1, 3)]),
        (drawn("S  / # /  F"), (0, 0), [(2, 2)]),
        (drawn("S//  F"), (0, 0), [(2, 2)]),
        (drawn("# ###/#   #/### #"), (0, 1), [(2, 3)]),
        (drawn("#o###/#   #/###o#"), (0, 1), [(2, 3)]),
        (drawn("#####/#S $#/#####"), (1, 1), [(1, 3)]),
        (drawn("0010/1010/1000"), (0, 0), [(2, 3)]),
        ("[[0,1,0],[0,1,0],[0,0,0]]", (0, 0), [(2, 2)]),
        (drawn("1101/0101/0111"), (0, 0), [(2, 3)]),
        (drawn("3 5/1 1/1 3/#####/#   #/#####"), (1, 1), [(1, 3)]),
    ],
)
def test_finds_the_ends(text, start, finishes):
    maze = read(text)
    assert (maze.start, maze.finishes) == (start, finishes)


def test_says_how_it_read():
    summary = read(sized(swap("% P.")(TEXT))).reading.summary
    assert summary == "Walls %, start P, finish ., line 1 is the size"
    assert "tabs" not in read(FORMATS["python"](TEXT)).reading.summary


def test_thin_walls_also_count_rooms():
    solution = mazetrace.solve(FORMATS["thin"](TEXT), "bfs")
    assert solution.cell_moves * 2 == solution.moves == mazetrace.solve(TEXT, "bfs").moves


@pytest.mark.parametrize(
    ("text", "cause", "line", "column"),
    [
        (drawn("title/  ######/  #S SF#/  ######"), "second start", 3, 6),
        (drawn("######/#S ?F#/######"), "“?”", 2, 4),
        (drawn("######/#S\tF#/#    #/######"), "tab", 2, 3),
        (drawn("inf,1,1,1,1/1,2,0,3,1/1,1,1,1,1"), "“inf”", 1, 1),
        (drawn("#####/#S  #/#####"), "no finish", None, None),
        (drawn("7 7/#####/#S F#/#####"), "size", 1, None),
        ("Dear professor, my maze is attached.", "only words", None, None),
        ("", "no text", None, None),
        ("%PDF-1.7 ...", "PDF", None, None),
        ("\ufffdPNG\r\n\x1a\n", "picture", None, None),
        (drawn("9A5C3/6B1D7/C42E8/D0F95"), "hexadecimal", 1, None),
        ("S" + " " * 2048 + "F", "2,048×2,048", None, None),
        ("S\n" + "#\n" * 2048 + "F", "2,048×2,048", None, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause_and_the_place(text, cause, line, column):
    with pytest.raises(MazeError) as caught:
        read(text)
    assert cause in str(caught.value)
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize(
    "text",
    [
        TEXT + "\n" + LECTURE.replace("+", "S"),
        DOUBTFUL,
        drawn("######/#S ?F#/######"),
        drawn("7 7/#####/#S F#/#####"),
        drawn("#######/#S2345#/#2345F#/#######"),
        drawn("    S#/    ##/    F#"),
        drawn("S   #/#   F"),
        drawn("3 3/0 2/0 0/ # / # /   "),
    ],
)
def test_each_answer_to_a_question_settles_it(text):
    with pytest.raises(MazeError) as caught:
        read(text)
    mazes = [read(text, **option.choices) for option in caught.value.options]
    assert len(set(mazes)) == len(mazes) > 0


def test_the_user_can_overrule():
    maze = read(drawn("abab/a..a/bbbb"), wall="ab", start=(1, 2), finish=(1, 1))
    assert maze.text() == drawn("####/#FS#/####")
    maze = read(drawn("#####/#S.F#/#####"), roles={"S": "finish", "F": "start", ".": "wall"})
    assert maze.text() == drawn("#####/#F#S#/#####")


@pytest.mark.parametrize(
    ("text", "choices", "rows"),
    [
        (
            "####    ####\nS   ####  F \n####    ####",
            {"form": "single"},
            "####    ####/S   ####  F /####    ####",
        ),
        ("S   #\n#   F", {"form": "spaced"}, "S #/# F"),
        ("S ##  \n    F ", {"form": "double"}, "S# /  F"),
        (" S#\n F#", {"edges": "indent"}, "S#/F#"),
        (" S# \n F# \n    ", {"edges": "padding"}, " S#/ F#/   "),
        (" S# \n F# \n    ", {"edges": "trim"}, "S#/F#"),
        ("#3\nS#\n F", {"lines": (2, 3)}, "S#/ F"),
    ],
)
def test_the_shape_can_be_overruled(text, choices, rows):
    assert read(text, **choices).text() == drawn(rows)


def test_a_choice_that_does_not_exist_is_named():
    with pytest.raises(MazeError, match="single, spaced, double"):
        read(TEXT, form="triple")


@pytest.mark.parametrize(
    "rows", ["1 0 0 0/1 1 0 1/0 1 0 0/1 1 1 1", "111/101/111", "1111/1101/1111/1111"]
)
def test_ones_in_the_corners_are_floor(rows):
    assert ("0", "wall") in read(drawn(rows)).reading.roles


def test_a_cell_that_is_not_one_symbol_is_reported_in_code_too():
    with pytest.raises(MazeError, match="Line 3, column 4: The cell “10”"):
        read("[[0,1,0],\n[0,1,0],\n[0,10,0]]")


def test_coordinates_and_directions_beside_a_literal_are_not_rows():
    code = "moves = [(0,1),(1,0),(0,-1)]\nmaze = [[0,0,0],[1,1,0]]\nstart = (0, 0)\nend = (1, 2)"
    assert read(code).text() == drawn("S  /##F")


def test_what_else_a_sheet_may_hold_is_never_taken_for_floor():
    sheet = "S,#,F\n,#,\n#,#,#\n"
    assert read(sheet.replace("\n", "\n     \n", 1)).text() == read(sheet).text()
    with pytest.raises(MazeError, match="blanks at the edges"):
        read("Week one,,\n,,\n" + sheet)
    with pytest.raises(MazeError, match="“#REF!”"):
        read("S,,#REF!\n,#,\n,#,F")


def test_blank_lines_and_comments_between_the_rows_of_a_literal():
    code = "maze = [\n  [2, 1, 3],  # top\n\n  # the way round\n  [0, 0, 0],\n]"
    assert read(code).text() == drawn("S#F/   ")


def test_a_thick_border_is_not_taken_for_cells_two_wide():
    text = drawn("########/##F ####/##S ####/########")
    assert read(text).text() == text


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("#####\n#S F#\n#####", ("", False, False)),
        ("3 5\n1;1;1;1;1\n1;2;0;3;1\n1;1;1;1;1", (";", False, True)),
        ("# # # # #\n# S . F #\n# # # # #", (" ", False, False)),
        ("██████████\n██S   F ██\n██████████", ("", True, False)),
    ],
)
def test_how_the_text_was_laid_out_is_in_fields(text, layout):
    reading = mazetrace.read(text).reading
    assert (reading.separator, reading.is_doubled, reading.has_size_line) == layout


def test_a_sheets_labels_are_left_out_however_it_was_saved():
    sheet = ",A,B,C,D,E\n1,#,#,#,#,#\n2,#,Start,#,End,#\n3,#,,,,#\n4,#,#,#,#,#\n"
    for text in sheet.lower(), sheet.replace("\n", ",\n"), sheet + ",,,,,\n":
        assert read(text).text() == drawn("#####/#S#F#/#   #/#####")
    with pytest.raises(MazeError, match="Line 3"):
        read(sheet.replace("Start", '"red, green, blue, grey"'))


def test_a_short_first_row_is_the_handouts_unless_it_surely_lost_an_indent():
    maze = read(drawn("#/  S#/   F/   #"))
    assert maze.text() == drawn("#   /  S#/   F/   #")
    assert maze.reading.others[0].choices == {"indent": 3}


def test_ends_called_a_and_b_are_not_the_names_of_columns():
    assert read(";*;\nA;B;\n;*;\n").text() == drawn(" # /SF / # ")
