"""Runs a student's program exactly as it was written."""

import ast
import inspect
import sys
from collections.abc import Callable
from contextlib import chdir, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from ..contract import Ending, Program
from .observer import MAX_PRINTED, Observer, TooDeep
from .surroundings import NeedsInput, Surroundings
from .values import truth_of

KINDS: dict[type, str] = {
    TooDeep: "recursion",
    RecursionError: "recursion",
    MemoryError: "memory",
    NeedsInput: "input",
    EOFError: "input",
    ModuleNotFoundError: "package",
}


def observe(program: Program, send: Callable[[str], None]) -> None:
    """Sends the stream as JSON lists."""
    main, ending = ModuleType("__main__"), Ending(kind="done")
    with TemporaryDirectory() as folder, chdir(folder):
        others = [str(Path(name).absolute()) for name in program.files if name != program.main]
        observer = Observer([program.main, *others], program.max_depth, send)
        observer.emit(["files", list(program.files)])
        around = Surroundings(program, observer)
        vars(main).update(__file__=str(Path(program.main).absolute()), exit=sys.exit, quit=sys.exit)
        try:
            with around.installed(main):
                _run(program, around, vars(main), ending)
        except SystemExit:
            ending["exited"] = True
        except BaseException as error:
            ending |= _failure(error, observer)
        ending |= around.results()
    observer.flush()
    shared = [value for name, value in vars(main).items() if name[:2] != "__"]
    observer.look_at(shared)
    observer.note_paths(shared)
    ending["tables"] = [table.rows for table in observer.watcher.tables.values()]
    ending |= {"paths": observer.paths, "compared": _compared(program.files[program.main])}
    ending["has_record"] = any(map(_has_record, program.files.values()))
    ending["quoted"] = "\n".join(program.files.values())
    ending |= {"full": observer.full, "flooded": observer.printed >= MAX_PRINTED}
    observer.batch.append(ending)
    observer.send_batch()


def _run(program: Program, around: Surroundings, names: dict[str, Any], ending: Ending) -> None:
    observer = around.observer
    try:
        exec(compile(_tidied(program.files[program.main]), program.main, "exec"), names)
    except SystemExit:  # unittest.main() ends so
        ending["exited"] = True
    function = _function_to_call(names)
    has_searched = observer.recursed or (function and function.__name__ in observer.called)
    if not function or around.has_read or (has_searched and not program.insists):
        return
    signature = inspect.signature(function)
    for arguments in program.offers:
        with suppress(TypeError):
            signature.bind(*arguments)
            break
    else:
        return
    if not observer.printed or has_searched:
        observer.emit(["reset"])
    ending |= {"offered": True, "exited": False}
    observer.lines_seen.clear()
    observer.paths.clear()
    observer.watcher.tables.clear()
    observer.look_at(arguments)
    result = function(*(tuple(a) if _is_pair(a) else a for a in arguments))
    ending |= {"truth": truth_of(result), "boolean": isinstance(result, bool)}


def _is_pair(value: object) -> bool:
    return isinstance(value, list) and isinstance(value[0], int)


def _function_to_call(names: dict[str, Any]) -> Any:
    """In a file that only defines things: solve, or else the one function that calls itself."""
    functions = {name: each for name, each in names.items() if inspect.isfunction(each)}
    recursive = [each for name, each in functions.items() if name in each.__code__.co_names]
    if callable(names.get("solve")) and hasattr(names["solve"], "__name__"):
        return names["solve"]
    return recursive[0] if len(recursive) == 1 else None


def _tidied(source: str) -> str:
    return source.lstrip("\ufeff").replace("\xa0", " ")


@lru_cache(maxsize=8)
def _nodes(source: str) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(_tidied(source))))
    except (SyntaxError, ValueError, RecursionError):
        return []


def _has_record(source: str) -> bool:
    """A class or a named tuple, other than one of tests."""
    nodes = _nodes(source)
    classes = [n for n in nodes if isinstance(n, ast.ClassDef)]
    calls = [ast.unparse(n.func).rpartition(".")[2] for n in nodes if isinstance(n, ast.Call)]
    has_class = any("TestCase" not in str([*map(ast.unparse, n.bases)]) for n in classes)
    return has_class or bool({"namedtuple", "NamedTuple", "SimpleNamespace"} & set(calls))


def _compared(source: str) -> list[tuple[int, str]]:
    """Each single character that a line tests something against."""
    nodes = _nodes(source)
    named = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    sides = [(n.lineno, s) for n in nodes if isinstance(n, ast.Compare) for s in n.comparators]
    values = [(line, named.get(getattr(side, "id", ""), side)) for line, side in sides]
    texts = [(line, getattr(value, "value", None)) for line, value in values]
    return [(line, text) for line, text in texts if isinstance(text, str) and len(text) == 1]


def _failure(error: BaseException, observer: Observer) -> Ending:
    line = error.lineno if isinstance(error, SyntaxError) else 0
    # Freeing a long traceback in one go overflows the browser's stack, so it is unlinked. Each
    # frame holds its caller's, so the innermost is freed first.
    link, frames = error.__traceback__, []
    while link:
        if (file := link.tb_frame.f_code.co_filename) in observer.files:
            line = observer.numbered(file, link.tb_lineno)
        frames.append(link.tb_frame)
        link.tb_next, link = None, link.tb_next
    while frames:
        frames.pop()
    detail = error.msg if isinstance(error, SyntaxError) else str(error)[:300]
    ending = {"kind": KINDS.get(type(error), "error"), "line": line}
    ending["message"] = f"{type(error).__name__}: {detail}"
    ending["out_of_range"] = isinstance(error, IndexError)
    if isinstance(error, ModuleNotFoundError):
        ending["message"] = (error.name or detail).partition(".")[0]
    if error is observer.raised and not observer.full:
        ending["at"] = observer.raised_at
    return ending
