"""Sets a program its maze: as it was pasted, or a test maze written in the same way."""

import re
from pathlib import PurePosixPath

from ..errors import MazeError
from ..maze import Maze
from ..runners.contract import Program, language_of

LARGEST, MOST_FILES, MOST_TEXT = 100, 50, 2_000_000
MAIN = re.compile(r"\bmain\s*\(")
COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|$)", re.S)


def program_for(
    files: dict[str, str],
    text: str,
    maze: Maze | None,
    arguments: list[str],
    typed: str,
    insists: bool = False,
) -> Program:
    """`maze` is what the text was read as, if it could be read."""
    if maze and max(maze.rows, maze.cols) > LARGEST:
        raise MazeError(f"A program can be watched on mazes of up to {LARGEST}×{LARGEST} cells.")
    if len(files) > MOST_FILES or sum(map(len, files.values())) + len(text) > MOST_TEXT:
        raise MazeError(f"The limit is {MOST_FILES} files, and {MOST_TEXT:,} characters in all.")
    bare = {PurePosixPath(name.replace("\\", "/")).name: files[name] for name in files}
    if len(bare) < len(files) or not all(name.strip(".") for name in bare):
        raise MazeError("Each of the program's files needs a name of its own.")
    offers: list[list[object]] = []
    if maze:
        grid = [list(re.sub(r"\d", " ", row)) for row in maze.text().splitlines()]
        offers = [[grid, *maze.start], [grid, list(maze.start)], [grid]]
    max_depth = 1000 + 4 * max(maze.open_count if maze else 0, 500)
    typed += "\n" if typed and not typed.endswith("\n") else ""
    return Program(bare, text, arguments, typed, offers, insists, max_depth)


def written_like(maze: Maze, model: Maze, model_text: str) -> str:
    """The maze in the symbols of another, and with its separators and its size line."""
    symbols = {role: symbol for symbol, role in reversed(model.reading.roles)}
    usual = {"wall": "#", "floor": " ", "start": "S", "finish": "F"}
    if symbols.get("start") == "+":  # the lecture's mark, which no program looks for
        del symbols["start"]
    table = {ord(symbol): symbols.get(role, symbol) for role, symbol in usual.items()}
    rows = [model.reading.separator.join(row.translate(table)) for row in maze.text().splitlines()]
    heading = ""
    if model.reading.has_size_line:
        heading = "".join(model_text.splitlines(True)[: model.reading.lines[0] - 1])
        stated = [int(number) for number in re.findall(r"\d+", heading)]
        is_turned = stated[:2] == [model.cols, model.rows] != [model.rows, model.cols]
        sizes = [maze.cols, maze.rows] if is_turned else [maze.rows, maze.cols]
        heading = re.sub(r"\d+", lambda _: str(sizes.pop(0)), heading, count=2)
    return heading + "\n".join(rows) + "\n"


def main_first(files: dict[str, str]) -> dict[str, str]:
    """The main file is the C or C++ one with main(), or the Python one that no other imports."""
    sources = [name for name in files if language_of(name) not in ("", "java")]
    if not sources:
        raise MazeError("None of these is a program, whose name ends in .py, .c or .cpp.")
    compiled = [name for name in sources if language_of(name) != "python"]
    if compiled:
        main = min(compiled, key=lambda name: not has_main(files[name]))
    else:
        main = min(sources, key=lambda name: is_imported(name, files))
    return {main: files[main]} | files


def has_main(source: str) -> bool:
    return bool(MAIN.search(COMMENT.sub("", source)))


def is_imported(name: str, files: dict[str, str]) -> bool:
    module = re.escape(PurePosixPath(name.replace("\\", "/")).stem)
    others = (text for other, text in files.items() if other != name and language_of(other))
    return any(re.search(rf"^\s*(from|import) {module}\b", text, re.M) for text in others)
