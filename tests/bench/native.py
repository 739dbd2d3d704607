"""Text to path without a browser, against networkx and python-pathfinding."""

from functools import partial

import networkx
from pathfinding.core.grid import Grid
from pathfinding.finder.breadth_first import BreadthFirstFinder

import mazetrace

from measuring import interleaved, large_mazes, moving_ai_cases, report, timed


def ends(text):
    return [divmod(text.index(symbol), text.index("\n") + 1) for symbol in "SF"]


def by_networkx(text):
    rows = text.splitlines()
    floor = {(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol != "#"}
    edges = (((r, c), to) for r, c in floor for to in ((r + 1, c), (r, c + 1)) if to in floor)
    return networkx.shortest_path(networkx.Graph(edges), *ends(text))


def by_pathfinding(text):
    grid = Grid(matrix=[[int(symbol != "#") for symbol in row] for row in text.splitlines()])
    return BreadthFirstFinder().find_path(*(grid.node(c, r) for r, c in ends(text)), grid)[0]


def by_mazetrace(text):
    return mazetrace.solve(text, "bfs").path


def run(*_):
    for name, text in large_mazes().items():
        lengths = set()

        def solve(solver, text=text, lengths=lengths):
            lengths.add(len(solver(text)))

        solvers = by_mazetrace, by_networkx, by_pathfinding
        ours, *others = interleaved(*(timed(partial(solve, each)) for each in solvers), rounds=3)
        assert len(lengths) == 1, f"the paths differ in length: {lengths}"
        for library, theirs in zip(("networkx", "python-pathfinding"), others, strict=True):
            detail = f"{theirs:.0f} / {ours:.0f} ms"
            report(f"Faster than {library}, {name}", theirs / ours, "×", at_least=3, detail=detail)
    text, cases = moving_ai_cases()
    right = 0
    for start, finish, length in cases:
        maze = mazetrace.read(text, start=start, finish=finish)
        right += abs(mazetrace.solve(maze, "astar", diagonal=True).cost - length) < 1e-3
    if cases:
        report("Published lengths matched by A*, Moving AI 512", right, at_least=len(cases))
