"""Runs a student's program for its observations: Python in a child process, C and C++ in Node."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any

from ..errors import MazeError
from ..lab.program import Program
from .running import run_limited
from .site import COMPILER, SOURCE, fill_vendor

ENDINGS = {"timeout": "timeout", "memory-limit": "memory", "output-limit": "flood"}
COMPILE_SECONDS = 120
NEEDS_NODE = (
    "C and C++ need a compiler. mazetrace runs its own Clang under Node.js, which is not on the "
    "PATH. Install Node.js 20 or later, or use the page."
)


def observe_python(program: Program, seconds: float) -> list[Any]:
    with TemporaryDirectory(prefix="mazetrace-", ignore_cleanup_errors=True) as name:
        job, log = Path(name, "program.json"), Path(name, "stream.jsonl")
        job.write_text(json.dumps(program), encoding="ascii")
        log.touch()
        command = [sys.executable, "-m", "mazetrace.cli.trace_child", str(job), str(log)]
        stopped = run_limited(command, Path(name), seconds)
        whole_lines = log.read_text(encoding="ascii").split("\n")[:-1]
    stream = [seen for line in whole_lines for seen in json.loads(line)]
    if not stream or not isinstance(stream[-1], dict):
        stream.append({"kind": ENDINGS.get(stopped.kind, "fatal")})
    return stream


def find_node() -> str:
    """Also makes sure that there is a compiler for it to run."""
    node = shutil.which("node")
    if not node:
        raise MazeError(NEEDS_NODE)
    if not COMPILER.is_dir():
        fill_vendor()
    return node


class Compiler:
    """The page's own runner. It stays warm, and compiles a program once for all its runs."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def observe(self, program: Program, seconds: float) -> list[Any]:
        if not self.process:
            command = [find_node(), str(SOURCE / "static/js/cpp/node-service.js")]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        # The service keeps the program's time limit itself. This one is for the compiler.
        watchdog = Timer(COMPILE_SECONDS + seconds, self.process.kill)
        watchdog.start()
        try:
            self.process.stdin.write(json.dumps([program, seconds]).encode() + b"\n")
            self.process.stdin.flush()
            stream: list[Any] = []
            for line in self.process.stdout:
                stream += json.loads(line) if line.endswith(b"\n") else []
                if stream and isinstance(stream[-1], dict):
                    return stream
        finally:
            watchdog.cancel()
        self.close()
        return [{"kind": "unbuilt", "message": "it ran out of time or memory"}]

    def close(self) -> None:
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None
