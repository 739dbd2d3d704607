"""What the page asks of Python. A request names a module here and a function in it."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.reading.assemble import Correctable

from . import current
from .shown import board


def answer(name: str, arguments: str, **extras: Any) -> tuple[str, list[Any]]:
    """The reply as JSON, in which {"buffer": n} stands for the nth of the buffers beside it."""
    module, function = name.split(".")
    handler: Callable[..., object] = getattr(import_module(f".{module}", __name__), function)
    given = json.loads(arguments)
    try:
        current.use(given.pop("assignment", None))
        reply: dict[str, Any] = {"value": handler(**given, **extras)}
    except MazeError as error:
        options = [option._asdict() for option in error.options]
        problem = {"message": str(error), "line": error.line, "column": error.column}
        preview = board(error.preview) if isinstance(error, Correctable) else None
        reply = {"problem": {**problem, "options": options, "preview": preview}}
    buffers: list[Any] = []

    def set_aside(buffer: object) -> dict[str, int]:
        buffers.append(buffer)
        return {"buffer": len(buffers) - 1}

    return json.dumps(reply, default=set_aside), buffers
