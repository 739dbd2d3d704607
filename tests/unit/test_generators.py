from hashlib import sha256

import networkx
import pytest
from hypothesis import given, settings, strategies

import mazetrace
from mazetrace.mazes.generators import GENERATORS

from oracles import graph_of

sides = strategies.integers(5, 18)


@pytest.mark.parametrize("algorithm", GENERATORS)
@settings(max_examples=30)
@given(rows=sides, cols=sides, loops=strategies.integers(0, 1), seed=strategies.integers())
def test_size_and_number_of_loops_are_as_asked(algorithm, rows, cols, loops, seed):
    maze = mazetrace.generate(rows, cols, algorithm, loops, seed)
    lines = maze.text().splitlines()
    graph = graph_of(maze.text()).to_undirected()
    assert [len(line) for line in lines] == [cols] * rows
    assert set(lines[0] + lines[-1]) | {line[0] for line in lines} == {"#"}
    assert networkx.is_connected(graph)
    assert len(networkx.cycle_basis(graph)) == loops
    assert mazetrace.read(maze.text()) == maze


@pytest.mark.parametrize(
    ("algorithm", "digest"),
    [
        ("backtracker", "d588f30c1941"),
        ("prim", "77205d072cdf"),
        ("kruskal", "f63add47f812"),
        ("wilson", "5b3b898d88ad"),
        ("division", "65c77358505f"),
    ],
)
def test_a_seed_gives_the_maze_it_always_gave(algorithm, digest):
    for seed in 7, "7":
        text = mazetrace.generate(21, 30, algorithm, 3, seed).text()
        assert sha256(text.encode()).hexdigest()[:12] == digest


def test_no_seed_gives_a_new_maze():
    assert mazetrace.generate(21, 21) != mazetrace.generate(21, 21)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((3, 3), "smallest"),
        ((-5, 9), "smallest"),
        ((9, 10**9), "limit"),
        ((5, 5, "prim", 2), "0 to 1 loops"),
        ((9, 9, "eller"), "no generator"),
    ],
)
def test_impossible_requests_name_the_cause(arguments, cause):
    with pytest.raises(mazetrace.MazeError, match=cause):
        mazetrace.generate(*arguments)
