"""The judge finds one answer, and judges only that. These properties hold for random tables."""

from random import Random

import pytest

from mazetrace import solve
from mazetrace.assignment.judge import judge_text
from mazetrace.assignment.suite import suite
from mazetrace.assignment.table import HANDOUT, as_assigned
from mazetrace.assignment.writing import STEPS, text_of
from mazetrace.mazes.maze import is_open

from random_tables import GRIDS, answer_in_some_style, random_table, table_of

SEEDS = range(30)
KINDS_OF_PATH = "grid", "cells", "moves"
UNRELATED = [
    {"largest": (48, 48), "size": ()},
    {"square": True},
    {"file": "other.dat"},
    {"arguments": ("{rows}",)},
    {"typed": "{text}"},
    {"supplied": ("driver.py",)},
    {"suite": "generated"},
    {"strict": True},
    {"strict": False},
    {"length_counts": "any"},
]


def cases(seed):
    """Yields a random table that asks for a path, with some of its mazes and their paths."""
    chance = Random(f"judge {seed}")
    assignment = random_table(chance)._replace(answer=KINDS_OF_PATH[seed % 3])
    found = 0
    for maze in suite(str(seed), assignment).values():
        path = [*map(maze.position, solve(maze, "bfs").cells)]
        if len(path) >= 6 and found < 5:
            found += 1
            yield chance, maze, assignment, path
    assert found


def noise(chance, maze, assignment, path):
    """Returns what programs print before their answer. Some of it is a right path."""
    visited = [maze.position(cell) for cell in range(len(maze.grid)) if maze.grid[cell]]
    pieces = [
        "Welcome to the maze solver, v2.0!\n",
        "Use U, D, L and R to move up, down, left and right.\n",
        f"Reading the maze: {maze.rows} rows, {maze.cols} columns\n",
        text_of(maze, assignment),
        f"Solving from {maze.start} to {maze.finishes[0]}\n",
        "".join(f"Trying {at}\n" for at in chance.sample(visited, 6)),
        f"debug: {path}\n",
        "First try:\n" + answer_in_some_style(chance, maze, assignment, path),
    ]
    return "".join(chance.sample(pieces, chance.randint(1, 4))) + "\nThe answer:\n"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_setting_that_does_not_concern_an_answer_never_changes_its_verdict(seed):
    for chance, maze, assignment, path in cases(seed):
        for walk in path, path[:-2]:
            text = answer_in_some_style(chance, maze, assignment, walk)
            verdict = judge_text(maze, assignment, text)
            assert verdict.correct == (walk is path), text
            for change in UNRELATED:
                other = judge_text(maze, assignment._replace(**change), text)
                assert (other.verdict, other.faults) == (verdict.verdict, verdict.faults), change


@pytest.mark.parametrize("change", UNRELATED, ids=str)
def test_the_handout_is_a_table_like_any_other(change):
    changed = HANDOUT._replace(**change)
    maze = suite()["loop"]
    path = solve(maze).path[1:-1]
    solved = GRIDS["packed"](table_of(maze, HANDOUT, path))
    for text in solved, solved + maze.text(), solved.replace("\n", ""):
        assert judge_text(as_assigned(maze, changed), changed, text).correct
        assert judge_text(maze, HANDOUT, text).correct


@pytest.mark.parametrize("seed", SEEDS)
def test_extra_output_never_fails_a_right_answer_nor_rescues_a_wrong_one(seed):
    for chance, maze, assignment, path in cases(seed):
        before = noise(chance, maze, assignment, path)
        right = before + answer_in_some_style(chance, maze, assignment, path)
        assert judge_text(maze, assignment, right).correct, right
        wrong = before + answer_in_some_style(chance, maze, assignment, path[:-2])
        assert judge_text(maze, assignment, wrong).verdict == "wrong", wrong


@pytest.mark.parametrize("seed", SEEDS)
def test_a_path_with_one_step_changed_fails_and_that_step_is_named(seed):
    for chance, maze, assignment, path in cases(seed):
        place = chance.randrange(2, len(path) - 2)
        before = path[place - 1]
        beside = [(before[0] + down, before[1] + right) for down, right in STEPS]
        walls = [at for at in beside if maze.contains(*at) and not is_open(maze, at)]
        if not walls:
            continue
        wall = chance.choice(walls)
        rest = path[place + 1 :]
        if assignment.answer == "moves":  # the later moves are the same, from another cell
            down, right = wall[0] - path[place][0], wall[1] - path[place][1]
            rest = [(row + down, col + right) for row, col in rest]
        text = answer_in_some_style(chance, maze, assignment, [*path[:place], wall, *rest])
        verdict = judge_text(maze, assignment, text)
        assert verdict.verdict == "wrong", text
        assert verdict.faults[0].cell == wall, text
