"""Runs a student's program exactly as it was written."""

import ast
import inspect
import json
import re
import sys
from collections.abc import Callable
from contextlib import chdir, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from mazetrace.runners.contract import Ending, Kind, Offered, Program, Tried, encoded
from mazetrace.runners.results import written_in

from .doubts import doubt_about
from .observer import Observer, Stop
from .surroundings import Screen, surroundings
from .syntax import syntax_of
from .tracer import Tracer
from .values import truth_of
from .work import compile_counted

KINDS: dict[type, Kind] = {RecursionError: "recursion", MemoryError: "memory", EOFError: "input"}
REHEARSAL = """
def solve(depth):
    print(depth)
    return depth and solve(depth - 1)
"""


def observe(program: Program, send: Callable[[str], None]) -> None:
    """Sends the contract's messages."""
    if program.wants_syntax:
        send(encoded([*syntax_of(program.files)]))
    elif not program.variants:
        return _observe_once(program, send)
    for changed in program.variants:
        assert isinstance(changed, dict)
        messages: list[str] = []
        offers = json.loads(json.dumps(program.offers))  # a run marks the grid that it is given
        _observe_once(
            replace(program, files=program.files | changed, offers=offers), messages.append
        )
        send(encoded([Tried(messages)]))
    return send(encoded(Ending("done")))


def rehearse() -> None:
    """A new interpreter's first run is slow, so this takes that turn."""
    observe(Program({"main.py": REHEARSAL}, "S F\n", offers=[("", [2])]), lambda message: None)


def _observe_once(program: Program, send: Callable[[str], None]) -> None:
    main, ending = ModuleType("__main__"), Ending("done")
    with TemporaryDirectory() as folder, chdir(folder):
        observer = Observer(program, send)
        tracer, screen = Tracer(observer), Screen(1, observer)
        vars(main).update(__file__=str(Path(program.main).absolute()), exit=sys.exit, quit=sys.exit)
        try:
            with surroundings(program, observer, main, screen):
                _run(program, tracer, vars(main), ending)
        except SystemExit:
            ending.has_exited = True
        except BaseException as error:
            ending = _failure(error, tracer)
        ending.written = written_in(Path(folder), program)
    observer.flush()
    shared = [value for name, value in vars(main).items() if name[:2] != "__"]
    observer.look_at(shared)
    observer.note_paths(shared)
    observer.tally(shared)
    observer.send_batch()
    ending.printed, ending.paths = screen.beginning + screen.kept.getvalue(), observer.paths
    ending.tables = [table.rows for table in observer.watcher.tables.values()]
    if not program.variants:  # they are only judged, and this is a third of their time
        ending.has_record = any(map(_has_record, program.files.values()))
    ending.is_full, ending.is_flooded = observer.is_full, observer.printed >= program.limits.printed
    send(encoded(ending))


def _run(program: Program, tracer: Tracer, names: dict[str, Any], ending: Ending) -> None:
    observer = tracer.observer
    code = compile_counted(_tidied(program.files[program.main]), program.main)
    tracer.begin()
    try:
        exec(code, names)
    except SystemExit:  # unittest.main() ends so
        ending.has_exited = True
    function = _function_to_call(names)
    has_searched = tracer.recursed or (function and function.__name__ in tracer.called)
    if not function or observer.has_opened or (has_searched and not program.insists):
        return
    signature = inspect.signature(function)
    for pattern, arguments in program.offers:
        with suppress(TypeError):
            if re.search(pattern, str(signature)) and signature.bind(*arguments):
                break
    else:
        return
    observer.send_batch(Offered(f"{function.__name__}{signature}"))
    tracer.begin()
    observer.paths.clear()
    observer.watcher.tables.clear()
    observer.look_at(arguments)
    ending.has_exited = False
    result = function(*(tuple(a) if _is_pair(a) else a for a in arguments))
    ending.truth, ending.is_boolean = truth_of(result), isinstance(result, bool)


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


def _has_record(source: str) -> bool:
    """A class or a named tuple, other than one of tests."""
    try:
        nodes = list(ast.walk(ast.parse(_tidied(source))))
    except (SyntaxError, ValueError, RecursionError):
        return False
    classes = [n for n in nodes if isinstance(n, ast.ClassDef)]
    calls = {_last_name(n.func) for n in nodes if isinstance(n, ast.Call)}
    has_class = any("TestCase" not in str([*map(_last_name, n.bases)]) for n in classes)
    return has_class or bool({"namedtuple", "NamedTuple", "SimpleNamespace"} & calls)


def _last_name(node: ast.expr) -> str:
    """Of `unittest.TestCase`, TestCase. `ast.unparse` would be slow to import in the page."""
    return getattr(node, "attr", getattr(node, "id", ""))


def _failure(error: BaseException, tracer: Tracer) -> Ending:
    observer = tracer.observer
    line = error.lineno if isinstance(error, SyntaxError) else 0
    # Freeing a long traceback in one go overflows the browser's stack, so it is unlinked. Each
    # frame holds its caller's, so the innermost is freed first.
    link, frames = error.__traceback__, []
    while link:
        if (file := link.tb_frame.f_code.co_filename) in observer.files:
            line = observer.numbered(file, link.tb_lineno)
        frames.append(link.tb_frame)
        link.tb_next, link = None, link.tb_next
    if doubt := doubt_about(error, frames):
        observer.note(doubt)
    is_shallow = len(frames) < observer.limits.depth
    while frames:
        frames.pop()
    detail = error.msg if isinstance(error, SyntaxError) else str(error)[:300]
    ending = Ending(KINDS.get(type(error), "error"), f"{type(error).__name__}: {detail}", line or 0)
    ending.is_index_error = isinstance(error, IndexError)
    if isinstance(error, RecursionError) and is_shallow:  # the interpreter's stack, not our limit
        ending.kind = "stack"
    if isinstance(error, Stop):
        ending.kind = error.args[0]
    if isinstance(error, ModuleNotFoundError):
        ending.kind, ending.message = "package", (error.name or detail).partition(".")[0]
    if error is tracer.raised and not observer.is_full:
        ending.step = tracer.raised_at
    return ending
