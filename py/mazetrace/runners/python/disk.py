"""This module applies the contract's rule for files to each way in which Python reaches one."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, ClassVar
from weakref import WeakSet

from mazetrace.runners.contract import Doubt, Opened, Program
from mazetrace.runners.languages import bare_name

from .observer import Observer

# These use a file on their caller's behalf. Any other library's files are its own business.
HELPERS = {"argparse", "codecs", "fileinput", "genericpath", "numpy", "pathlib", "shutil"}


class Disk:
    """This puts a program's files in the current folder, and gives the maze for missing ones."""

    current: ClassVar["Disk"]  # numpy keeps the first `open` that it sees, for all later runs

    def __init__(self, program: Program, observer: Observer) -> None:
        """Writes the program's files and its maze into the current folder."""
        Disk.current, self.program, self.observer = self, program, observer
        self.copies: set[str] = set()  # of the maze
        self.open_files = WeakSet[IO[Any]]()  # weak, so that dropping a file still closes it
        for name, text in program.files.items():
            Path(name).write_bytes(text.encode(errors="replace"))
        self._supply(program.maze_file)

    @staticmethod
    def redirected(function: Callable[..., Any], opens: bool = False) -> Callable[..., Any]:
        """Wraps a function such as `open`, so that the student's calls use the current folder.

        A file path loses its folders, and a missing file may be made with the maze in it. `opens`
        says that the function is `open`.
        """

        def redirect(file: Any = None, *arguments: Any, **keywords: Any) -> Any:
            """Calls the wrapped function, on the bare file name if the student's code called it."""
            disk, file = Disk.current, keywords.pop("path", file)
            if (
                not (isinstance(file, str | Path) and disk._is_called_by_student())
                or Path(file).is_dir()
            ):
                return function(file, *arguments, **keywords)
            name = bare_name(str(file))
            mode = (arguments[0] if arguments else keywords.get("mode", "r")) if opens else "?"
            disk._prepare(name, mode)
            result = function(name, *arguments, **keywords)
            if opens:
                disk.open_files.add(result)
            return result

        return redirect

    def _is_called_by_student(self) -> bool:
        """Says whether the call comes from the student's program, and not from a library."""
        frame = sys._getframe(2)
        while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in HELPERS:
            frame = frame.f_back
        return frame.f_code.co_filename in self.observer.files

    def _prepare(self, name: str, mode: str) -> None:
        """Gets a file ready to be opened in that mode. The mode "?" only asks about the file.

        A missing file that is read or asked about may be given the maze, and reading the maze is
        reported. A copy of the maze that is to be written is deleted first.
        """
        if "r" in mode or mode == "?":
            self._supply(name)
        if "r+" in mode.replace("b", "") and not Path(name).exists():
            self.observer.note(Doubt("file"))  # an earlier run may have left it on their computer
        if name in self.copies and "r" in mode:
            self.observer.note(Opened(name))
        elif name in self.copies and mode != "?":
            self.copies.remove(name)  # it was only asked about, and now it is the program's
            Path(name).unlink(missing_ok=True)

    def _supply(self, name: str) -> None:
        """Writes the maze to a file of that name, unless the file exists.

        It does nothing if the name matches the program's `never_maze`, as an answer file's does, or
        if the limit on copies has been reached.
        """
        program = self.program
        has_room = len(self.copies) < program.limits.files
        if has_room and not re.search(program.never_maze, name.lower()):
            with suppress(OSError, ValueError), Path(name).open("xb") as file:
                file.write(program.maze.encode(errors="replace"))
                self.copies.add(name)

    def close(self) -> None:
        """Closes the files that the student's program left open, as Python does on exit."""
        for file in list(self.open_files):
            with suppress(OSError, ValueError):
                file.close()
