"""Works out from a stream which maze a program searched, and keeps what belongs to that search."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..maze import Maze
from ..runners.contract import Ending
from .alignment import aligned
from .calls import Call, adjacent, find_calls, find_search
from .own_maze import Table, own_maze, wall_set_table

MOST_SEARCHES = 30


class Scene(NamedTuple):
    maze: Maze | None
    stream: list[Any]  # with each put as a write or a visit
    table: Table  # the program's copy of the maze as the search began, if one was seen
    is_own: bool = False  # the maze is not the one that it was given
    is_sure: bool = True  # of where the finish is, and that the output is about this maze


def set_scene(stream: list[Any], ending: Ending, given: Maze | None) -> Scene:
    stream = _without_asides(_since_reset(stream[: ending.get("at")]))
    has_read = ending.get("read") or ending.get("offered") or ["read"] in stream
    search, roots, begins, step = _search_in(stream)
    lined_up = aligned(stream, _tables_at(stream, step), given)
    if lined_up != stream:
        stream = lined_up
        search, roots, begins, step = _search_in(stream)
    tables = _tables_at(stream, step)
    # A run that was cut short has no ending to say whether it was offered the maze.
    has_read = has_read or ["reset"] in stream or (given and _shows(tables, given))
    if given and has_read and (_has_marked_ends(given) or not begins):
        firsts = [call.at for call in roots[:MOST_SEARCHES] if call.at]
        near = [at for first in firsts for at in (first, first[::-1])]
        is_at_start = any(at == given.start or adjacent(at, given.start) for at in near)
        if not near or is_at_start or any(_lost_spaces(each, given) for each in tables.values()):
            table = min(tables.values(), key=lambda t: _misfit(t, given), default=[])
            return Scene(given, list(_as_writes(stream, given, table, tables)), table)
    if begins and (walls := wall_set_table(stream[:step], search)):
        tables[-1] = walls
    if found := own_maze(list(tables.values()), _under(begins, search, len(stream))):
        others = (
            own_maze(
                list(_tables_at(stream, root.step).values()), _under(root, search, len(stream))
            )
            for root in roots[:MOST_SEARCHES]
            if root.children and root is not begins
        )
        has_others = any(other and other.maze.grid != found.maze.grid for other in others)
        if has_others and begins:
            stream = _setting_up(stream[: step - 1]) + stream[step - 1 : begins.return_step or None]
        kept = list(_as_writes(stream, found.maze, found.table, tables))
        return Scene(found.maze, kept, found.table, True, found.is_sure and not has_others)
    if given:
        return Scene(
            given, list(_as_writes(stream, given, [], tables)), [], not has_read, not begins
        )
    return Scene(None, [], [], True, False)


def _search_in(stream: list[Any]) -> tuple[list[Call], list[Call], Call | None, int]:
    """Its calls, the outermost of them, the longest of those, and the step at which that begins."""
    search = find_search(find_calls(stream))
    roots = [call for call in search if call.parent < 0]
    begins = max(
        roots, key=lambda call: (call.return_step or len(stream)) - call.step, default=None
    )
    return search, roots, begins, begins.step if begins else _first_change(stream)


def _under(root: Call | None, search: list[Call], last: int) -> list[Call]:
    return [
        call for call in search if root and root.step <= call.step <= (root.return_step or last)
    ]


def _setting_up(stream: list[Any]) -> list[Any]:
    return [seen for seen in stream if type(seen) is list and seen[0] == "grid"]


def _kinds(table: Table) -> set[Any]:
    return {cell for row in table for cell in row}


def _since_reset(stream: list[Any]) -> list[Any]:
    return stream[stream.index(["reset"]) :] if ["reset"] in stream else stream


def _without_asides(stream: list[Any]) -> list[Any]:
    """Drops what the program's tests did, unless only they searched."""
    if ["aside"] not in stream:
        return stream
    own, depth, is_aside = [], 0, False
    for seen in stream:
        kind = seen[0] if type(seen) is list else ""
        is_aside |= kind == "aside"
        if not is_aside or kind in ("grid", "print"):
            own.append(seen)
        if is_aside and kind in ("call", "return"):
            depth += 1 if kind == "call" else -1
            is_aside = depth > 0
    return own if ["read"] in own or find_search(find_calls(own)) else stream


def _first_change(stream: list[Any]) -> int:
    """Where a search with no recursion is taken to begin."""
    changes = (n for n, seen in enumerate(stream) if type(seen) is list and seen[0] == "visit")
    tables = [n for n, seen in enumerate(stream) if type(seen) is list and seen[0] == "grid"]
    return next(changes, tables[-1] + 1 if tables else 0)


def _tables_at(stream: list[Any], step: int) -> dict[int, Table]:
    tables: dict[int, Table] = {}
    for seen in stream[:step]:
        if type(seen) is list and seen[0] == "grid":
            tables[seen[1]] = [row[:] for row in seen[2]]
        elif type(seen) is list and seen[0] == "put" and seen[1] in tables:
            tables[seen[1]][seen[2]][seen[3]] = seen[4]
    return {number: table for number, table in tables.items() if table}


def _has_marked_ends(maze: Maze) -> bool:
    return {"start", "finish"} <= {role for _, role in maze.reading.roles}


def _shows(tables: dict[int, Table], maze: Maze) -> bool:
    return [list(row) for row in maze.text().splitlines()] in tables.values()


def _lost_spaces(table: Table, maze: Maze) -> bool:
    """Then the start is elsewhere in it, but it is still meant to be this maze."""
    held = "".join(cell for row in table for cell in row if isinstance(cell, str))
    squeezed = "".join(maze.text().split())
    return held[: len(squeezed)] == squeezed and " " in maze.text()


def _misfit(table: Table, maze: Maze) -> tuple[bool, int]:
    is_blank = len(_kinds(table)) < 2
    return is_blank, abs(len(table) - maze.rows) + abs(max(map(len, table)) - maze.cols)


def _as_writes(
    stream: list[Any], maze: Maze, table: Table, tables: dict[int, Table]
) -> Iterator[Any]:
    """A symbol put in a table of the maze's size is a mark. In another such table, a visit."""
    own = next((number for number, each in tables.items() if each is table), None)
    fitting: set[int] = set()
    for seen in stream:
        kind = seen[0] if type(seen) is list else "line"
        if kind == "grid":
            widths = {len(row) - maze.cols for row in seen[2]}
            fits = len(seen[2]) == maze.rows and max(widths) in (0, 1)
            fitting = fitting | {seen[1]} if fits else fitting - {seen[1]}
        elif kind == "put" and seen[1] in fitting:
            _, number, row, col, value = seen
            if isinstance(value, str) or (number == own and type(value) is int):
                yield ["write", row, col, str(value)[:1] or " "]
            else:
                yield ["visit", row, col, bool(value)]
        elif kind in ("line", "call", "return", "visit", "print", "locals", "fault"):
            yield seen
