"""Lets the page make the runs that some work asks for. A worker has one piece of work at a time."""

from dataclasses import dataclass
from typing import Any

from mazetrace.runners.contract import Program, Running, read_run

from .shown import Data


@dataclass
class Work:
    steps: Running[Any]
    program: Program | None = None  # that is being run
    doing: str = ""
    fraction: float | None = None
    is_editing: bool = False  # every program is a version of one


current: list[Work] = []


def begin(steps: Running[Any], doing: str = "", is_editing: bool = False) -> Data:
    current[:] = [Work(steps, doing=doing, is_editing=is_editing)]
    return go_on([])


def go_on(messages: list[str]) -> Data:
    """The next program to run, or the result."""
    work = current[0]
    try:
        if work.program:
            work.program = work.steps.send(read_run(work.program, messages))
        else:
            work.program = next(work.steps)
    except StopIteration as finished:
        current.clear()
        return {"result": finished.value}
    progress = {"doing": work.doing, "fraction": work.fraction}
    program = vars(work.program) | {"limits": vars(work.program.limits)}
    return {"program": program, "is_editing": work.is_editing} | progress
