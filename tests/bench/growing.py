"""What ten times the cells costs, in time and in memory."""

import tracemalloc
from functools import partial

import mazetrace
from mazetrace.assignment.judge import _shortest_length, locate

from measuring import corridors, interleaved, report, timed
from oracles import room, solved

SMALL, LARGE = 317, 1001  # 9.97 times the cells


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def check_afresh(maze, text):
    _shortest_length.cache_clear()
    locate._wall_patterns.cache_clear()
    assert mazetrace.check(maze, text).correct


def jobs(side):
    # In an open room a search does the same share of the work at any size.
    text, open_room = corridors(side), mazetrace.read(room(side))
    matrix = "\n".join(map(", ".join, text.translate(str.maketrans("# SF", "1023")).splitlines()))
    yield "reading", partial(mazetrace.read, text)
    yield "reading a matrix", partial(mazetrace.read, matrix)
    for algorithm in "backtrack", "bfs", "dijkstra":
        yield f"solving, {algorithm}", partial(mazetrace.solve, open_room, algorithm)
    for algorithm in "backtracker", "prim", "kruskal", "division":
        yield f"generating, {algorithm}", partial(mazetrace.generate, side, side, algorithm, 0, 1)
    yield "checking", partial(check_afresh, open_room, solved(room(side)))


def run(*_):
    for (name, small), (_, large) in zip(jobs(SMALL), jobs(LARGE), strict=True):
        times = interleaved(timed(small), timed(large))
        report(
            f"Growth in time, {name}",
            times[1] / times[0],
            "×",
            12,
            detail=f"{times[1]:.0f} / {times[0]:.1f} ms",
        )
        if "backtrack" not in name.split():  # tracemalloc is quadratic in the depth of the stack
            report(f"Growth in memory, {name}", peak_memory(large) / peak_memory(small), "×", 12)
