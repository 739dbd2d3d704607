"""Runs a student's unmodified code on one maze. The page does this in a worker it throws away."""

import builtins
import inspect
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import IO, Any

from .observer import FILE_NAME, MAX_PRINTED, Observer, TooDeep, truth_of
from .watch import grid_text, is_position

MAX_ANSWER = 10**6
NO_SOLVER = "Define solve(maze, row, col), or read Maze.txt and write solvedMaze.txt."

Ending = dict[str, Any]


def observe(code: str, maze_text: str, send: Callable[[str], None]) -> None:
    """Sends the stream as JSON lists."""
    rows = maze_text.splitlines()
    observer = Observer(rows, send)
    ending: Ending = {"kind": "done"}
    opened: list[IO[Any]] = []
    with TemporaryDirectory() as folder, chdir(folder):
        for name in "Maze.txt", "maze.txt":
            Path(name).write_text(maze_text)
        try:
            with _watched(observer, opened):
                ending |= _run(code, rows, observer, opened)
        except SystemExit:
            ending["exited"] = True
        except BaseException as error:
            ending = _failure(error, observer)
        ending |= _files(opened)
    observer.flush()
    observer.watcher.compare_grids()
    ending["grids"] = [*ending.get("grids", []), *observer.watcher.drawings()]
    ending |= {"full": observer.full, "flooded": observer.printed >= MAX_PRINTED}
    observer.batch.append(ending)
    observer.send_batch()


def _run(code: str, rows: list[str], observer: Observer, opened: list[IO[Any]]) -> Ending:
    names: dict[str, Any] = {"__name__": "__main__", "__file__": str(Path(FILE_NAME).absolute())}
    names |= {"exit": sys.exit, "quit": sys.exit}
    exec(compile(code.lstrip("\ufeff").replace("\xa0", " "), FILE_NAME, "exec"), names)
    if _reads_the_maze(opened):
        return {}
    solve = names.get("solve")
    if not callable(solve):
        return {"kind": "no-solver", "message": NO_SOLVER}
    if not observer.printed:
        observer.emit(["reset"])
    grid = [list(row) for row in rows]
    start = divmod("".join(rows).index("S"), len(rows[0]))
    observer.watcher.grids.clear()
    observer.watcher.look_among([grid])
    observer.lines_seen.clear()
    for arguments in (grid, *start), (grid, start), (grid,):
        if _accepts(solve, arguments):
            result = solve(*arguments)
            is_path = isinstance(result, list | tuple) and all(map(is_position, result))
            path = list(result)[:MAX_ANSWER] if is_path else []
            said = {"truth": truth_of(result), "boolean": isinstance(result, bool)}
            return {**said, "path": path, "grids": [grid_text(result)]}
    return {"kind": "no-solver", "message": f"solve needs more arguments than it gets. {NO_SOLVER}"}


def _accepts(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bool:
    with suppress(TypeError):
        return bool(inspect.signature(function).bind(*arguments))
    return False


@contextmanager
def _watched(observer: Observer, opened: list[IO[Any]]) -> Iterator[None]:
    real_open = io.open

    def open_and_note(*arguments: Any, **keywords: Any) -> IO[Any]:
        opened.append(real_open(*arguments, **keywords))
        return opened[-1]

    screen = SimpleNamespace(write=observer.write, flush=observer.flush, isatty=bool)
    replacements = [(builtins, "open", open_and_note), (io, "open", open_and_note)]
    streams = {"stdout": screen, "stderr": screen, "stdin": io.StringIO(), "argv": [FILE_NAME]}
    with ExitStack() as undo:
        for owner, name, value in [*replacements, *((sys, *each) for each in streams.items())]:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(1000 + 3 * observer.max_depth)
        undo.callback(sys.settrace, sys.gettrace())
        sys.settrace(observer.on_call)
        yield


def _reads_the_maze(opened: list[IO[Any]]) -> bool:
    return any(str(file.name).lower().endswith("maze.txt") for file in opened)


def _files(opened: list[IO[Any]]) -> Ending:
    for file in opened:
        with suppress(OSError, ValueError):
            file.close()  # as Python would on exit
    answers = [path for path in Path().iterdir() if path.name.lower() == "solvedmaze.txt"]
    files: Ending = {"script": _reads_the_maze(opened)}
    for path in answers[:1]:
        files |= {"file": path.name, "answer": path.read_text("utf-8", "replace")[:MAX_ANSWER]}
    return files


def _failure(error: BaseException, observer: Observer) -> Ending:
    line = error.lineno if isinstance(error, SyntaxError) else 0
    # Freeing a long traceback in one go overflows the browser's stack, so it is unlinked.
    link = error.__traceback__
    while link:
        if link.tb_frame.f_code.co_filename == FILE_NAME:
            line = link.tb_lineno
        link.tb_next, link = None, link.tb_next
    kinds = {TooDeep: "recursion", RecursionError: "recursion", MemoryError: "memory"}
    kind = "input" if isinstance(error, EOFError) else kinds.get(type(error), "error")
    detail = error.msg if isinstance(error, SyntaxError) else str(error)[:300]
    ending = {"kind": kind, "line": line, "message": f"{type(error).__name__}: {detail}"}
    if error is observer.raised and not observer.full:
        ending["at"] = observer.raised_at
    return ending
