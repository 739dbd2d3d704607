"""Tells an exception that the program's own computer might not have raised."""

import io
import sys
from types import FrameType, ModuleType

from mazetrace.runners.contract import Doubt

OF_THE_SYSTEM = {"ctypes", "curses", "getpass", "locale", "multiprocessing", "os", "signal", "sys"}
OF_THE_SYSTEM |= {"subprocess", "termios", "threading", "time", "tkinter", "tty", "webbrowser"}
OF_PYTHON_2 = {"raw_input", "xrange", "unicode"}


def why_failure_may_be_unfair(error: BaseException, frames: list[FrameType]) -> Doubt | None:
    """Returns a Doubt if the error might not happen on the student's own computer, or else None.

    Its kind is "version" for Python 2 code, "file" for a missing file whose name lacks "solved", or
    "system". `frames` are those of the traceback, the innermost last.
    """
    if _is_of_another_python(error):
        return Doubt("version")
    if isinstance(error, FileNotFoundError):
        return None if "solved" in str(error.filename).lower() else Doubt("file")
    return Doubt("system") if _is_of_the_system(error, frames) else None


def _is_of_another_python(error: BaseException) -> bool:
    """Says whether the error comes of Python 2 code, such as `print x` or `raw_input`."""
    if isinstance(error, SyntaxError):
        return error.msg.startswith("Missing parentheses in call to")
    return isinstance(error, NameError) and error.name in OF_PYTHON_2


def _is_of_the_system(error: BaseException, frames: list[FrameType]) -> bool:
    """Says whether the error may come of the operating system, or of what this Python lacks."""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return error.obj.__name__ in OF_THE_SYSTEM
    if isinstance(error, ImportError):
        return error.name in sys.stdlib_module_names
    if isinstance(error, OSError):
        return not isinstance(error, io.UnsupportedOperation)
    module = str(frames[-1].f_globals.get("__name__")) if frames else ""
    return module.partition(".")[0] in OF_THE_SYSTEM
