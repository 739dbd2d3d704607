"""Proposes an [assignment] from one sample maze and a solution that is known to be right."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from mazetrace.assignment.generated_suite import MazeKind, maze_of
from mazetrace.assignment.inputs import Inputs, program_for
from mazetrace.assignment.judge import judge_text
from mazetrace.assignment.judge.answers import USUAL_MOVES
from mazetrace.assignment.judge.denials import find_denial
from mazetrace.assignment.table import Assignment
from mazetrace.assignment.writing import filled, text_of
from mazetrace.runners.contract import Ending, Opened, Run, Running
from mazetrace.tutor.suite_run import HOPELESS
from mazetrace.tutor.trying import try_on
from mazetrace.views.wording import TERMINAL_CODE

from .sample import ROOMY, Guess, guesses_for

SECONDS, MOST_GUESSES, MOST_TRIED = 2, 24, 8
NAME = "maze.txt"
WAYS = [((), ""), (("{file}",), ""), ((), "{file}"), ((), "{text}")]  # arguments, and what is typed
START_WAYS = [
    (("{file}", "{start_row}", "{start_col}"), ""),
    (("{start_row}", "{start_col}"), ""),
    (("{file}", "{start_col}", "{start_row}"), ""),
    (("{start_col}", "{start_row}"), ""),
    (("{start_row}", "{start_col}"), "{text}"),
    ((), "{start_row} {start_col}"),
    ((), "{start_row}\n{start_col}"),
]
PROBES = MazeKind(7, 12, 1), MazeKind(12, 7, 1), MazeKind(100, 100, 1)
NO_PATH_PROBES = MazeKind(7, 8, cut=0.5), MazeKind(9, 9, 1, cut=0.8)
UNSOLVED = (
    "No way was found to give your solution the sample and read its answer. Fill in the rest."
)
ONLY_THE_SAMPLE = "Your solution answers the sample in this way, but not other mazes like it."


class Proposal(NamedTuple):
    """This is an assignment worked out from a sample, with notes for the instructor."""

    assignment: Assignment
    notes: list[str]  # what the instructor must check


def propose(sample: str, files: dict[str, str]) -> Running[Proposal]:
    """Works out an assignment's settings from a sample maze, by running a solution to it.

    If the program cannot be run or understood, it returns its best guess, with a note that says so.

    Parameters:
        sample: the text of one maze, as students are given it.
        files: the solution, with its main file first. Without any, only the format is proposed.

    It raises MazeError if the sample cannot be read. It yields each program that it wants run.
    """
    guesses = guesses_for(sample)
    if not files:
        return Proposal(guesses[0].table, ["Only how a maze is written was worked out."])

    fitting: list[Assignment] = []
    yes_or_no: list[Assignment] = []
    for alike in _ways_to_run(guesses):
        run = yield from _on_the_sample(files, sample, alike[0])
        if run.ending.kind in HOPELESS:
            return Proposal(guesses[0].table, ["Your solution could not be run."])
        file = next((opened.name for opened in run.all_of(Opened)), "")
        if bool(file) == (alike[0].table.typed == "{text}"):
            continue
        alike = [guess._replace(table=guess.table._replace(file=file)) for guess in alike]
        fitting = list(_answering(alike, run.ending))
        if fitting:
            break
        if run.ending.kind == "done":
            where = next(iter(run.ending.written), "")
            yes_or_no += [it.table._replace(answer="yes-no", answer_file=where) for it in alike[:4]]

    for table in islice(fitting or yes_or_no, MOST_TRIED):
        table = yield from _with_no_path(files, table)
        if (table.no_path or table.answer != "yes-no") and (yield from _passes(files, table)):
            table = yield from _widened(files, table)
            return Proposal(table, _to_check(table))
    if fitting:
        return Proposal(fitting[0], [ONLY_THE_SAMPLE])
    return Proposal(guesses[0].table, [UNSOLVED])


def _ways_to_run(guesses: list[Guess]) -> Iterator[list[Guess]]:
    """Yields groups of the guesses, each with one choice of arguments and typed input filled in.

    One run of the solution can test a whole group. A guess is one way to read the sample, as an
    assignment and a maze.
    """
    whole = [guess for guess in guesses if not guess.table.arguments][:MOST_GUESSES]
    for arguments, typed in WAYS if whole else []:
        yield [
            Guess(table._replace(arguments=arguments, typed=typed), maze) for table, maze in whole
        ]
    without_a_start = [guess for guess in guesses if guess.table.arguments][:2]
    for (table, maze), (arguments, typed), first in product(without_a_start, START_WAYS, (0, 1)):
        yield [Guess(table._replace(arguments=arguments, typed=typed, count_from=first), maze)]


def _on_the_sample(files: dict[str, str], sample: str, guess: Guess) -> Running[Run]:
    """Runs the solution on the sample, with the guess's arguments and input, and returns the run.

    Whatever file it opens holds the sample, which shows the file's name.
    """
    table, maze = guess.table._replace(file=NAME), guess.maze
    text = "".join(f"{line}\n" for line in sample.lstrip("\ufeff").splitlines())
    typed = text + "\n" if table.typed == "{text}" else filled(table.typed, maze, table)
    arguments = tuple(filled(argument, maze, table) for argument in table.arguments)
    program = program_for(files, table, None, text, Inputs(arguments, typed, maze_file=""), SECONDS)
    limits = replace(program.limits, depth=50_000, written=program.limits.kept * 10)
    return (yield replace(program, watch="nothing", has_end_of_input=True, limits=limits))


def _answering(guesses: list[Guess], ending: Ending) -> Iterator[Assignment]:
    """Yields each assignment under which the solution's output is a right answer to the sample.

    It tries each guess with each kind of answer and each file or the screen. Grids come first, and
    lengths last. `ending` has what the solution printed and wrote, and a guess is one way to read
    the sample.
    """
    forms = [("grid", USUAL_MOVES[0]), ("cells", USUAL_MOVES[0])]
    forms += [("moves", words) for words in USUAL_MOVES]
    forms.append(("length", USUAL_MOVES[0]))
    places = [*ending.written.items(), ("", ending.printed)]
    for (answer, moves), (file, text), (table, maze) in product(forms, places, guesses):
        has_coordinates = any(map(table.gives, ("walls", "start_row", "finish_row")))
        for first in (0, 1) if answer == "cells" and not has_coordinates else (table.count_from,):
            guess = table._replace(answer=answer, answer_file=file, count_from=first)
            guess = guess._replace(moves=moves, mark="")
            verdict = judge_text(maze, guess, text)
            if verdict.correct:
                yield guess._replace(mark=verdict.symbols if len(verdict.symbols) == 1 else "")


def _outputs(
    files: dict[str, str], table: Assignment, kinds: tuple[MazeKind, ...]
) -> Running[list[tuple[bool, str]]]:
    """Runs the solution on a maze of each kind, and lists whether it passed and what it wrote.

    To pass, its answer must be where the assignment `table` says. A kind that cannot be made is
    skipped.
    """
    results = []
    for maze in filter(None, (maze_of(table, kind, f"probe {kind[:3]}") for kind in kinds)):
        program = program_for(files, table, maze, text_of(maze, table), Inputs(), SECONDS)
        outcome = yield from try_on(maze, table, replace(program, watch="nothing"))
        ending, file = outcome.run.ending, outcome.answer.file if outcome.answer else ""
        said = TERMINAL_CODE.sub("", ending.written.get(file, ending.printed))
        is_in_place = file.lower() == table.answer_file.lower()
        results.append((outcome.passed and is_in_place, said))
    return results


def _passes(files: dict[str, str], table: Assignment) -> Running[bool]:
    """Runs the solution on a few mazes made for the assignment `table`, and says if all pass."""
    results = yield from _outputs(files, table, PROBES + NO_PATH_PROBES * table.unsolvable)
    return bool(results) and all(passed for passed, _ in results)


def _with_no_path(files: dict[str, str], table: Assignment) -> Running[Assignment]:
    """Runs the solution on mazes with no route, to learn its phrase for them, such as "No path".

    It returns the assignment `table` with that phrase in `no_path` and such mazes allowed, or
    unchanged if there is no such phrase.
    """
    usual = yield from _outputs(files, table, PROBES[:2])
    denials = yield from _outputs(files, table, NO_PATH_PROBES)
    said = denials[0][1] if denials else ""
    for phrase in reversed(re.findall(r"[^\W\d_][^\d\n.!:?]*[^\W\d_]|(?<!\S)-1(?!\S)", said)):
        is_usual = any(find_denial((phrase,), [text]) for _, text in usual)
        if not is_usual and all(find_denial((phrase,), [text]) for _, text in denials):
            guess = table._replace(unsolvable=True, no_path=(phrase,))
            if all(passed for passed, _ in (yield from _outputs(files, guess, NO_PATH_PROBES))):
                return guess
    return table


def _widened(files: dict[str, str], table: Assignment) -> Running[Assignment]:
    """Runs the solution on more varied mazes, and returns the assignment loosened to suit.

    It allows a range of sizes in place of a fixed one, and then a start and finish anywhere, in
    each case only if the solution `files` still passes.
    """
    rows, cols = table.size or table.largest
    roomy = table._replace(size=(), largest=(max(rows, ROOMY), max(cols, ROOMY)))
    tight = roomy._replace(largest=(rows, cols))
    squares = [each._replace(square=True) for each in (roomy, tight) if rows == cols]
    for guess in [roomy, *squares[:1], tight, *squares[1:]]:
        if (yield from _passes(files, guess)):
            table = guess
            break
    is_inside = table.ends == "corners" or not table.border
    if is_inside and table.ends != "anywhere" and table.tells("start") and table.tells("finish"):
        anywhere = table._replace(ends="anywhere")
        return anywhere if (yield from _passes(files, anywhere)) else table
    return table


def _to_check(table: Assignment) -> list[str]:
    """Lists notes on settings of a proposed assignment that the instructor must check by hand."""
    notes = [] if table.size else ["Set the largest size to the one that your students were told."]
    if table.ends == "anywhere":
        notes.append("If they were promised where the ends are, say so under “Ends”.")
    if table.unsolvable:
        notes.append(
            f"Every program must say “{table.no_path[0]}” when there is no path. Shorten that to "
            "the words that your students were told, or untick “Some have no path”."
        )
    return notes
