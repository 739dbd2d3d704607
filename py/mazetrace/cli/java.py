"""Runs Java with the machine's JDK. Of the search, only how deep it recurses is observed."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from ..runners.contract import Ending, Program
from ..runners.python.surroundings import INPUT_NAME, MAX_KEPT, OUTPUT_NAME
from .files import decode
from .running import KINDS, run_limited

HERE = Path(__file__).parent
COMPILE_SECONDS = 120
FLAGS = [
    "-Xss64m",
    "-Xmx512m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Dfile.encoding=UTF-8",
]
THROWN = {"OutOfMemoryError": "memory"}


class JavaBuild:
    def __init__(self, files: dict[str, str]) -> None:
        self.files, self.java = files, shutil.which("java") or "java"
        self.temporary = TemporaryDirectory(prefix="mazetrace-", ignore_cleanup_errors=True)
        self.folder = Path(self.temporary.name)
        self.main_class, self.has_record = "", False
        self.failure = self._compile()

    def _compile(self) -> Ending | None:
        if not shutil.which("javac"):
            return {"kind": "unbuilt", "message": "Java needs a JDK, 17 or later, on the PATH."}
        (self.folder / "mazetrace").mkdir()
        shutil.copy(HERE / "Depth.java", self.folder / "mazetrace")
        for name, text in self.files.items():
            (self.folder / name).write_bytes(text.encode(errors="replace"))
        command = [self.java, *FLAGS, str(HERE / "Prepare.java"), *(f"./{n}" for n in self.files)]
        ended = run_limited(command, self.folder, COMPILE_SECONDS)
        lines = [line.split("\t") for line in ended.output.splitlines()]
        errors = [
            {"file": line[1], "line": max(0, int(line[2])), "message": line[3]}
            for line in lines
            if line[0] == "error"
        ]
        if not errors and not (lines and lines[-1][0] == "built"):
            return {"kind": "unbuilt", "message": ended.message}
        if not errors and not lines[-1][1]:
            errors = [{"file": "", "line": 0, "message": "undefined symbol: main"}]
        if errors:
            return {"kind": "compile", "errors": errors[:10], "files": list(self.files)}
        self.main_class, self.has_record = lines[-1][1], lines[-1][2] == "true"
        return None

    def run(self, program: Program, seconds: float) -> Ending:
        if self.failure:
            return self.failure
        report = self.folder / "depth"
        report.write_text("")
        watching = [f"-Dmazetrace.depth={report}"] if program.is_watched else []
        command = [
            self.java,
            *FLAGS,
            *watching,
            "-cp",
            str(self.folder / "classes"),
            self.main_class,
        ]
        named = INPUT_NAME.findall(" ".join(self.files.values()))
        given = {"Maze.txt", "maze.txt", *(name for name in named if not OUTPUT_NAME.search(name))}
        with TemporaryDirectory(dir=self.folder, ignore_cleanup_errors=True) as name:
            for each in given:
                Path(name, each).write_text(program.given, encoding="utf-8")
            ended = run_limited([*command, *program.arguments], Path(name), seconds, program.typed)
            made = [
                path for path in Path(name).iterdir() if path.is_file() and path.name not in given
            ]
            written = {path.name: _beginning(path) for path in made[:50]}
        function, _, depth = report.read_text(encoding="utf-8").partition(" ")
        thrown = re.search(r"^Exception in thread \S+ (?:\w+\.)*((\w+).*)", ended.errors, re.M)
        kind = KINDS.get(ended.kind, "done")
        if thrown:
            is_waiting = thrown[2] == "NoSuchElementException" and "System.in" in str(self.files)
            kind = "input" if is_waiting else THROWN.get(thrown[2], "error")
        return {
            "kind": kind,
            "message": thrown[1] if thrown else ended.message,
            "written": written,
            "stdout": ended.output,
            "read": True,
            "has_record": self.has_record,
            "recursion": [function, None, int(depth or 0)],
        }

    def close(self) -> None:
        self.temporary.cleanup()


def _beginning(path: Path) -> str:
    with path.open("rb") as file:
        return decode(file.read(MAX_KEPT))
