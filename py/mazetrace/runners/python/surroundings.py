"""What a program finds around it: its files, its streams, and a screen that needs no waiting."""

import builtins
import io
import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from ..contract import Program
from .observer import Observer

MAX_KEPT = 1_000_000  # characters, of a file and of each end of the output
GIVEN = ".given"
INPUT_NAME = re.compile(r"(?<![\w/\\.-])[\w-]+\.(?:txt|csv|dat|in|map|maze)\b")
OUTPUT_NAME = re.compile("solv|solut|out|result|log|path|answer", re.I)
DRAWING = "turtle", "matplotlib", "matplotlib.pyplot", "matplotlib.colors", "matplotlib.animation"
TURTLE = "Turtle Screen setup speed goto penup pendown color stamp shape done tracer update"


class NeedsInput(BaseException):
    """Raised in place of EOFError, once a program has shown that it will only ask again."""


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

    def __init__(self, number: int, show: Callable[[str], None]) -> None:
        self.number, self.show = number, show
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
        self.show(text)
        if self.kept.tell() > 3 * MAX_KEPT:
            whole, self.kept = self.kept.getvalue(), io.StringIO()
            self.beginning = self.beginning or whole[:MAX_KEPT]
            self.kept.write(whole[-MAX_KEPT:])
        return len(text)


class Surroundings:
    """Make it in an empty folder."""

    def __init__(self, program: Program, observer: Observer) -> None:
        self.program, self.observer = program, observer
        self.screen = Screen(1, observer.write)
        self.opened: list[IO[Any]] = []
        self.has_read, self.unanswered = False, 0
        self.real_open, self.real_input = io.open, input
        # Programs that ask whether a file exists need it to be there beforehand.
        said = " ".join([*program.files.values(), *program.arguments, program.typed])
        named = {name for name in INPUT_NAME.findall(said) if not OUTPUT_NAME.search(name)}
        self.copies = {GIVEN, "Maze.txt", "maze.txt", *named} - program.files.keys()
        self.supplied = dict.fromkeys(self.copies, program.given) | program.files
        for name, text in self.supplied.items():
            Path(name).write_bytes(text.encode(errors="replace"))
        self.given = Path(GIVEN).absolute()

    @contextmanager
    def installed(self, main: ModuleType) -> Iterator[None]:
        set_limit, limit = sys.setrecursionlimit, 1000 + 3 * self.program.max_depth
        typed = io.BytesIO(self.program.typed.encode(errors="replace"))
        replacements = [
            *((owner, "open", self._open) for owner in (builtins, io)),
            (builtins, "input", self._input),
            (sys, "stdout", self.screen),
            (sys, "stderr", Screen(2, self.observer.write)),
            (sys, "stdin", io.TextIOWrapper(typed, "utf-8")),
            (sys, "argv", [self.program.main, *self.program.arguments]),
            (sys, "path", [str(Path.cwd()), *sys.path]),
            (sys, "setrecursionlimit", lambda wanted: None),
            (time, "sleep", lambda seconds: None),
            (os, "system", lambda command: 0),
        ]
        modules = {"__main__": main} | {name: Anything(name) for name in DRAWING}
        own = [Path(name).stem for name in self.program.files]
        before = {name: sys.modules.pop(name, None) for name in [*modules, *own]}
        with ExitStack() as undo:
            undo.callback(_restore_modules, before)
            sys.modules.update(modules)
            for owner, name, value in replacements:
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, value)
            undo.callback(set_limit, sys.getrecursionlimit())
            set_limit(limit)
            undo.callback(sys.settrace, sys.gettrace())
            sys.settrace(self.observer.on_call if self.program.is_watched else None)
            yield

    def _open(self, file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> IO[Any]:
        if "r" in mode and isinstance(file, str | Path):
            caller = sys._getframe(1).f_code.co_filename
            is_missing = not Path(file).exists()
            if is_missing and (caller in self.observer.files or "pathlib" in caller):
                file = self.given
            if Path(file).name in self.copies:
                self.has_read = True
                self.observer.emit(["read"])
        self.opened.append(self.real_open(file, mode, *arguments, **keywords))
        return self.opened[-1]

    def _input(self, prompt: object = "") -> str:
        try:
            return self.real_input(prompt)
        except EOFError:
            self.unanswered += 1
            if self.unanswered > 1 or not self.program.typed:
                raise NeedsInput from None
            raise

    def results(self) -> dict[str, Any]:
        for file in self.opened:
            with suppress(OSError, ValueError):
                file.close()  # as Python would on exit
        written = {}
        for path in sorted(filter(Path.is_file, self.given.parent.iterdir()))[:50]:
            with path.open(encoding="utf-8", errors="replace", newline="") as file:
                if (text := file.read(MAX_KEPT)) != self.supplied.get(path.name):
                    written[path.name] = text
        stdout = self.screen.beginning + self.screen.kept.getvalue()
        return {"written": written, "stdout": stdout, "read": self.has_read}


def _restore_modules(before: dict[str, ModuleType | None]) -> None:
    for name, module in before.items():
        sys.modules.pop(name, None)
        sys.modules.update({name: module} if module else {})
