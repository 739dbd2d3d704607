"""Every listing is run, and must do what the engine's trace says, line for line."""

import random
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings, strategies

import mazetrace
from mazetrace.solvers import search
from mazetrace.solvers.moves import HEURISTICS
from mazetrace.solvers.table import ALGORITHMS, MISTAKES
from mazetrace.trace import CELL_MASK, KIND_SHIFT, Trace
from mazetrace.views.line_notes import notes_at
from mazetrace.views.listing import listing
from mazetrace.views.narration import Narrator
from mazetrace.views.stepper import Stepper
from mazetrace.views.textbook import LANGUAGES, marker_at, parse_listing

from oracles import LECTURE, drawn, maze_texts, room
from shared_files import ROOT

METHODS = ALGORITHMS | MISTAKES
WIDEST = 55
every_algorithm = pytest.mark.parametrize("algorithm", METHODS)


def source_of(algorithm, language="python"):
    name = f"{METHODS[algorithm].listing}.{LANGUAGES[language].suffix}"
    return (ROOT / "static/listings" / name).read_text(encoding="utf-8")


def expected(solution):
    events = enumerate(solution.trace.events, 1)
    return [(marker_at(solution, n), solution.maze.position(e & CELL_MASK)) for n, e in events]


def cell_of(moment):
    """The cell that the listing's own variables say that a line was about."""
    own = moment.variables
    if moment.marker == "add":
        return own["to"]
    return own["cell"] if moment.marker == "walk" else (own["row"], own["col"])


@every_algorithm
@settings(max_examples=40)
@given(
    text=maze_texts("   2", largest=4),
    order=strategies.permutations("RLUD").map("".join),
    diagonal=strategies.booleans(),
    heuristic=strategies.sampled_from(list(HEURISTICS)),
    weight=strategies.sampled_from([0, 1, 2.5]),
)
def test_python_listings_follow_the_engine(algorithm, text, order, diagonal, heuristic, weight):
    method, maze = METHODS[algorithm], mazetrace.read(text, weights=True)
    guidance = heuristic if method.guided else None, weight if method.weighted else 1
    solution = search(maze, algorithm, order, diagonal and method.diagonal, None, *guidance)
    if len(solution.trace) > 2000:
        return
    stepper = Stepper(solution, source_of(algorithm))
    for (marker, cell), (moment, *_) in zip(expected(solution), stepper.steps[1:], strict=True):
        has_own_cell = marker in (
            "enter",
            "found",
            "mark",
            "dead-end",
            "erase",
            "take",
            "add",
            "walk",
        )
        if has_own_cell and algorithm != "dead-end-fill":
            assert cell_of(moment) == cell
    if not solution.gave_up:
        assert stepper.result == solution.solved
        assert stepper.helpers.path - {*solution.path[-1:]} == set(solution.path[:-1])
    for step in range(len(stepper.steps)):
        assert all(n["sentence"].endswith(".") for n in notes_at(stepper, Narrator(solution), step))


def test_each_look_says_why_it_was_refused():
    solution = mazetrace.solve(LECTURE)
    notes = notes_at(Stepper(solution, source_of("backtrack")), Narrator(solution), 7)
    assert [note["sentence"] for note in notes if note["marker"] in ("look", "call")] == [
        "Refused: (1, 8) is a wall.",
        "Refused: (1, 6) was tried already.",
        "Refused: (0, 7) is a wall.",
        "(2, 7) is open, and nothing rules it out.",
        "Recursive case: call again for (2, 7). This call waits for the answer.",
    ]


def test_a_search_that_is_too_long_is_stepped_only_so_far():
    solution = mazetrace.solve(room(8, sealed=True), "backtrack-forget")
    assert len(Stepper(solution, source_of("backtrack-forget")).steps) == 20_001


@every_algorithm
def test_every_listing_fits_and_has_the_markers_of_the_python_one(algorithm):
    def markers(language):
        lines = parse_listing(source_of(algorithm, language), algorithm)
        assert max(len(line.text) for line in lines) <= WIDEST
        return {marker for line in lines for marker in line.markers}

    for language in "pseudocode", *METHODS[algorithm].languages:
        assert markers(language) == markers("python")


@every_algorithm
def test_the_engines_lit_line_is_the_one_that_recorded_the_step(algorithm):
    maze = mazetrace.read(LECTURE)
    trace, recorded = Trace(maze), {}

    def record(event):
        caller = sys._getframe(1)
        recorded[event >> KIND_SHIFT] = caller.f_code.co_filename, caller.f_lineno
        trace.events.append(event)

    trace.record = record
    search(maze, algorithm, trace=trace)
    shown = listing(METHODS[algorithm].search)
    for kind, (file, number) in recorded.items():
        ran = (ROOT / file).read_text(encoding="utf-8").splitlines()[number - 1]
        assert shown.text.splitlines()[shown.lines[kind] - 1] == ran


def with_notes(algorithm, language):
    """The listing, printing the marker and the cell beside each line that makes a step."""
    lines, before, after = [], ("found", "mark", "erase", "dead-end"), ("enter", "take")
    waiting = ""
    for text, (marker, *_) in (
        (each.text, each.markers or [""])
        for each in parse_listing(source_of(algorithm, language), algorithm)
    ):
        cell = {"add": "r, c", "begin": "start.row, start.col"}.get(marker, "row, col")
        note = f'note("{marker}", {cell});'
        is_step = marker != "dead-end" or algorithm == "backtrack"
        if marker in ("visit", "goal"):  # by now the cell has a name, and Ada has said begin
            lines, waiting = [*lines, waiting], ""
        elif marker in after:
            waiting = note
        elif marker in (*before, "add", "begin") and is_step:
            lines.append(note)
        lines.append(text)
    return "\n".join(lines)


def program_for(language, names):
    listings, calls = [], []
    for number, name in enumerate(names):
        body = with_notes(name, language)
        start = "start.row, start.col" if METHODS[name].recursive else "start"
        if language == "cpp":
            listings.append(f"namespace n{number} {{\n{body}\n}}")
            calls.append(f"reset(); cout << n{number}::solve({start}) << endl;")
        elif language == "java":
            listings.append(f"static class N{number} extends Program {{\n{body}\n}}")
            calls.append(f"System.out.println(new N{number}().solve({start}) ? 1 : 0);")
        else:
            run = f"Maze := Blank; Solved := False; Solve ({start}, Solved);"
            calls.append(
                f'declare\n{body}\nbegin {run} Put_Line ((if Solved then "1" else "0")); end;'
            )
    return {"LISTINGS": "\n".join(listings), "CALLS": "\n".join(calls)}


def random_mazes():
    rng = random.Random(1)
    yield from (LECTURE.replace("+", "S"), drawn("#####/#S#F#/#####"))
    for _ in range(40):
        cells = [*rng.choices("#  3", k=18), "S", "F"]
        rng.shuffle(cells)
        rows = ["#" + "".join(cells[at : at + 5]) + "#" for at in range(0, 20, 5)]
        yield drawn("/".join(["#" * 7, *rows, "#" * 7]))


TOOLS = {
    "cpp": ("program.cpp", "g++ -std=c++17 -Wall -Werror program.cpp -o program", "./program"),
    "java": ("Program.java", "javac Program.java", "java Program"),
    "ada": ("program.adb", "gnatmake -q -gnat2012 program.adb", "./program"),
}


@pytest.mark.parametrize("language", TOOLS)
def test_compiled_listings_follow_the_engine(language, tmp_path):
    file, build, run = TOOLS[language]
    if not shutil.which(build.split()[0]):
        pytest.skip(f"{build.split()[0]} is absent")
    names = [name for name in METHODS if language in METHODS[name].languages]
    for group in ([n for n in names if n in ALGORITHMS], [n for n in names if n in MISTAKES]):
        if not group:
            continue
        text = (ROOT / "tests/listings" / file).read_text()
        for gap, filling in program_for(language, group).items():
            text = text.replace(gap, filling)
        (tmp_path / file).write_text(text)
        subprocess.run(build.split(), cwd=tmp_path, check=True)
        mazes = [mazetrace.read(each, weights=True) for each in random_mazes()]
        mazes = [maze for maze in mazes if not any(search(maze, n).gave_up for n in group)]
        typed = "".join(f"{maze}\n" for maze in mazes) + "#\n"
        output = subprocess.check_output(run.split(), cwd=tmp_path, input=typed, text=True)
        solutions = [search(maze, name) for maze in mazes for name in group]
        for solution, line in zip(solutions, output.splitlines(), strict=True):
            steps = [f"{marker} {row} {col}" for marker, (row, col) in expected(solution)]
            assert line.split(",") == [*steps, str(int(solution.solved))]
