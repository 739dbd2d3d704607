import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies

import mazetrace
from mazetrace.solvers.table import ALGORITHMS
from mazetrace.views.frames import frames
from mazetrace.views.listing import listing
from mazetrace.views.narration import Narrator
from mazetrace.views.report import report
from mazetrace.views.svg import svg
from mazetrace.views.wording import answer

from oracles import LECTURE, drawn, maze_texts, room, solved
from shared_files import SHARED, needs_shared

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
SHORTEST = "This algorithm produces the shortest path (5% EC)."


def sentences(text, algorithm="backtrack"):
    solution = mazetrace.solve(text, algorithm)
    return [*map(Narrator(solution).sentence, range(len(solution.trace) + 1))]


@needs_shared
@pytest.mark.parametrize("algorithm", ["backtrack", "backtrack-forget"])
def test_the_frames_hold_the_handouts_nine_pictures_in_order(algorithm):
    handout = (SHARED / "handouts/lecture.txt").read_text(encoding="utf-8")
    pictures = re.findall(r"(?:^ +#.*\n){10}", handout, re.M)
    solution = mazetrace.solve(pictures[0], algorithm)
    ours = frames(solution.maze, solution.trace)
    assert len(pictures) == 9
    assert all(re.sub("^ +", "", picture, flags=re.M) in ours for picture in pictures)


def test_frames_show_every_move_and_return():
    solution = mazetrace.solve(drawn("#####/#FS #/#####"))
    middles = [frame.splitlines()[1] for frame in frames(solution.maze, solution.trace)]
    assert middles == ["#F+ #", "#F++#", "#F+ #", "#F+ #"]


def test_the_report_is_the_assignments():
    text = report(mazetrace.solve(LECTURE), "Zoë\nO'Neil")
    assert "Name: Zoë O'Neil\n" in text
    assert solved(LECTURE.replace("+", "S")) in text
    assert "The length of this path is 18 (5% EC)." in text
    assert "\nSuccess\n" in text


@every_algorithm
def test_only_a_guarantee_earns_the_shortest_path_credit(algorithm):
    guaranteed = algorithm not in ("backtrack", "backtrack-forget", "greedy", "wall-follower")
    assert (SHORTEST in report(mazetrace.solve(LECTURE, algorithm))) == guaranteed


def test_bfs_earns_no_credit_on_terrain():
    assert SHORTEST not in report(mazetrace.solve(mazetrace.read("S9F", weights=True), "bfs"))


def test_answers():
    assert answer(mazetrace.solve(LECTURE)) == "18 cells between start and finish (19 moves)"
    assert answer(mazetrace.solve("SF")) == "0 cells between start and finish (1 move)"
    assert answer(mazetrace.solve("S#F")) == "There is no solution to this maze"
    assert "no solution" not in report(mazetrace.solve(room(8, sealed=True), "backtrack-forget"))


def test_the_lecture_is_narrated_in_its_own_terms():
    told = sentences(LECTURE)
    assert told[7] == "At (1, 7): right is a wall, left was tried, up is a wall, so go down."
    assert told[9].endswith("down is a wall, so this is a dead end.")
    assert told[10] == (
        "Dead end at (2, 8), so go back to (2, 7): "
        "right was tried, left is a wall, up was tried, so go down."
    )
    assert told[-2] == "The call from (1, 2) succeeded, so mark (1, 2) with X and return."


def test_priorities_and_limits_are_narrated():
    assert sentences("S  F", "astar")[3].endswith("with g = 1, h = 2, f = 3.")
    assert "is over the limit" in " ".join(sentences(LECTURE, "ida-star"))


@every_algorithm
@settings(max_examples=25)
@given(text=maze_texts("  2", largest=3), diagonal=strategies.booleans())
def test_every_step_has_a_sentence_and_a_source_line(algorithm, text, diagonal):
    method = ALGORITHMS[algorithm]
    maze = mazetrace.read(text, weights=True)
    solution = mazetrace.solve(maze, algorithm, diagonal=diagonal and method.diagonal)
    narrator, source = Narrator(solution), listing(method.search)
    assert all(narrator.sentence(step).endswith(".") for step in range(len(solution.trace) + 1))
    for kind in set(solution.trace.kinds()):
        assert "record(" in source.text.splitlines()[source.lines[kind] - 1]


def test_svg_is_well_formed_and_keeps_text_as_text():
    solution = mazetrace.solve(LECTURE)
    drawn_at = [
        svg(solution.maze, solution.trace, step, "<b>&", solution.cells)
        for step in (3, len(solution.trace))
    ]
    assert ElementTree.fromstring(drawn_at[0])[0].text == "<b>&"
    assert 'd="M1 1L2 1L3 1h0"' in drawn_at[0]
    assert "L1 7L1 8h0" in drawn_at[1]
