"""Rules that need more than the search's own calls. Each gives a Finding or nothing."""

from collections import Counter
from collections.abc import Sequence

from ..maze import Maze
from ..runners.contract import Ending
from .answers import Answer
from .finding import Finding
from .own_maze import Table
from .replay import Replay

LONG_ENOUGH = 20_000  # steps in which nothing new happened
FINISH_LETTERS = "EGFDefg$"


def endless_loop(replay: Replay, unchanged: set[int]) -> Finding | None:
    """Only for a run that never ended: one call does the very same things again and again.

    `unchanged` are the lines that ran twice with the same variables, as no counting loop does.
    """
    tail = replay.stream[-LONG_ENOUGH:]
    if len(tail) < LONG_ENOUGH or len(set(map(str, tail))) > LONG_ENOUGH / 100:
        return None
    depths = list(replay.trace.depths())[-LONG_ENOUGH:]
    lowest = min(depths)
    own = [seen for seen, depth in zip(tail, depths, strict=True) if depth == lowest]
    lines = Counter(seen for seen in own if type(seen) is int)
    looping = [line for line, count in lines.items() if count > 50]
    if not looping or min(looping) not in unchanged or max(depths) - lowest > 3:
        return None
    step = len(replay.trace) - LONG_ENOUGH
    at = next((c.at for c in reversed(replay.search) if c.step < step and not c.return_step), None)
    what = "this loop never ends: each time round, it does exactly what it did before."
    return Finding("endless-loop", step, at, min(looping), what)


def misread(replay: Replay, table: Table) -> Finding | None:
    """The copy in memory has the file's symbols, but not in the file's places."""
    maze, reading = replay.maze, replay.maze.reading
    is_turned = len(table) == maze.cols != maze.rows
    if reading.separator or reading.has_size_line or reading.is_doubled or maze.thin or is_turned:
        return None
    rows = _walls_in(table, {symbol for symbol, role in reading.roles if role == "wall"})
    wanted = _walls_in(maze.text().splitlines(), {"#"})
    held, filed = "".join(rows).count("#"), "".join(wanted).count("#")
    row = next((n for n, line in enumerate(wanted) if rows[n : n + 1] != [line]), None)
    has_spaces = any(" " in line for line in table)
    if row is None or not filed / 2 < held <= filed or (held == filed and has_spaces):
        return None
    why = "its spaces are gone" if held == filed else f"row {row} is different"
    what, step = f"the grid in memory is not the one in the file: {why}.", replay.search_begins
    return Finding("misread", step, None, replay.line_at(max(0, step - 1)), what)


def _walls_in(rows: Sequence[Sequence[object]], walls: set[str]) -> list[str]:
    return ["".join("#" if cell in walls else " " for cell in row).rstrip() for row in rows]


def ignores_maze(replay: Replay, ending: Ending, answers: list[Answer]) -> Finding | None:
    """It hands in a solved maze without having opened the maze or searched."""
    is_handed_in = any(each.is_handed_in for each in answers)
    if ending.get("read") or not is_handed_in or replay.remembered or replay.marks:
        return None
    what = "it writes an answer, but it never opens the maze and never searches."
    return Finding("ignores-maze", len(replay.trace), None, 0, what)


def copies_answer(replay: Replay, ending: Ending) -> Finding | None:
    """Only for a wrong answer: it has no search, and the marked rows are in its source."""
    shown = [*ending.get("written", {}).values(), ending.get("stdout", "")]
    marked = {row for text in shown for row in text.splitlines() if "X" in row and "#" in row}
    if replay.search or len(marked) < 2 or any(row not in ending["quoted"] for row in marked):
        return None
    what = "its answer is written out in its source, so it is the same whatever the maze."
    return Finding("ignores-maze", len(replay.trace), None, 0, what)


def wrong_letter(missed: Finding | None, maze: Maze, ending: Ending) -> Finding | None:
    """Moves a missed finish to the line that looks for a letter which the maze does not have."""
    symbols = {symbol for symbol, _ in maze.reading.roles} | set(
        "SF" if ending.get("offered") else ""
    )
    for line, letter in ending.get("compared", []) if missed else ():
        if missed and letter in FINISH_LETTERS and letter not in symbols:
            return missed._replace(line=line, what=f"{missed.what} This line looks for {letter}.")
    return missed
