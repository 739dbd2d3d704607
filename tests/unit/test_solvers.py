import re
from itertools import permutations

import pytest
from hypothesis import given, strategies

import mazetrace
from mazetrace.assignment.suite import suite
from mazetrace.mazes.solvers import deep_backtrack
from mazetrace.mazes.solvers.table import ALGORITHMS
from mazetrace.mazes.trace import Trace
from mazetrace.views.wording import answer

from oracles import LECTURE, SHORT, assert_legal, drawn, least_cost, maze_texts, room, transposed
from shared_files import ROOT, SHARED, needs_shared

every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)
orders = strategies.permutations("RLUD").map("".join)


def test_the_lectures_figures():
    solution = mazetrace.solve(LECTURE)
    assert (solution.calls, solution.max_depth, solution.length, solution.moves) == (22, 20, 18, 19)


@every_algorithm
def test_a_wall_between_the_ends_is_no_solution(algorithm):
    solution = mazetrace.solve(drawn("#####/#S#F#/#####"), algorithm)
    assert (solution.solved, solution.gave_up, solution.length) == (False, "", None)


@every_algorithm
@pytest.mark.parametrize("turn", [str, transposed])
def test_rows_and_columns_are_not_swapped(algorithm, turn):
    text = turn(drawn("#######/#S   F#/#######"))
    solution = mazetrace.solve(text, algorithm)
    assert solution.length == 3
    assert_legal(text, solution.path)


@every_algorithm
def test_adjacent_ends_without_a_border(algorithm):
    solution = mazetrace.solve("SF", algorithm)
    assert (solution.length, solution.moves) == (0, 1)


@pytest.mark.parametrize(
    ("text", "by_backtracking", "by_bfs"),
    [(SHORT, 5, 1), (room(49), 2207, 91)],
)
def test_backtracking_is_not_shortest(text, by_backtracking, by_bfs):
    assert mazetrace.solve(text).length == by_backtracking
    assert mazetrace.solve(text, "bfs").length == by_bfs


def test_forgetting_is_exponential():
    sealed = room(7, sealed=True)
    assert mazetrace.solve(sealed).calls == 25
    assert mazetrace.solve(sealed, "backtrack-forget").calls == 153_745


def test_a_spent_budget_is_not_called_no_solution():
    solution = mazetrace.solve(room(8, sealed=True), "backtrack-forget")
    assert "again and again" in solution.gave_up
    assert len(solution.trace) == 1_000_000


def test_compass_letters_name_the_same_order():
    assert mazetrace.solve(LECTURE, order="n,s,e,w").order == "UDRL"


@pytest.mark.parametrize(
    "arguments", [{"order": "RLU"}, {"order": "RRLU"}, {"order": "NSRL"}, {"algorithm": "guess"}]
)
def test_bad_options_are_our_error(arguments):
    with pytest.raises(mazetrace.MazeError, match=next(iter(arguments.values()))):
        mazetrace.solve(LECTURE, **arguments)


@pytest.mark.parametrize("order", ["RLUD", "LRUD", "UDRL", "DURL"])
def test_the_wall_followers_hand_goes_on_the_outer_wall(order):
    text = "#######\n#S   F#\n# # ###\n#   ###\n#######"
    assert_legal(text, mazetrace.solve(text, "wall-follower", order).path)


def test_the_wall_follower_notices_an_island():
    text = (ROOT / "static/mazes/island.txt").read_text()
    assert "island" in mazetrace.solve(text, "wall-follower").gave_up
    assert mazetrace.solve(text, "bfs").solved


@every_algorithm
@given(
    text=maze_texts(largest=5) | maze_texts("  129", 5),
    order=orders,
    diagonal=strategies.booleans(),
)
def test_every_algorithm_keeps_its_promises(algorithm, text, order, diagonal):
    maze = mazetrace.read(text, weights=True)
    if diagonal and not ALGORITHMS[algorithm].diagonal:
        with pytest.raises(mazetrace.MazeError, match="diagonal"):
            mazetrace.solve(maze, algorithm, order, diagonal=True)
        return
    solution = mazetrace.solve(maze, algorithm, order, diagonal=diagonal)
    best = least_cost(text, diagonal)
    if solution.gave_up:
        assert algorithm in ("wall-follower", "backtrack-forget")
        return
    assert solution.solved == (best is not None)
    if solution.solved:
        assert_legal(text, solution.path, diagonal)
    if solution.solved and solution.optimal:
        assert solution.cost == pytest.approx(best)


@given(text=maze_texts(largest=5), order=orders)
def test_both_backtrackers_find_the_same_path(text, order):
    forgetful = mazetrace.solve(text, "backtrack-forget", order)
    assert forgetful.path == mazetrace.solve(text, "backtrack", order).path


@pytest.mark.parametrize("seed", [None, "1", "2"])
def test_the_suite_keeps_to_the_assignment_and_ida_star_finishes_it(seed):
    for maze in suite(seed).values():
        assert max(maze.rows, maze.cols) < 50
        assert mazetrace.solve(maze, "ida-star").moves == least_cost(maze.text()) > 0


def test_the_lectures_program_passes_the_suite_in_any_order_but_is_never_always_shortest():
    mazes = suite().values()
    for order in map("".join, permutations("RLUD")):
        solutions = [mazetrace.solve(maze, "backtrack-forget", order) for maze in mazes]
        assert all(solution.solved for solution in solutions)
        assert any(each.moves > mazetrace.solve(each.maze, "bfs").moves for each in solutions)


@needs_shared
@pytest.mark.parametrize("algorithm", ["astar", "dijkstra"])
def test_published_moving_ai_lengths(algorithm):
    scenario = SHARED / "mazes/movingai/26.map.scen"
    text = scenario.with_suffix("").read_text()
    rows = re.findall(r"(\d+)\t(\d+)\t(\d+)\t(\d+)\t([\d.]+)$", scenario.read_text(), re.M)
    assert rows
    for *ends, length in rows:
        x, y, to_x, to_y = map(int, ends)
        maze = mazetrace.read(text, start=(y, x), finish=(to_y, to_x))
        cost = mazetrace.solve(maze, algorithm, diagonal=True).cost
        assert cost == pytest.approx(float(length), abs=1e-3)


@given(text=maze_texts(largest=5), order=orders)
def test_dfs_visits_what_the_recursion_visits(text, order):
    recursive, stacked = (mazetrace.solve(text, name, order) for name in ("backtrack", "dfs"))
    assert mazetrace.overlay(stacked, "order") == mazetrace.overlay(recursive, "order")
    assert stacked.path == recursive.path


@given(
    text=maze_texts("  129", 4),
    algorithm=strategies.sampled_from(["astar", "ida-star"]),
    heuristic=strategies.sampled_from(["manhattan", "euclidean", "octile", "chebyshev", "zero"]),
    weight=strategies.sampled_from([0, 0.5, 1, 3]),
    diagonal=strategies.booleans(),
)
def test_a_path_is_shortest_unless_it_says_not(text, algorithm, heuristic, weight, diagonal):
    maze = mazetrace.read(text, weights=True)
    how = {"diagonal": diagonal, "heuristic": heuristic, "weight": weight}
    solution = mazetrace.solve(maze, algorithm, **how)
    if solution.solved and "not guaranteed shortest" not in answer(solution):
        assert solution.optimal and solution.cost == pytest.approx(least_cost(text, diagonal))


def test_a_weight_can_cost_the_shortest_path():
    maze = mazetrace.read("S9F\n   ", weights=True)
    assert answer(mazetrace.solve(maze, "astar", weight=9)).endswith("10, not guaranteed shortest")
    for wrong in {"weight": -1}, {"heuristic": "crow"}, {"algorithm": "bfs", "weight": 2}:
        with pytest.raises(mazetrace.MazeError, match=r"weight|heuristic"):
            mazetrace.solve(maze, **{"algorithm": "astar"} | wrong)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("order", [1, 2, 3]),
        ("depth", [0, 1, 2]),
        ("g", [0, 5, 6]),
        ("h", [2, 1, 0]),
        ("f", [2, 6, 6]),
        ("parents", [(0, 0), (0, 1)]),
    ],
)
def test_overlays(name, values):
    solution = mazetrace.solve(mazetrace.read("S5F", weights=True), "astar")
    assert list(mazetrace.overlay(solution, name).values()) == values


@given(maze_texts(), strategies.booleans())
def test_the_stack_for_huge_mazes_takes_the_recursions_steps(text, diagonal):
    maze = mazetrace.read(text, plain=True)
    recursive, trace = mazetrace.solve(maze, diagonal=diagonal), Trace(maze)
    assert deep_backtrack.search(maze, recursive.directions, trace) == recursive.cells
    assert trace.events == recursive.trace.events
