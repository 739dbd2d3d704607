"""Finds each copy of a known maze among the banners, echoes and spacing of a program's output."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading.roles import SURE_WALLS

LAYOUTS: list[Callable[[str], str]] = [
    lambda line: line.expandtabs(),
    lambda line: line[::2],
    lambda line: line[1::2],
    lambda line: "".join(cell.strip()[:1] or " " for cell in re.split("[\t,;]", line)),
    lambda line: "".join(line[at : at + 3].strip()[:1] or " " for at in range(0, len(line), 3)),
    lambda line: "".join(re.findall("['\"](.)['\"]", line)),
]
MOST_COPIES = 20_000


@dataclass
class Copy:
    """A stretch of the output, cut to the size of the maze."""

    maze: Maze
    lines: range
    symbols: str  # indexed by cell
    wall: str
    changed: list[int]  # cells where a wall or an end came or went

    @cached_property
    def marks(self) -> dict[str, set[int]]:
        """The cells under each symbol that was added to the maze, apart from its ends."""
        usual = {" ", self.wall, *own_symbols(self.maze, "floor")}
        ends, marks = self.maze.end_cells, defaultdict(set)
        for mark in re.finditer(f"[^{re.escape(''.join(usual))}]", self.symbols):
            cell = mark.start()
            is_terrain = mark[0] == str(self.maze.grid[cell]) and self.maze.grid[cell] > 1
            if cell not in ends and not is_terrain:
                marks[mark[0]].add(cell)
        if self.wall == "X":  # a path among X walls shows only against the blank maze
            walls = (wall.start() for wall in re.finditer("X", self.symbols))
            marks["X"] = {cell for cell in walls if self.maze.grid[cell]} - ends
        return {symbol: cells for symbol, cells in marks.items() if cells}


def find_copies(maze: Maze, lines: list[str]) -> list[Copy]:
    """The copies in the layout that fits best, in order."""
    readings = []
    for wall in wall_symbols(maze, lines):
        for layout in LAYOUTS:
            copies = sorted(_copies(maze, [*map(layout, lines)], wall), key=lambda c: c.lines[0])
            if any(not copy.changed and copy.marks for copy in copies):
                return copies
            readings.append(copies)
    if any(copy.changed == [] for copies in readings for copy in copies):
        return _side_by_side(readings)
    return min(readings, key=lambda copies: min((len(c.changed) for c in copies), default=1e9))


def with_line_breaks(maze: Maze, lines: list[str]) -> list[str]:
    """Cuts into rows each copy of the maze that was printed on a single line."""
    walls, broken = "".join(_wall_patterns(maze)), []
    for line in lines:
        pattern, done = wall_pattern(line, "#"), 0
        while maze.rows > 1 and "#" in walls and (at := pattern.find(walls, done)) >= 0:
            rows = (line[n : n + maze.cols] for n in range(at, at + len(walls), maze.cols))
            broken += [line[done:at], *rows]
            done = at + len(walls)
        broken.append(line[done:])
    return broken


def own_symbols(maze: Maze, role: str) -> list[str]:
    """What had this role in the text that the maze was read from."""
    return [symbol for symbol, given in maze.reading.roles if given == role and symbol != "X"]


def wall_symbols(maze: Maze, lines: list[str]) -> Iterator[str]:
    """What the output may have drawn its walls with, likeliest first."""
    yield "#"
    text = "".join(lines)
    counts = Counter(text[:200_000].replace(" ", ""))
    given = [symbol for symbol, role in maze.reading.roles if role == "wall"]
    common = [symbol for symbol, _ in counts.most_common(2) if symbol != "X"]
    walls = "".join(_wall_patterns(maze)).count("#")
    usual = [s for s in SURE_WALLS + "*+=" if text.count(s) * 2 > walls]  # even among many words
    yield from (symbol for symbol in dict.fromkeys(given + common + usual) if symbol != "#")


def _side_by_side(readings: list[list[Copy]]) -> list[Copy]:
    """An echo of the input and a faulty answer can each have a layout of their own."""
    chosen: list[Copy] = []
    taken: set[int] = set()
    for copy in sorted((c for copies in readings for c in copies), key=lambda c: len(c.changed)):
        if taken.isdisjoint(copy.lines):
            chosen.append(copy)
            taken.update(copy.lines)
    return sorted(chosen, key=lambda copy: copy.lines[0])


@lru_cache(maxsize=2)
def _wall_patterns(maze: Maze) -> list[str]:
    return [wall_pattern(row, "#") for row in maze.text().splitlines()]


def wall_pattern(line: str, wall: str) -> str:
    """The line with # for each wall and a space for everything else."""
    return line.translate({ord(symbol): "#" if symbol == wall else " " for symbol in set(line)})


def _copies(maze: Maze, lines: list[str], wall: str) -> Iterator[Copy]:
    """Each line that has the walls of some row votes for where the maze begins."""
    rows_with = defaultdict(list)
    for row, pattern in enumerate(_wall_patterns(maze)):
        if pattern.strip():
            rows_with[pattern.strip()].append((row, pattern.index("#")))
    patterns = [wall_pattern(line, wall) for line in lines]
    votes: Counter[tuple[int, int, int]] = Counter()
    for number, pattern in enumerate(patterns):
        for row, lead in rows_with.get(pattern.strip(), ()):
            indent = pattern.index("#") - lead
            votes.update([(number - row, 1, indent), (number - 2 * row, 2, indent)])
    if not rows_with:  # with no walls to go by, the start and the finish show the place
        for position, letter in (maze.start, "S"), (maze.finishes[0], "F"):
            found = ((number, line.find(letter)) for number, line in enumerate(lines))
            votes.update((n - position[0], 1, at - position[1]) for n, at in found if at >= 0)
    taken: set[int] = set()
    ranked = sorted(votes, key=lambda place: (-votes[place], place[1], -place[0]))
    for first, pitch, indent in ranked[:MOST_COPIES]:
        span = range(first, first + pitch * maze.rows, pitch)
        between = (line for line in lines[max(first + 1, 0) : span[-1] : 2] if line.strip())
        if taken.isdisjoint(span) and not (pitch == 2 and any(between)):
            taken.update(range(first, span[-1] + 1))
            yield _cut_out(maze, lines, patterns, span, indent, wall)


def _cut_out(
    maze: Maze, lines: list[str], patterns: list[str], span: range, indent: int, wall: str
) -> Copy:
    rows, changed = [], []
    for row, (number, expected) in enumerate(zip(span, _wall_patterns(maze), strict=True)):
        line, pattern = (lines[number], patterns[number]) if 0 <= number < len(lines) else ("", "")
        matches = pattern.strip() == expected.strip()
        at = pattern.index("#") - expected.index("#") if matches and "#" in pattern else indent
        rows.append((" " * -at + line[max(at, 0) :])[: maze.cols].ljust(maze.cols))
        for col, (has, had) in enumerate(() if matches else zip(rows[-1], expected, strict=True)):
            # Another symbol on a wall is a mark, and is judged with the path.
            is_lost = had == "#" and has == " "
            is_added = had != "#" and has == wall != "X"
            if is_lost or is_added:
                changed.append(maze.cell(row, col))
    edge = " " * (maze.width + 1)
    symbols = edge + "  ".join(rows) + edge
    ends = maze.end_cells
    changed += [end.start() for end in re.finditer("[SF]", symbols) if end.start() not in ends]
    return Copy(maze, span, symbols, wall, changed)
