"""What every runner is given, and what it gives back. static/js/runners/contract.d.ts agrees.

A runner sends messages in JSON while the program runs, as it may be killed at any time. Each is a
list of observations, whose "tag" is the name of their class, but the last, which is the Ending.
An observation may also be a row: its tag, and then its fields in order.
"""

import json
from collections.abc import Generator, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args

LINES_PER_FILE = 100_000  # lines are numbered through all the files, so that a line is one integer
MEMORY = 512 * 2**20
COMMONEST = 6  # values in a Tally
LANGUAGES = {"py": "python", "c": "c", "java": "java"}
LANGUAGES |= dict.fromkeys(["cpp", "cc", "cxx", "c++"], "cpp")
VARIANT = {"c": "mazetrace_variant", "cpp": "::mazetrace_variant"}
VARIANT["java"] = "mazetrace.Harness.VARIANT"
Cell = str | int | bool | None
Table = list[list[Cell]]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Limits:
    seconds: float = 5  # of a processor's time, which only backs up the limit on work
    depth: int = 3000  # calls
    steps: int = 200_000  # observations, after which the program runs on unwatched
    printed: int = 200_000  # characters that are observed
    kept: int = 1_000_000  # characters from each end of the output, and of a file
    written: int = 200 * 10**6  # the lecture's program prints the whole maze at every step
    files: int = 50
    work: int = 10**9  # calls and turns of loops, and in C and C++ lines


@dataclass(frozen=True)
class Program:
    """Folders in a path are ignored. A missing file that is read or asked about holds `maze`."""

    files: dict[str, str]  # by bare name, the main one first
    maze: str
    maze_file: str = "Maze.txt"  # it is there from the start, unless this is ""
    never_maze: str = r"^(\.|$|solved|solution|output|out\.|result)"  # names, in lower case
    arguments: list[str] = field(default_factory=list)
    typed: str = ""
    has_end_of_input: bool = False  # otherwise a read past what was typed ends the run
    # For a function that its file never calls: a pattern for its parameters, and the arguments.
    offers: list[tuple[str, list[Any]]] = field(default_factory=list)
    insists: bool = False  # on making that call, even if the file has made one
    watch: Literal["lines", "calls", "nothing"] = "lines"
    limits: Limits = Limits()
    wants_tallies: bool = False
    wants_syntax: bool = False  # it is not run. The observations are Syntax and Warned
    # If there are any, each is run in its place, and gives one Tried. In Python it is the files
    # that differ. A compiled program holds them all, and VARIANT is the number of the one to run.
    variants: list[dict[str, str] | int] = field(default_factory=list)

    @property
    def main(self) -> str:
        return next(iter(self.files), "")

    @property
    def language(self) -> str:
        return language_of(self.main)


@dataclass
class Called:
    name: str  # overloads end in # and a number
    line: int
    text: str  # the arguments
    numbers: list[int]  # the integers among them
    shared: list[int] = field(default_factory=list)  # those in globals, if it has fewer than two


@dataclass
class Returned:
    text: str
    truth: bool | None  # None for no value
    says_no: bool = False  # it is the language's usual way to say "no path"
    number: int | None = None


@dataclass
class Locals:
    text: str  # the variables as the next line begins


@dataclass
class Printed:
    text: str


@dataclass
class Opened:
    """The program has opened the maze. This is sent even past the limit on steps."""

    name: str = ""


@dataclass
class Doubt:
    """It has met something that may differ on its own computer. This too is always sent."""

    kind: Literal["long", "thread", "file", "system", "version"]


@dataclass
class Offered:
    signature: str  # of the function that the runner now calls; the steps are counted afresh


@dataclass
class TestBegan:
    """A test framework makes the next call."""


@dataclass
class Grid:
    number: int  # of a table that is first seen, or has a new shape
    rows: Table


@dataclass
class Put:
    number: int  # of the table in which a cell has changed
    row: int
    col: int
    value: Cell


@dataclass
class Pairs:
    cells: list[tuple[int, int]]  # in a set that is first seen


@dataclass
class Visit:
    first: int  # of a pair that joins or leaves a set or a dict
    second: int
    is_added: bool


@dataclass
class Tally:
    """The values in one variable, or in one field of the structs or objects that it leads to."""

    is_in_record: bool
    total: int
    commonest: list[int]  # how often each occurs; none if they cannot be looked at


@dataclass
class TookPoint:
    """Sent with the tallies: a function is given a struct or an object that holds a position."""

    name: str
    at: str  # the position, as text


@dataclass
class Unchanged:
    line: int  # it is about to run again, and no variable has changed


@dataclass
class BadIndex:
    line: int
    index: int | None
    size: int | None


@dataclass
class NoReturn:
    line: int
    name: str


@dataclass
class CompileError:
    file: str
    line: int  # within that file
    message: str


@dataclass
class Warned:
    file: str
    line: int
    message: str


@dataclass
class Syntax:
    file: str
    tree: Any  # [kind, start, end, name, type, children], in the kinds of repair/syntax.py


@dataclass
class Tried:
    messages: list[str]  # of one variant's run


# An integer says that a line begins. Most observations are these, so they are kept small.
Observation = (
    int | Called | Returned | Locals | Printed | Opened | Offered | TestBegan | Grid | Put | Pairs
    | Visit | Doubt | Tally | TookPoint | Unchanged | BadIndex | NoReturn | CompileError
    | Warned | Syntax | Tried
)  # fmt: skip
TAGS = {record.__name__: record for record in get_args(Observation)}
Kind = Literal[
    "done", "error", "compile", "unbuilt", "package", "input",
    "work", "timeout", "flood", "memory", "stack", "fatal", "recursion", "stopped",
]  # fmt: skip
TOO_LONG = "work", "timeout"
CUT_SHORT = *TOO_LONG, "flood", "memory", "stack", "fatal", "recursion", "stopped"


@dataclass
class Ending:
    kind: Kind
    message: str = ""  # of "package", its name
    line: int = 0
    step: int | None = None  # how many observations came before an uncaught exception
    is_index_error: bool = False
    has_exited: bool = False  # by calling exit()
    printed: str = ""
    written: dict[str, str] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)  # as they were last seen
    paths: list[list[tuple[int, int]]] = field(default_factory=list)
    truth: bool | None = None  # of what an offered function gave
    is_boolean: bool = False
    has_record: bool | None = None  # a struct or a class
    is_full: bool = False  # it met the limit on steps
    is_flooded: bool = False  # it printed more than is observed
    notes: list[str] = field(default_factory=list)


@dataclass
class Run:
    program: Program
    observations: list[Observation]
    ending: Ending

    @cached_property
    def kinds(self) -> set[type]:
        return set(map(type, self.observations))

    def all_of(self, kind: type[Result]) -> list[Result]:
        if kind not in self.kinds:
            return []
        return [seen for seen in self.observations if type(seen) is kind]


# Work that yields each program that it wants run, so that the page and the command can drive it.
Running = Generator[Program, Run, Result]
_IN_ROWS = json.JSONEncoder(
    check_circular=False,
    separators=(",", ":"),
    default=lambda seen: [type(seen).__name__, *vars(seen).values()],
)


def encoded(message: Program | list[Observation] | Ending) -> str:
    if isinstance(message, list):
        return json.dumps(message, default=lambda seen: {"tag": type(seen).__name__} | vars(seen))
    return json.dumps(message, default=vars)


def encoded_in_rows(observations: list[Observation]) -> str:
    """A third of the size, and twice as quick to write and to read."""
    return _IN_ROWS.encode(observations)


def read_program(message: str) -> Program:
    fields = json.loads(message)
    return Program(**fields | {"limits": Limits(**fields["limits"])})


def read_run(program: Program, messages: Iterable[str], cut_short: Ending | None = None) -> Run:
    """`cut_short` is the ending if the messages have none."""
    observations: list[Observation] = []
    for message in map(json.loads, messages):
        if isinstance(message, dict):
            return Run(program, observations, Ending(**message))
        for seen in message:
            if type(seen) is int:
                observations.append(seen)
            elif type(seen) is list:
                observations.append(TAGS[seen.pop(0)](*seen))
            else:
                observations.append(TAGS[seen.pop("tag")](**seen))
    return Run(program, observations, cut_short or Ending("fatal"))


def language_of(name: str) -> str:
    """Empty for a header, and for anything else that is not compiled or run by itself."""
    return LANGUAGES.get(name.rpartition(".")[2].lower(), "") if "." in name else ""
