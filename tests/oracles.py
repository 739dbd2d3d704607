"""Independent answers and sample mazes that the tests share."""

from itertools import pairwise
from math import sqrt

import networkx
from hypothesis import strategies

import mazetrace

from shared_files import ROOT

LECTURE = (ROOT / "static/mazes/lecture.txt").read_text()


def drawn(rows):
    """A maze written on one line, with / between rows."""
    return rows.replace("/", "\n") + "\n"


SHORT = drawn("#####/#S  #/#   #/#F###/#####")  # backtracking goes the long way round
DOUBTFUL = drawn("#######/#S * F#/# ### #/#   * #/#######")  # * may be wall or floor


def room(side, sealed=False):
    """An open room. If sealed, the finish is walled off beside it."""
    rows = (
        [["#"] * side] + [["#", *" " * (side - 2), "#"] for _ in range(side - 2)] + [["#"] * side]
    )
    rows[1][1] = "S"
    if sealed:
        rows = [row + list("F#" if number == 1 else "##") for number, row in enumerate(rows)]
    else:
        rows[-2][-2] = "F"
    return "".join("".join(row) + "\n" for row in rows)


@strategies.composite
def maze_texts(draw, floors="   ", largest=7):
    """Small bordered mazes, solvable or not, with one or two finishes."""
    rows, cols = draw(strategies.integers(1, largest)), draw(strategies.integers(3, largest))
    size = rows * cols
    cells = draw(
        strategies.lists(strategies.sampled_from("#" + floors), min_size=size, max_size=size)
    )
    ends = strategies.lists(strategies.integers(0, size - 1), min_size=2, max_size=3, unique=True)
    for at, letter in zip(draw(ends), "SFF", strict=False):
        cells[at] = letter
    inner = ["#" + "".join(cells[at : at + cols]) + "#" for at in range(0, size, cols)]
    return "\n".join(["#" * (cols + 2), *inner, "#" * (cols + 2)]) + "\n"


def graph_of(text, diagonal=False):
    cells = {
        (row, col): symbol
        for row, line in enumerate(text.splitlines())
        for col, symbol in enumerate(line)
        if symbol != "#"
    }
    graph = networkx.DiGraph()
    graph.add_nodes_from((at, {"symbol": symbol}) for at, symbol in cells.items())
    for row, col in cells:
        for down in (-1, 0, 1):
            for right in (-1, 0, 1):
                to, slanted = (row + down, col + right), down and right
                clear = {to, (row + down, col), (row, col + right)} <= cells.keys()
                if clear and to != (row, col) and (diagonal or not slanted):
                    cost = int(cells[to]) if cells[to].isdigit() else 1
                    graph.add_edge((row, col), to, weight=cost * (sqrt(2) if slanted else 1))
    return graph


def cells_marked(graph, symbol):
    return [at for at, data in graph.nodes(data=True) if data["symbol"] == symbol]


def least_cost(text, diagonal=False):
    graph = graph_of(text, diagonal)
    costs = networkx.single_source_dijkstra_path_length(graph, *cells_marked(graph, "S"))
    return min((costs[at] for at in cells_marked(graph, "F") if at in costs), default=None)


def assert_legal(text, path, diagonal=False):
    graph = graph_of(text, diagonal)
    assert [path[0]] == cells_marked(graph, "S")
    assert path[-1] in cells_marked(graph, "F")
    assert len(set(path)) == len(path)
    assert all(graph.has_edge(a, b) for a, b in pairwise(path))


def with_marks(text, cells, symbol="X"):
    rows = [list(line) for line in text.splitlines()]
    for row, col in cells:
        rows[row][col] = symbol
    return "".join("".join(row) + "\n" for row in rows)


def solved(text, algorithm="backtrack", order="RLUD", symbol="X"):
    return with_marks(text, mazetrace.solve(text, algorithm, order).path[1:-1], symbol)


def transposed(text):
    return "".join("".join(column) + "\n" for column in zip(*text.splitlines(), strict=True))


def lecture_pictures():
    """The handout's nine pictures of its maze. Each trail is the moves from the start."""
    top, down = "RRRRRR", "RRRRRRDDLLDD"
    trails = "", "R", top, top + "D", top + "DR", top + "D", top + "DD", down, down + "LLLLDD"
    for trail in trails:
        rows, row, col = [list(line) for line in LECTURE.splitlines()], 1, 1
        for move in trail:
            row, col = row + (move == "D"), col + (move == "R") - (move == "L")
            rows[row][col] = "+"
        yield "".join("".join(line) + "\n" for line in rows)
