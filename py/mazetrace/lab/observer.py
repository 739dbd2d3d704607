"""Turns a running program into a stream of observations, sent out while it runs."""

import dis
import json
import sys
from collections.abc import Callable
from functools import cache
from inspect import CO_GENERATOR, CO_OPTIMIZED
from types import CodeType, FrameType
from typing import Any

from .watch import Watcher, is_position

FILE_NAME = "your_code.py"
MAX_OBSERVATIONS, MAX_PRINTED = 200_000, 200_000
LARGEST_BATCH = 256  # at most this much is lost if the interpreter dies


class TooDeep(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Observer:
    def __init__(self, rows: list[str], send: Callable[[str], None]) -> None:
        self.send = send
        self.batch: list[Any] = []
        self.count = self.printed = self.next_send = 0
        self.full = False
        self.watcher = Watcher(rows, self.emit)
        self.max_depth = 1000 + 4 * sum(len(row) - row.count("#") for row in rows)
        self.stored = [False]  # for each active call, whether its last line assigns to an item
        self.lines_seen: dict[int, bool] = {}  # the same for each line so far
        self.raised: BaseException | None = None
        self.raised_at, self.unwinding = 0, False
        self.unfinished_line = ""

    def emit(self, observation: Any) -> None:
        if self.full:
            return
        self.count += 1
        self.batch.append(observation)
        if self.count < self.next_send:
            return
        self.next_send = min(self.count + min(self.count // 64, LARGEST_BATCH), MAX_OBSERVATIONS)
        self.full = self.count >= MAX_OBSERVATIONS
        if self.full:
            sys.settrace(None)  # the program runs on, so that a slow one still gets its verdict
        self.send_batch()

    def send_batch(self) -> None:
        self.send(json.dumps(self.batch))
        self.batch = []

    def write(self, text: str) -> int:
        """Stands in for standard output."""
        if self.printed < MAX_PRINTED:
            self.unfinished_line += text[: MAX_PRINTED - self.printed]
            self.printed += len(text)
            if "\n" in text or self.printed >= MAX_PRINTED:
                self.flush()
        return len(text)

    def flush(self) -> None:
        if self.unfinished_line:
            self.emit(["print", self.unfinished_line])
            self.unfinished_line = ""

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename != FILE_NAME or code.co_name.endswith(("comp>", "expr>")):
            return None
        if not code.co_flags & CO_OPTIMIZED:  # the file itself, or the body of a class
            return self._on_top_level
        if len(self.stored) > self.max_depth:
            raise TooDeep
        self.stored.append(False)
        variables = frame.f_locals
        names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
        values = [variables.get(name) for name in names]
        text = ", ".join(map(self._show, values, names))
        numbers = [] if code.co_flags & CO_GENERATOR else _numbers(values)
        self.emit(["call", code.co_name, frame.f_lineno, text, numbers])
        return self._on_event

    def _on_top_level(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event != "return":
            self._on_event(frame, event, argument)
        return self._on_top_level

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if self.stored[-1]:
            self.watcher.compare_grids()
        if self.watcher.sets:
            self.watcher.compare_sets()
        if event == "line":
            line, self.unwinding = frame.f_lineno, False
            if line not in self.lines_seen:
                self.lines_seen[line] = line in _storing_lines(frame.f_code)
                own = (value for name, value in frame.f_globals.items() if name[:2] != "__")
                local = [] if frame.f_locals is frame.f_globals else frame.f_locals.values()
                self.watcher.look_among([*local, *own])
            self.stored[-1] = self.lines_seen[line]
            self.emit(line)
        elif event == "return":
            self.stored.pop()
            if self.unwinding:
                self.emit(["return", f"raised {type(self.raised).__name__}", None])
            else:
                self.emit(["return", self._show(argument, ""), truth_of(argument)])
        elif event == "exception" and not isinstance(argument[1], StopIteration):
            if argument[1] is not self.raised:
                self.raised, self.raised_at = argument[1], self.count
            self.unwinding = True
        return self._on_event

    def _show(self, value: object, name: str) -> str:
        """Short, and without running any of the student's own methods."""
        if value is None or type(value) in (bool, float) or is_position(value):
            return repr(value)[:40]
        if type(value) is int:
            return repr(value) if abs(value) < 10**12 else "…"
        if type(value) is str:
            return repr(value[:20])
        if isinstance(value, list | set | dict | tuple):
            is_grid = isinstance(value, list) and value and isinstance(value[0], list | str)
            return name if name and is_grid else f"{name or type(value).__name__}[{len(value)}]"
        return name or type(value).__name__


def truth_of(value: object) -> bool | None:
    if value is None:
        return None
    if isinstance(value, int | float):
        return 0 < value < float("inf")  # -1 and infinity are common ways to say "no path"
    return bool(value) if isinstance(value, list | tuple | set | dict | str) else True


def _numbers(values: list[Any]) -> list[int]:
    numbers: list[int] = []
    for value in values:
        if type(value) is int:
            numbers.append(value)
        elif is_position(value):
            numbers += value
        elif type(value).__module__ == "__main__":
            fields = getattr(value, "__dict__", {}).values()
            numbers += [field for field in fields if type(field) is int][:2]
    return [number for number in numbers[:6] if abs(number) < 10**6]


@cache
def _storing_lines(code: CodeType) -> set[int | None]:
    stores = (
        op for op in dis.get_instructions(code) if op.opname in ("STORE_SUBSCR", "STORE_SLICE")
    )
    return {op.positions.lineno for op in stores if op.positions}
