"""This module is what the page calls in its workers. No other touches JavaScript."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, RawIOBase
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

import js
import pyodide_js
from polyscript import xworker
from pyodide.ffi import JsException, to_js

from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.trace import Trace

from . import answer

MORE = Path("/lib/more.zip")
BUFFER = 2**19  # bytes; each read of a user's file takes about a millisecond
LONG_SOLVE = 1_500_000  # characters
# Pyodide polls this for a signal, which lets a busy search report without being written to.
TICKER = """
let due = performance.now() + 200;
return {
  get 0() {
    if (performance.now() < due) return 0;
    due = performance.now() + 200;
    return signal;
  },
  set 0(_) {},
};
"""
LOCK_DOWN = """
for (const owner of [globalThis, navigator])
  for (let holder = owner; holder; holder = Object.getPrototypeOf(holder))
    for (const name of names) delete holder[name];
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * 65536 > limit) throw new RangeError("out of memory");
  return grow.call(this, pages);
};
"""
STORAGE = ["caches", "indexedDB", "storage", "storageBuckets", "serviceWorker", "cookieStore"]
STORAGE += ["Worker", "SharedWorker", "BroadcastChannel", "locks"]
STORAGE += ["webkitRequestFileSystem", "webkitRequestFileSystemSync"]


def call(name: str, arguments: str, uploads: Any = None) -> Any:
    """Carries out a request of the page's, and returns an array of the reply's JSON and buffers.

    `name` is such as "solving.solve", and `arguments` is JSON. It returns None if the request needs
    modules that `add_modules` has yet to bring.
    """
    try:
        return _call(name, arguments, uploads)
    except ImportError:
        if str(MORE) in sys.path:
            raise
        return None


def add_modules(archive: Any) -> None:
    """Makes the rest of our package importable, from a zip that the page has fetched."""
    list(walk_packages())  # this imports them, and only a loaded package learns of a new zip
    _add_zip(MORE, archive)


def _add_zip(path: Path, archive: Any) -> None:
    """Saves a zip's bytes at that file path, and lets Python import from it.

    Packages that are loaded already find their modules in it too. A second call does nothing.
    """
    if str(path) in sys.path:  # two requests may have missed it at once
        return
    path.write_bytes(archive.to_bytes())
    sys.path.append(str(path))
    for name, module in list(sys.modules.items()):
        if isinstance(getattr(module, "__path__", None), list):
            module.__path__.append(f"{path}/{name.replace('.', '/')}")


def _call(name: str, arguments: str, uploads: Any) -> Any:
    """Answers a request of the page's, and returns a JavaScript array of its JSON and buffers.

    `uploads` has pairs of a file path and a browser's File, if any. A solve of a very large maze
    also posts its progress to the page.
    """
    extras: dict[str, Any] = {}
    if uploads:
        files = [
            (path, file.size, lambda file=file: BufferedReader(Blob(file), BUFFER))
            for path, file in uploads
        ]
        extras = {"uploads": files}
    with _reporting(extras, name == "solving.solve" and len(arguments) > LONG_SOLVE):
        text, buffers = answer(name, arguments, **extras)
    return to_js([text, *buffers])


def lock_down(whole_library: Any = None) -> None:
    """Readies this worker for a student's code, by removing its storage and capping its memory.

    It first adds `whole_library`, if given, to the import path, and warms Python up.
    """
    if whole_library:
        _add_zip(Path("/lib/whole.zip"), whole_library)
    from mazetrace.runners.contract import MEMORY
    from mazetrace.runners.python import harness

    harness.rehearse()
    js.Function("names", "limit", LOCK_DOWN)(to_js(STORAGE), MEMORY)


def install(wheel: Any) -> None:
    """Makes a package such as numpy importable, from a wheel that the page has fetched."""
    from mazetrace.runners.python import packages

    packages.install(wheel.to_bytes())


def observe(program: str) -> None:
    """Runs a student's program, given as JSON, and posts what is observed to the page."""
    from mazetrace.runners.contract import read_program
    from mazetrace.runners.python import harness

    harness.observe(read_program(program), xworker.postMessage)


class Blob(RawIOBase):
    """This is a file of the user's. Only the parts that are read come into memory."""

    def __init__(self, file: Any) -> None:
        self.file, self.at = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        """Moves to a place in the file, as any file's `seek` does, and returns that place."""
        self.at = max(0, offset + (0, self.at, self.file.size)[whence])
        return self.at

    def readall(self) -> bytes:
        """Returns the rest of the file."""
        return self._read_next(self.file.size)

    def readinto(self, buffer: Any) -> int:
        """Fills the buffer with the next bytes, and returns how many there were."""
        data = self._read_next(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def _read_next(self, most: int) -> bytes:
        """Reads up to `most` more bytes. It raises MazeError if the browser cannot read them."""
        part = self.file.slice(self.at, self.at + most)
        try:
            data = bytes(js.FileReaderSync.new().readAsArrayBuffer(part).to_bytes())
        except JsException as error:
            raise MazeError("The file cannot be read. Has it been moved?") from error
        self.at += len(data)
        return data


@contextmanager
def _reporting(extras: dict[str, Any], wanted: bool) -> Iterator[None]:
    """Has a long search post its number of steps to the page now and then, if that is wanted.

    It does so by adding a "watch" function to `extras`, for a `with` block.
    """

    def watch(trace: Trace) -> None:
        """Arranges for the trace's number of steps to be posted to the page now and then."""
        signal.signal(signal.SIGUSR1, lambda *_: xworker.postMessage(len(trace)))
        pyodide_js.setInterruptBuffer(js.Function("signal", TICKER)(int(signal.SIGUSR1)))

    if not wanted:
        yield
        return
    extras["watch"] = watch
    try:
        yield
    finally:
        pyodide_js.setInterruptBuffer(None)
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
