"""Runs a student's program for its observations: Python and Java as children, C and C++ in Node."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Any

from ..errors import MazeError
from ..grading.evidence import Result, Running
from ..runners.contract import Program
from .java import JavaBuild
from .running import KINDS, run_limited
from .site import COMPILER, SOURCE, fill_vendor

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
        command = [sys.executable, "-m", "mazetrace.runners.python.child", str(job), str(log)]
        stopped = run_limited(command, Path(name), seconds)
        whole_lines = log.read_text(encoding="ascii").split("\n")[:-1]
    stream = [seen for line in whole_lines for seen in json.loads(line)]
    if not stream or not isinstance(stream[-1], dict):
        stream.append({"kind": KINDS.get(stopped.kind, "fatal")})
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
        if not self.process or self.process.poll() is not None:
            command = [find_node(), str(SOURCE / "static/js/cpp/node-service.js")]
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process = self.process
        assert process.stdin and process.stdout
        # The service keeps the program's time limit itself. This one is for the compiler.
        watchdog = Timer(COMPILE_SECONDS + seconds, process.kill)
        watchdog.start()
        try:
            process.stdin.write(json.dumps([program, seconds]).encode() + b"\n")
            process.stdin.flush()
            stream: list[Any] = []
            for line in process.stdout:
                stream += json.loads(line) if line.endswith(b"\n") else []
                if stream and isinstance(stream[-1], dict):
                    return stream
        finally:
            watchdog.cancel()
        self.close()
        return [{"kind": "unbuilt", "message": "it ran out of time or memory"}]

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            with process:
                process.kill()


class Runner:
    """For one program after another, in any language."""

    def __init__(self) -> None:
        self.compiler = Compiler()
        self.java: JavaBuild | None = None
        self.is_closed = False

    def observe(self, program: Program, seconds: float) -> list[Any]:
        if self.is_closed:
            raise KeyboardInterrupt  # another thread was interrupted
        if program.language == "python":
            return observe_python(program, seconds)
        if program.language != "java":
            return self.compiler.observe(program, seconds)
        if not self.java or self.java.files != program.files:
            self.java = JavaBuild(program.files)
        return [self.java.run(program, seconds)]

    def drive(self, running: Running[Result], seconds: float) -> Result:
        """Runs each program that it asks for."""
        try:
            program = next(running)
            while True:
                program = running.send(self.observe(program, seconds))
        except StopIteration as finished:
            result: Result = finished.value
            return result
        finally:
            if self.java:
                self.java.close()
            self.java = None

    def close(self) -> None:
        self.is_closed = True
        self.compiler.close()
