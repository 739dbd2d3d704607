"""A step of a trace as an SVG picture."""

import re
from collections.abc import Iterable
from html import escape

from ..maze import Maze
from ..trace import CELL_MASK, Trace, effect_of

INK, THREAD, PATH = "#27334a", "#c2570c", "#0f766e"
TINTS = {"dead": "#eceef2", "visited": "#dbe7fa", "visited-back": "#ecdffa", "path": "#cdeee6"}
SHAPES = {
    "dead": ("m-.16-.16l.32.32m0-.32l-.32.32", "#6b7588"),
    "frontier": ("m-.22 0a.22.22 0 1 0 .44 0a.22.22 0 1 0-.44 0", "#2563c9"),
    "frontier-back": ("m0-.26l.26.26l-.26.26l-.26-.26z", "#7c3fc4"),
}
STYLE = (
    'stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif" '
    'font-size=".55" font-weight="bold" text-anchor="middle"'
)
LARGEST_SIDE, LARGEST_CELL = 2048, 32  # pixels


def svg(maze: Maze, trace: Trace, step: int, title: str, path: Iterable[int] = ()) -> str:
    """`path` is drawn as a line as far as the trace has marked it by this step."""
    paints: dict[int, str] = {}
    stack: list[int] = []
    for event in trace.events[:step]:
        cell, (verb, paint) = event & CELL_MASK, effect_of(event)
        if verb == "push":
            stack.append(cell)
        elif verb == "pop":
            stack.pop()
        if paint:
            paints[cell] = paint

    def at(cell: int) -> str:
        return "{1} {0}".format(*maze.position(cell))

    def shapes(paint: str, outline: str) -> str:
        return "".join(f"M{at(cell)}{outline}" for cell, has in paints.items() if has == paint)

    def line(cells: list[int]) -> str:
        return f"M{'L'.join(map(at, cells))}h0" if cells else ""

    marked = [cell for cell in path if paints.get(cell) == "path"]
    parts = [_filled(shapes(paint, "m-.5-.5h1v1h-1z"), tint) for paint, tint in TINTS.items()]
    parts += [_walls(maze)]
    parts += [_stroked(shapes(paint, shape), ink, 0.08) for paint, (shape, ink) in SHAPES.items()]
    parts += [_stroked(line(stack), THREAD, 0.2), _stroked(line(marked), PATH, 0.34)]
    for cost in re.finditer(b"[\2-\11]", maze.grid):
        parts.append(_letter(at(cost.start()), str(cost[0][0]), INK))
    ends = {maze.start_cell: "S"} | dict.fromkeys(sorted(maze.finish_cells), "F")
    for cell, letter in ends.items():
        disc = f"M{at(cell)}m-.42 0a.42.42 0 1 0 .84 0a.42.42 0 1 0-.84 0"
        parts += [_filled(disc, PATH if letter == "F" else THREAD)]
        parts += [_letter(at(cell), letter, "#fff")]
    scale = max(1, min(LARGEST_CELL, LARGEST_SIDE // max(maze.rows, maze.cols)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{maze.cols * scale}" '
        f'height="{maze.rows * scale}" viewBox="-.5 -.5 {maze.cols} {maze.rows}" role="img" '
        f"{STYLE}>\n"
        f"<title>{escape(title)}</title>\n"
        f'<rect x="-.5" y="-.5" width="{maze.cols}" height="{maze.rows}" fill="#fff"/>\n'
        f"{''.join(parts)}</svg>\n"
    )


def _walls(maze: Maze) -> str:
    def runs(tiles: bytes) -> list[tuple[int, int]]:
        return [(run.start(), len(run[0])) for run in re.finditer(b"\0+", tiles)]

    rows = [maze.grid[maze.cell(row, 0) : maze.cell(row, maze.cols)] for row in range(maze.rows)]
    across = [(row, col, size) for row, tiles in enumerate(rows) for col, size in runs(tiles)]
    if not maze.thin:
        blocks = (f"M{col - 0.5} {row - 0.5}h{size}v1h-{size}z" for row, col, size in across)
        return _filled("".join(blocks), INK)
    lines = [f"M{col} {row}h{size - 1}" for row, col, size in across]
    for col in range(maze.cols):
        tiles = maze.grid[maze.cell(0, col) :: maze.width][: maze.rows]
        lines += [f"M{col} {row}v{size - 1}" for row, size in runs(tiles)]
    return _stroked("".join(lines), INK, 0.22)


def _filled(outline: str, colour: str) -> str:
    return f'<path d="{outline}" fill="{colour}"/>\n' if outline else ""


def _stroked(outline: str, colour: str, width: float) -> str:
    pen = f'fill="none" stroke="{colour}" stroke-width="{width}"'
    return f'<path d="{outline}" {pen}/>\n' if outline else ""


def _letter(place: str, letter: str, colour: str) -> str:
    return f'<text transform="translate({place})" y=".2" fill="{colour}">{letter}</text>\n'
