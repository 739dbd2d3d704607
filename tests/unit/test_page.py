import re
import tomllib

import pytest
from hypothesis import given, strategies

import mazetrace
from mazetrace.assignment.table import HANDOUT
from mazetrace.mazes.solvers.table import ALGORITHMS
from mazetrace.views.questions import questions
from mazetrace.web import drawing, exporting, generating, racing, shown, solving

from oracles import LECTURE, drawn, maze_texts, room
from shared_files import ROOT

points = strategies.lists(strategies.integers(-1, 8), min_size=2, max_size=2)


def test_pyscript_toml_lists_the_whole_package():
    listed = tomllib.loads((ROOT / "pyscript.toml").read_text())["files"]
    names = (path.relative_to(ROOT / "py").as_posix() for path in ROOT.glob("py/mazetrace/**/*.py"))
    assert listed == {f"py/{n}": n for n in names if not re.search("/cli/|/native/|__main__", n)}


def test_the_public_names():
    assert {name for name in mazetrace.__all__ if getattr(mazetrace, name)} == {
        *(
            "read",
            "solve",
            "generate",
            "overlay",
            "check",
            "Maze",
            "Solution",
            "Verdict",
            "Fault",
            "MazeError",
        )
    }


@given(
    text=maze_texts(),
    strokes=strategies.lists(
        strategies.tuples(
            strategies.sampled_from([0, 1, 1, 1, 7]), strategies.lists(points, min_size=1)
        ),
        max_size=5,
    ),
)
def test_whatever_is_drawn_reads_back_with_its_size_and_ends(text, strokes):
    before, version = mazetrace.read(text), {"text": text, "choices": {}}
    for tile, line in strokes:
        version = drawing.paint(HANDOUT, **version, tile=tile, points=line)
        after = mazetrace.read(version["text"], **version["choices"])
        assert (after.rows, after.cols, after.start, after.finishes) == (
            *(before.rows, before.cols, before.start, before.finishes),
        )
        if after.contains(*line[-1]) and tuple(line[-1]) not in [after.start, *after.finishes]:
            assert after.grid[after.cell(*line[-1])] == tile


def test_shrinking_keeps_both_ends():
    assert drawing.resize(HANDOUT, drawn("######/#  SF#/######"), {}, 3, 4)["text"] == drawn(
        "####/#FS#/####"
    )


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_question_is_a_real_choice(algorithm):
    asked = list(questions(mazetrace.solve(LECTURE, algorithm)))
    assert asked or algorithm == "dead-end-fill"
    assert all(each.answer in each.options and len(each.options) > 1 for each in asked)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("S# /   / #F", "S#  /    / #F /    "),
        ("#S#/# #/#F#", "#S# /# # /#F# /    "),
        ("#S###/#  F#/#####", "#S##/# F#/#  #/####"),
    ],
)
def test_resizing_keeps_the_cells_and_ends_that_fit(before, after):
    made = drawing.resize(HANDOUT, drawn(before), {}, 4, 4)
    assert mazetrace.read(made["text"], **made["choices"]).text() == drawn(after)


ROOM = drawn("#######/#S    #/# ### #/#   #F#/#######")
USUAL = {"order": "RLUD", "diagonal": False}


def test_a_weight_that_may_cost_the_shortest_path_gives_that_length_too():
    text = drawn("........./S.###..../....#..../..###...F/.........")
    reply = solving.solve(HANDOUT, text, {}, algorithm="astar", weight=3, **USUAL)
    assert reply["answer"].endswith(f"the shortest has {mazetrace.solve(text, 'bfs').length} cells")


def test_a_race_has_a_result():
    entrants = [["backtrack", "RLUD"], ["backtrack", "DULR"]]
    assert racing.race(HANDOUT, ROOM, {}, False, entrants, "")["result"] == (
        "First, in 14 steps: Backtracking (RLUD). "
        "Shortest path, of 5 cells: Backtracking (RLUD) and Backtracking (DULR)."
    )


def test_the_peak_of_a_stack_counts_a_cell_that_is_on_it_twice():
    runs = racing.race(HANDOUT, drawn("S../.../..F"), {}, False, [["dfs", "RLUD"]] * 2, "")["runs"]
    assert runs[0]["row"]["peak"] == 5


@pytest.mark.parametrize("generator", ["prim", "division"])
def test_a_picture_of_carving_has_the_walls_of_that_step(generator):
    made = generating.generate(7, 9, generator, 0, "1", watch=True)
    walls = re.search(
        r'<path d="[^"]*" fill="#27334a"/>', mazetrace.read(made["text"])._repr_svg_()
    )[0]
    assert walls in exporting.picture("carve", len(made["run"]["events"]))
    assert walls not in exporting.picture("carve", 1)


def test_an_overlay_is_on_the_sheet_and_nothing_is_drawn_over_it():
    solving.solve(HANDOUT, ROOM, {}, algorithm="backtrack", **USUAL)
    picture = exporting.key_frames("solve", "order")[1]["svg"]
    assert (
        picture.index(">S</text>") < picture.index("<circle") < picture.index('y="1.47">1</text>')
    )


@pytest.mark.parametrize("algorithm", ["backtrack", "ida-star", "bfs"])
@pytest.mark.parametrize("text", ["#S F#", "S #F"])
def test_a_run_comes_with_what_is_said_of_its_last_step(algorithm, text):
    run = solving.solve(HANDOUT, text, {}, algorithm=algorithm, order="RLUD", diagonal=False)
    assert run["ending"] == shown.sentence("solve", len(run["events"]))
    assert run["ending"][0].startswith("Success" if run["verdict"] else "Nothing is left")


def test_an_edit_comes_back_solved_unless_that_may_be_slow_or_it_lacks_an_end():
    def painted(text, algorithm="bfs"):
        how = {"algorithm": algorithm, "order": "RLUD", "diagonal": False}
        return drawing.edit(HANDOUT, "paint", how, text=text, choices={}, tile=0, points=[[1, 2]])

    made = painted(drawn("#####/#S F#/#   #/#####"))
    assert made["text"] == drawn("#####/#S#F#/#   #/#####")
    assert made["solved"]["answer"].startswith("3 cells")
    assert painted(drawn("#####/#S  #/#   #/#####")).keys() == {"text", "choices"}
    assert painted(room(301)).keys() == {"text", "choices"}
    for algorithm in "backtrack-forget", "ida-star":
        assert painted(room(7), algorithm).keys() == {"text", "choices"}


@pytest.mark.parametrize(("end", "source", "home"), [("start", 11, [0, 0]), ("finish", 15, [0, 4])])
def test_an_end_that_is_dropped_on_terrain_leaves_it_there(end, source, home):
    before = {"text": "S573F###\n", "choices": {"weights": True}}
    dropped = drawing.move_end(HANDOUT, **before, end=end, source=source, points=[[0, 2]])
    assert "573" in dropped["text"] and dropped["choices"][end] == (0, 2)
    assert drawing.move_end(HANDOUT, **dropped, end=end, source=13, points=[home]) == before
