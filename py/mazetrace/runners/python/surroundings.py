"""What a program finds around it: its streams, its files, and a screen that needs no waiting."""

import builtins
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.machinery import SourceFileLoader
from os import path
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from mazetrace.runners.contract import Program

from .disk import Disk
from .observer import Observer
from .repeatable import chance, clock, threads
from .work import TICK, compile_counted, counter

DRAWING = "turtle", "matplotlib", "matplotlib.pyplot", "matplotlib.colors", "matplotlib.animation"
TURTLE = "Turtle Screen setup speed goto penup pendown color stamp shape done tracer update"
FROM_A_PACKAGE = re.compile(r"^\s*(?:from|import) (\w+)(\.| import )(\w+)", re.M)
ABOUT_A_FILE = (os, "stat"), (os, "access"), (os, "remove"), (path, "exists"), (path, "isfile")


class Anything(ModuleType):
    """Stands in for a drawing package, so that the search runs without the drawing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)
        return TURTLE.split() if name == "__all__" else self

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter((self, self))  # as in `figure, axes = subplots()`

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (type("Drawing", (), {"__getattr__": lambda _, name: self}),)


class Bytes(io.RawIOBase):
    def __init__(self, screen: io.TextIOBase) -> None:
        self.screen = screen

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.screen.write(bytes(data).decode(errors="replace"))
        return len(data)


class Screen(io.TextIOBase):
    """A standard stream. A TextIOWrapper would be several times slower for a flood of prints."""

    encoding, errors = "utf-8", "strict"

    def __init__(self, number: int, observer: Observer) -> None:
        self.number, self.observer, self.most = number, observer, observer.limits.kept
        self.kept, self.beginning = io.StringIO(), ""
        self.buffer = Bytes(self)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.number

    def reconfigure(self, **settings: Any) -> None:
        """It takes any text as it is."""

    def write(self, text: str) -> int:
        self.kept.write(text)
        self.observer.write(text)
        if self.kept.tell() > 3 * self.most:
            whole, self.kept = self.kept.getvalue(), io.StringIO()
            self.beginning = self.beginning or whole[: self.most]
            self.kept.write(whole[-self.most :])
        return len(text)


class Keyboard(io.BytesIO):
    def __init__(self, program: Program, observer: Observer) -> None:
        super().__init__(program.typed.encode(errors="replace"))
        self.has_end, self.observer = program.has_end_of_input, observer

    def read1(self, size: int | None = -1) -> bytes:
        return super().read1(size) or self._ran_out()

    def read(self, size: int | None = -1) -> bytes:
        return super().read(size) + self._ran_out()

    def _ran_out(self) -> bytes:
        return b"" if self.has_end else self.observer.stop("input")


@contextmanager
def surroundings(
    program: Program, observer: Observer, main: ModuleType, screen: Screen
) -> Iterator[None]:
    """Use it in an empty folder."""
    replacements = [
        *((owner, "open", Disk.redirected(io.open, opens=True)) for owner in (builtins, io)),
        *((owner, name, Disk.redirected(getattr(owner, name))) for owner, name in ABOUT_A_FILE),
        *((os, name, lambda *_, **__: 0) for name in ("system", "chdir", "mkdir", "makedirs")),
        (sys, "stdout", screen),
        (sys, "stderr", Screen(2, observer)),
        (sys, "stdin", io.TextIOWrapper(Keyboard(program, observer), "utf-8")),
        (sys, "argv", [program.main, *program.arguments]),
        (sys, "path", [str(Path.cwd()), *sys.path]),
        (sys, "setrecursionlimit", lambda wanted: None),
        (SourceFileLoader, "source_to_code", _counting_own_modules(observer)),
        *clock(),
        *chance(),
        *threads(observer),
    ]
    vars(builtins)[TICK] = counter(program.limits.work, lambda: observer.stop("work"))
    modules = {"__main__": main} | {name: Anything(name) for name in DRAWING}
    own = [Path(name).stem for name in program.files]
    packages = _own_packages(program, own)
    modules |= packages
    own += [f"{package}.{name}" for package in packages for name in own]
    before = {name: sys.modules.pop(name, None) for name in [*modules, *own]}
    with ExitStack() as undo:
        undo.callback(Disk(program, observer).close)
        undo.callback(_restore_modules, before)
        sys.modules.update(modules)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(1000 + 3 * program.limits.depth)
        for owner, name, value in replacements:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        undo.callback(sys.settrace, sys.gettrace())
        yield


def _own_packages(program: Program, own: list[str]) -> dict[str, ModuleType]:
    """The program's files are all in one folder, which stands for each that it imports from."""
    source, packages = "\n".join(program.files.values()), {}
    for name, how, module in FROM_A_PACKAGE.findall(source):
        is_others = name in sys.stdlib_module_names or name in ("numpy", *DRAWING)
        if module in own and not is_others and (how == "." or name not in own):
            packages[name] = ModuleType(name)
            packages[name].__path__ = [str(Path.cwd())]
    return packages


def _counting_own_modules(observer: Observer) -> Callable[..., CodeType]:
    usual: Callable[..., CodeType] = SourceFileLoader.source_to_code

    def source_to_code(loader: Any, source: bytes, file: str, *rest: Any, **named: Any) -> CodeType:
        if file in observer.files:
            return compile_counted(source, file)
        return usual(loader, source, file, *rest, **named)

    return source_to_code


def _restore_modules(before: dict[str, ModuleType | None]) -> None:
    for name, module in before.items():
        sys.modules.pop(name, None)
        sys.modules.update({name: module} if module else {})
