"""Proposes an [assignment] from one sample maze and a solution that is known to be right."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from mazetrace.assignment.generated_suite import Kind, maze_of
from mazetrace.assignment.inputs import Inputs, program_for
from mazetrace.assignment.judge.declared import TERMINAL_CODE, judge_answer, no_path_phrase
from mazetrace.assignment.table import Assignment, assignment_of, declared
from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import Ending, Opened, Run, Running
from mazetrace.tutor.trying import try_on

from .sample import readings_of

SECONDS, MOST_READINGS, MOST_TRIED, ROOMY = 2, 24, 8, 15
NAME = "maze.txt"
WAYS = [((), ""), (("{file}",), ""), ((), "{file}"), ((), "{text}")]  # arguments, and what is typed
WORDS = [
    (*"UDLR",),
    (*"NSWE",),
    ("up", "down", "left", "right"),
    ("north", "south", "west", "east"),
]
PROBES = Kind(7, 12, 1), Kind(12, 7, 1), Kind(100, 100, 1)
NO_PATH_PROBES = Kind(7, 8, cut=0.5), Kind(9, 9, 1, cut=0.8)
UNSOLVED = (
    "No way was found to give your solution the sample and read its answer. Fill in the rest."
)
ONLY_THE_SAMPLE = "Your solution answers the sample in this way, but not other mazes like it."


class Proposal(NamedTuple):
    assignment: Assignment
    notes: list[str]  # what the instructor must check


def propose(sample: str, files: dict[str, str]) -> Running[Proposal]:
    readings = readings_of(sample)[:MOST_READINGS]
    if not files:
        return Proposal(assignment_of(readings[0]), ["Only how a maze is written was worked out."])
    fitting: list[Assignment] = []
    yes_or_no: list[Assignment] = []
    for arguments, typed in WAYS:
        run = yield from _on_the_sample(files, sample, arguments, typed)
        if run.ending.kind in ("compile", "unbuilt", "stopped"):
            return Proposal(assignment_of(readings[0]), ["Your solution could not be run."])
        file = next((each.name for each in run.all_of(Opened)), "")
        if bool(file) == (typed == "{text}"):
            continue
        tables = [
            assignment_of(it)._replace(file=file, arguments=arguments, typed=typed)
            for it in readings
        ]
        if fitting := [*_answering(readings, tables, run.ending)]:
            break
        if run.ending.kind == "done":
            where = next(iter(run.ending.written), "")
            yes_or_no += [it._replace(answer="yes-no", answer_file=where) for it in tables[:4]]
    for table in islice(fitting or yes_or_no, MOST_TRIED):
        table = yield from _with_no_path(files, table)
        if (table.no_path or table.answer != "yes-no") and (yield from _passes(files, table)):
            table = yield from _widened(files, table)
            return Proposal(table, _to_check(table))
    if fitting:
        return Proposal(fitting[0], [ONLY_THE_SAMPLE])
    return Proposal(assignment_of(readings[0]), [UNSOLVED])


def _on_the_sample(
    files: dict[str, str], sample: str, arguments: tuple[str, ...], typed: str
) -> Running[Run]:
    """Whatever file it opens holds the sample, which shows the file's name."""
    text = "".join(f"{line}\n" for line in sample.lstrip("\ufeff").splitlines())
    typed = text if typed == "{text}" else typed.format(file=NAME)
    inputs = Inputs((NAME,) * len(arguments), typed + "\n" * bool(typed), maze_file="")
    program = program_for(files, None, text, inputs, SECONDS)
    limits = replace(program.limits, depth=50_000, written=program.limits.kept * 10)
    return (yield replace(program, watch="nothing", has_end_of_input=True, limits=limits))


def _answering(
    readings: list[Maze], tables: list[Assignment], ending: Ending
) -> Iterator[Assignment]:
    """The tables by which what it gave is right, those that ask most first."""
    forms = [("grid", WORDS[0]), ("cells", WORDS[0]), *(("moves", words) for words in WORDS)]
    for answer, moves in [*forms, ("length", WORDS[0])]:
        for file, text in [*ending.written.items(), ("", ending.printed)]:
            for maze, table in zip(readings, tables, strict=True):
                is_free = answer == "cells" and not re.search("_row|walls", table.text)
                for first in (0, 1) if is_free else (table.count_from,):
                    guess = table._replace(answer=answer, answer_file=file, count_from=first)
                    guess = guess._replace(moves=moves, mark="")
                    verdict = judge_answer(declared(maze, guess), text)
                    if verdict.correct:
                        yield guess._replace(
                            mark=verdict.symbols if len(verdict.symbols) == 1 else ""
                        )


def _outputs(
    files: dict[str, str], table: Assignment, kinds: tuple[Kind, ...]
) -> Running[list[tuple[bool, str]]]:
    """Whether it passes each of those mazes, and what it says."""
    results = []
    for maze in filter(None, (maze_of(table, kind, f"probe {kind[:3]}") for kind in kinds)):
        program = program_for(files, maze, "", Inputs(), SECONDS)
        outcome = yield from try_on(maze, replace(program, watch="nothing"))
        ending, file = outcome.run.ending, outcome.answer.file if outcome.answer else ""
        said = TERMINAL_CODE.sub("", ending.written.get(file, ending.printed))
        is_in_place = file.lower() == table.answer_file.lower()
        results.append((outcome.passed and is_in_place, said))
    return results


def _passes(files: dict[str, str], table: Assignment) -> Running[bool]:
    results = yield from _outputs(files, table, PROBES + NO_PATH_PROBES * table.unsolvable)
    return bool(results) and all(passed for passed, _ in results)


def _with_no_path(files: dict[str, str], table: Assignment) -> Running[Assignment]:
    """The phrase is the last that it says for each maze with no path, and for no other."""
    usual = yield from _outputs(files, table, PROBES[:2])
    denials = yield from _outputs(files, table, NO_PATH_PROBES)
    said = denials[0][1] if denials else ""
    for phrase in reversed(re.findall(r"[^\W\d_][^\d\n.!:?]*[^\W\d_]|(?<!\S)-1(?!\S)", said)):
        is_usual = any(no_path_phrase((phrase,), text) for _, text in usual)
        if not is_usual and all(no_path_phrase((phrase,), text) for _, text in denials):
            guess = table._replace(unsolvable=True, no_path=(phrase,))
            if all(passed for passed, _ in (yield from _outputs(files, guess, NO_PATH_PROBES))):
                return guess
    return table


def _widened(files: dict[str, str], table: Assignment) -> Running[Assignment]:
    """As far as the solution allows: other sizes, and ends that are not in the corners."""
    rows, cols = table.size
    roomy = table._replace(size=(), largest=(max(rows, ROOMY), max(cols, ROOMY)))
    tight = roomy._replace(largest=table.size)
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
    notes = [] if table.size else ["Set the largest size to the one that your students were told."]
    if table.ends == "anywhere":
        notes.append("If they were promised where the ends are, say so under “Ends”.")
    if table.unsolvable:
        notes.append(
            f"Every program must say “{table.no_path[0]}” when there is no path. Shorten that to "
            "the words that your students were told, or untick “Some have no path”."
        )
    return notes
