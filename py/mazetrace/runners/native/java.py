"""Runs Java with the machine's JDK. The folder jvm holds the Java side."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial

from mazetrace.mazes.errors import MazeError
from mazetrace.runners.contract import (
    CompileError,
    Ending,
    Observation,
    Program,
    Run,
    Syntax,
    Tried,
    encoded,
)
from mazetrace.runners.languages import language_of
from mazetrace.runners.results import written_in

from .jdk import find_jdk
from .jobs import job_folder, new_folder, remove_folder, sent_in
from .sandboxes import Sandbox

PASSED_ON = "maze_file", "never_maze", "has_end_of_input", "wants_tallies", "watch"


class JavaBuild:
    """This compiles Java files once, in a temporary folder, and runs them any number of times.

    `failure` is an Ending if they did not compile, and otherwise None.
    """

    def __init__(self, files: dict[str, str], sandbox: Sandbox) -> None:
        """Compiles the files in a new temporary folder, and keeps any failure in `failure`."""
        self.files, self.sandbox = files, sandbox
        self.folder = new_folder()
        self.main_class, self.sources, self.has_record = "", "", False
        self.errors: list[Observation] = []
        try:
            self.failure = self._compile()
        except BaseException:  # even Ctrl-C leaves no copy of the source
            self.close()
            raise

    def close(self) -> None:
        """Deletes the folder that holds the sources and their classes."""
        remove_folder(self.folder)

    def _compile(self) -> Ending | None:
        """Compiles the Java files, with added calls that observe them, and returns None or why not.

        On success it notes facts such as `main_class`. On failure it returns an Ending of the kind
        "compile", with the compiler's errors added to `errors`, or "unbuilt" for any other cause,
        such as no JDK.
        """
        try:
            jdk = find_jdk(self.sandbox)
        except MazeError as error:
            return Ending("unbuilt", str(error))
        for name, text in self.files.items():
            source = text.lstrip("\ufeff").replace("\r\n", "\n")
            (self.folder / name).write_bytes(source.encode(errors="replace"))
        names = [f"./{name}" for name in self.files]
        ended = jdk.run(["-cp", str(jdk.our_classes), "mazetrace.Prepare", *names], [self.folder])
        for word, *rest in (line.split("\t") for line in ended.printed.splitlines()):
            if word == "error":
                self.errors.append(CompileError(rest[0], max(0, int(rest[1])), rest[2]))
            elif word == "built" and rest[0]:
                self.main_class, self.has_record, self.sources = rest[0], rest[1] == "true", rest[2]
                return None
            elif word == "built":
                self.errors.append(CompileError("", 0, "undefined symbol: main"))
        why = ended.message or "it compiles as written, but not with the hooks that watch it"
        return Ending("compile") if self.errors else Ending("unbuilt", why)

    def _classes(self) -> list[str]:
        """Lists the full names of the compiled classes, such as "maze.Solver"."""
        folder = self.folder / "classes"
        paths = (each.relative_to(folder).with_suffix("") for each in folder.rglob("*.class"))
        return [".".join(path.parts) for path in paths]

    def run(self, program: Program) -> Run:
        """Runs the built program, and returns what was observed and how it ended.

        With `program.wants_syntax` it only parses the files. With `program.variants` it runs each
        of those edited versions, and gives one Tried for each. If the build failed, the run holds
        the errors.
        """
        if self.failure:
            return Run(program, self.errors, self.failure)
        if program.wants_syntax:
            return self._syntax(program)
        if not program.variants:
            return self._run_once(program, 0)
        with ThreadPoolExecutor(os.cpu_count()) as pool:  # most of a run is Java's own start
            numbers = (it for it in program.variants if isinstance(it, int))
            runs = [*pool.map(partial(self._run_once, program), numbers)]
        tried = [Tried([encoded(run.observations), encoded(run.ending)]) for run in runs]
        return Run(program, [*tried], Ending("done"))

    def _syntax(self, program: Program) -> Run:
        """Parses the Java files, and returns a Run whose observations are their syntax trees.

        If the trees cannot be read, as when they are too long, it has none and ends in "flood".
        """
        jdk = find_jdk(self.sandbox)
        names = [f"./{name}" for name in self.files if language_of(name) == "java"]
        arguments = ["-cp", str(jdk.our_classes), "mazetrace.Syntax", *names]
        trees = jdk.run(arguments, [self.folder]).printed.splitlines()
        with suppress(ValueError):  # a huge program's is cut short
            pairs = zip(names, map(json.loads, trees), strict=True)
            return Run(program, [Syntax(name[2:], tree) for name, tree in pairs], Ending("done"))
        return Run(program, [], Ending("flood"))

    def _run_once(self, program: Program, variant: int) -> Run:
        """Runs the compiled program once, in a new folder inside the sandbox.

        `variant` is the number of the edited version to run, of those compiled in. 0 is the
        original.
        """
        jdk = find_jdk(self.sandbox)
        with job_folder(program) as job:
            (job / "maze").write_bytes(program.maze.encode(errors="replace"))
            settings = vars(program.limits) | {name: getattr(program, name) for name in PASSED_ON}
            settings |= {"job": job, "classes": ",".join(self._classes())}
            settings |= {"main_class": self.main_class, "sources": self.sources, "variant": variant}
            flags = [f"-D{name}={value}" for name, value in settings.items()]
            path = f"{self.folder / 'classes'}{os.pathsep}{jdk.our_classes}"
            arguments = [*flags, "-cp", path, "mazetrace.Launch", *program.arguments]
            writable, readable = [job / "run", job / "messages"], [job, self.folder]
            ended = jdk.run(arguments, writable, readable, program.limits, program.typed)
            ended.written = written_in(job / "run", program)
            # Java itself may refuse to start, and then nothing of ours has run.
            has_failed = ended.kind == "done" and ended.message
            run = sent_in(job, program, replace(ended, kind="error") if has_failed else ended)
        run.ending = replace(
            run.ending, printed=ended.printed, written=ended.written, has_record=self.has_record
        )
        run.ending.is_full |= len(run.observations) >= program.limits.steps
        return run
