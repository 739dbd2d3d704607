"""The starter in Python."""

import json
from collections.abc import Iterator

from mazetrace.assignment.table import Assignment
from mazetrace.assignment.writing import usual_mark

from .layout import Line, Source, blank_of, how_found, sources

PROGRAM = """\
import re
import sys

WALL = {wall}


class Maze:
    def __init__(self):
{reading}


# Give the cells of {path} from (row, col) to
# maze.finish, or [] if there is none.
# maze.cells is a list of lists of symbols.
def solve(maze, row, col):
    return []


def numbers(line):
    return [int(it) for it in re.findall(r"\\d+", line)]


def lines_of(text):
    return [it for it in text.splitlines() if it]


maze = Maze()
path = solve(maze, *maze.start)
out = {out}
if not path:
    print({denial}, file=out)
else:
{answer}
out.flush()
"""


def starter(assignment: Assignment) -> str:
    file = assignment.answer_file
    return PROGRAM.format(
        wall=_quoted(assignment.symbols.wall),
        reading="\n".join(f"        {line}" for line in _reading(assignment)),
        path="a shortest path" if assignment.answer == "length" else "a path",
        out=f'open({_quoted(file)}, "w", encoding="utf-8")' if file else "sys.stdout",
        denial=_quoted((*assignment.no_path, "No path")[0]),
        answer="\n".join(f"    {line}" for line in _answer(assignment)),
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _reading(assignment: Assignment) -> Iterator[str]:
    every = sorted(sources(assignment), key=lambda each: bool(each.block))  # the size comes first
    for source in every:
        yield f"lines = lines_of({_text_of(assignment, source)})"
        yield from (_numbers(line, "0") for line in source.above)
        yield from (_numbers(line, "") for line in reversed(source.below))
        if source.block:
            yield from _cells(assignment, source.block)
    yield "rows, cols = len(cells), len(cells[0])"
    if {how_found(assignment, end) for end in ("start", "finish")} & {"symbol", "gap"}:
        yield "places = [(r, c) for r in range(rows) for c in range(cols)]"
    yield "self.cells, self.rows, self.cols = cells, rows, cols"
    yield from _end(assignment, "start")
    yield from _end(assignment, "finish")


def _text_of(assignment: Assignment, source: Source) -> str:
    if source.kind != "file":
        return "sys.stdin.read()" if source.kind == "typed" else f"sys.argv[{source.number}]"
    name = _quoted(assignment.file)
    if "{file}" in assignment.arguments:
        name = f"sys.argv[{assignment.arguments.index('{file}') + 1}]"
    elif assignment.typed.strip() == "{file}":
        name = "input()"
    return f'open({name}, encoding="utf-8").read()'


def _numbers(line: Line, place: str) -> str:
    if not any(line):
        return f"lines.pop({place})"
    names = ", ".join(name or "_" for name in line)
    return f"{names if line[1:] else f'[{names}]'} = numbers(lines.pop({place}))"


def _cells(assignment: Assignment, block: str) -> Iterator[str]:
    separator, shift = assignment.separator, " - 1" * assignment.count_from
    if block == "walls":
        rows, cols = assignment.size or ("rows", "cols" if assignment.gives("cols") else "rows")
        yield f"cells = [[{_quoted(assignment.symbols.floor)}] * {cols} for _ in range({rows})]"
        yield "for row, col in map(numbers, lines):"
        yield f"    cells[row{shift}][col{shift}] = WALL"
    elif not separator:
        yield "cells = [list(line) for line in lines]"
    elif " " in assignment.symbols:
        yield f"cells = [list(line[::{len(separator) + 1}]) for line in lines]"
    else:
        yield f"cells = [line.split({_quoted(separator)}) for line in lines]"


def _end(assignment: Assignment, end: str) -> Iterator[str]:
    how = how_found(assignment, end)
    shift, inset = " - 1" * assignment.count_from, assignment.border
    if how == "numbers":
        yield f"self.{end} = {end}_row{shift}, {end}_col{shift}"
    elif how == "corner" and end == "start":
        yield f"self.start = {inset:d}, {inset:d}"
    elif how == "corner":
        yield f"self.finish = rows - {1 + inset}, cols - {1 + inset}"
    elif how == "symbol":
        symbol = _quoted(getattr(assignment.symbols, end))
        yield f"self.{end} = next((r, c) for r, c in places if cells[r][c] == {symbol})"
    else:
        if end == "start" or how_found(assignment, "start") != "gap":
            yield "edge = [(r, c) for r, c in places if r in (0, rows - 1) or c in (0, cols - 1)]"
            floor = _quoted(assignment.symbols.floor)
            yield f"gaps = [(r, c) for r, c in edge if cells[r][c] == {floor}]"
        yield f"self.{end} = gaps[{0 if end == 'start' else -1}]"


def _answer(assignment: Assignment) -> Iterator[str]:
    shift, mark = " + 1" * assignment.count_from, usual_mark(assignment)
    if assignment.answer == "grid":
        if blank := blank_of(assignment, mark):
            yield f"maze.cells = [[{_quoted(blank)}] * maze.cols for _ in maze.cells]"
        yield "for row, col in path:"
        yield f"    maze.cells[row][col] = {_quoted(mark)}"
        yield "for cells in maze.cells:"
        yield f"    print({_quoted(assignment.separator)}.join(cells), file=out)"
    elif assignment.answer == "cells":
        yield "for row, col in path:"
        yield f"    print(row{shift}, col{shift}, file=out)"
    elif assignment.answer == "moves":
        up, down, left, right = map(_quoted, assignment.moves)
        yield f"words = {{(-1, 0): {up}, (1, 0): {down}, (0, -1): {left}, (0, 1): {right}}}"
        yield "for (row, col), (to_row, to_col) in zip(path, path[1:]):"
        yield "    print(words[to_row - row, to_col - col], file=out)"
    else:
        said = "len(path) - 1" if assignment.answer == "length" else '"Yes"'
        yield f"print({said}, file=out)"
