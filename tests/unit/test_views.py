import re
from textwrap import indent
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies

import mazetrace
from mazetrace.mazes.solvers.table import ALGORITHMS
from mazetrace.mazes.trace import CELL_MASK, effect_of
from mazetrace.views.frames import frames
from mazetrace.views.narration import Narrator
from mazetrace.views.report import report
from mazetrace.views.svg import svg
from mazetrace.views.wording import answer

from oracles import LECTURE, drawn, lecture_pictures, maze_texts, room, solved
from shared_files import SHARED, needs_shared

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
SHORTEST = "This algorithm produces the shortest path (5% EC)."


def sentences(text, algorithm="backtrack"):
    solution = mazetrace.solve(text, algorithm)
    return [*map(Narrator(solution).sentence, range(len(solution.trace) + 1))]


@needs_shared
def test_our_nine_pictures_are_the_handouts():
    handout = (SHARED / "handouts/lecture.txt").read_text(encoding="utf-8")
    pictures = re.findall(r"(?:^ +#.*\n){10}", handout, re.M)
    assert [re.sub("(?m)^ +", "", each) for each in pictures] == list(lecture_pictures())


@pytest.mark.parametrize("algorithm", ["backtrack", "backtrack-forget"])
def test_the_frames_hold_the_handouts_nine_pictures_in_order(algorithm):
    pictures = list(lecture_pictures())
    solution = mazetrace.solve(indent(pictures[0], "    "), algorithm)
    ours = iter(frames(solution.maze, solution.trace))
    assert all(picture in ours for picture in pictures)


def test_a_notebook_shows_a_maze_and_a_solution_as_pictures():
    solution = mazetrace.solve(LECTURE)
    titles = [
        ElementTree.fromstring(each._repr_svg_())[0].text for each in (solution.maze, solution)
    ]
    assert titles == ["A maze of 10×13 cells", answer(solution)]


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
    guaranteed = algorithm not in (
        "backtrack",
        "backtrack-forget",
        "dfs",
        "greedy",
        "wall-follower",
    )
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
    assert (
        told[-2] == "Back at (1, 1): the call for (1, 2) succeeded, so (1, 1) is on the path too."
    )


def test_priorities_and_limits_are_narrated():
    assert sentences("S  F", "astar")[3].endswith("with g = 1, h = 2, f = 3.")
    assert "is over the limit" in " ".join(sentences(LECTURE, "ida-star"))


@every_algorithm
@settings(max_examples=25)
@given(text=maze_texts("  2", largest=3), diagonal=strategies.booleans())
def test_every_step_has_a_sentence(algorithm, text, diagonal):
    method = ALGORITHMS[algorithm]
    maze = mazetrace.read(text, weights=True)
    solution = mazetrace.solve(maze, algorithm, diagonal=diagonal and method.diagonal)
    narrator = Narrator(solution)
    assert all(narrator.sentence(step).endswith(".") for step in range(len(solution.trace) + 1))


def test_svg_is_well_formed_and_keeps_text_as_text():
    solution = mazetrace.solve(LECTURE)
    drawn_at = [
        svg(solution.maze, solution.trace, step, "<b>&", solution.cells)
        for step in (3, len(solution.trace))
    ]
    assert ElementTree.fromstring(drawn_at[0])[0].text == "<b>&"
    assert 'd="M1 1L2 1L3 1h0"' in drawn_at[0]
    assert "L1 7L1 8h0" in drawn_at[1]


@pytest.mark.parametrize(("algorithm", "step"), [("backtrack", 2), ("bfs", 4)])
def test_svg_has_the_current_cell_the_terrain_and_the_axes(algorithm, step):
    solution = mazetrace.solve(mazetrace.read("S 9F", weights=True), algorithm)
    picture = ElementTree.fromstring(svg(solution.maze, solution.trace, step, ""))
    terrain, axes = picture.findall("{*}g")
    assert picture.find("{*}circle").get("transform") == "translate(1 0)"
    assert terrain[0].get("d").startswith("M1.5 -0.5")
    assert [number.text for number in axes] == ["0", "1", "2", "3", "0"]


@settings(max_examples=60)
@given(text=maze_texts(largest=4))
def test_what_ida_star_says_of_a_neighbour_matches_the_picture(text):
    solution, trail = mazetrace.solve(text, "ida-star"), []
    moves = {name: move for move, name in solution.directions.names.items()}
    for event, told in zip(solution.trace.events, sentences(text, "ida-star")[1:], strict=True):
        verb = effect_of(event).verb
        trail = (
            [*trail, event & CELL_MASK]
            if verb == "push"
            else trail[: -1 if verb == "pop" else None]
        )
        assert "dead end" not in told.lower() and "was tried" not in told
        for name, why in re.findall(r"(right|left|up|down) (is on|is over|led|can be)", told):
            assert (trail[-1] + moves[name] in trail) == (why == "is on")


def test_bidirectional_search_says_which_side_it_means():
    told = sentences(drawn("S   F"), "bidirectional")
    assert told[5].startswith("Take (0, 4) from the front of the finish's queue")
    assert "to the finish: (0, 4) is part" in " ".join(told)
    assert "never met" in sentences(drawn("S    #F"), "bidirectional")[-1]
