import json

import pytest

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.reading import read
from mazetrace.mazes.solvers import search

from shared_files import SHARED, needs_shared

ANSWERS = SHARED / "mazes/expected.json"
CASES = json.loads(ANSWERS.read_text(encoding="utf-8")) if ANSWERS.exists() else []
pytestmark = needs_shared


def moves(case, **choices):
    text = (SHARED / "mazes" / case["file"]).read_bytes().decode()
    solution = search(read(text, **choices), "bfs")
    return solution.cell_moves if case["counted_in"] == "cells" else solution.moves


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_gives_the_answer_or_asks(case):
    try:
        answer = moves(case)
    except MazeError:
        if case["expect"] == "read":
            raise
    else:
        assert case["status"] != "no_endpoints"
        assert answer == case["moves"]


@pytest.mark.parametrize(
    "case",
    [case for case in CASES if case["expect"] == "read-or-ask" and case["finish"]],
    ids=lambda case: case["file"],
)
def test_gives_the_answer_once_told(case):
    told = {"wall": "".join(case["walls"]), "start": case["start"], "finish": case["finish"]}
    assert moves(case, **told) == case["moves"]
