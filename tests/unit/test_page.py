import re
import tomllib

import pytest
from hypothesis import given, strategies

import mazetrace
from mazetrace.page import drawing
from mazetrace.solvers.table import ALGORITHMS
from mazetrace.views.questions import questions

from oracles import LECTURE, drawn, maze_texts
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
        version = drawing.paint(**version, tile=tile, points=line)
        after = mazetrace.read(version["text"], **version["choices"])
        assert (after.rows, after.cols, after.start, after.finishes) == (
            *(before.rows, before.cols, before.start, before.finishes),
        )
        if after.contains(*line[-1]) and tuple(line[-1]) not in [after.start, *after.finishes]:
            assert after.grid[after.cell(*line[-1])] == tile


def test_shrinking_keeps_both_ends():
    assert drawing.resize(drawn("######/#  SF#/######"), {}, 3, 4)["text"] == drawn(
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
    made = drawing.resize(drawn(before), {}, 4, 4)
    assert mazetrace.read(made["text"], **made["choices"]).text() == drawn(after)
