"""Decides which runs of a program to make. Run, Test and Grade all go through here."""

from dataclasses import replace

from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.maze import Maze
from mazetrace.runners.contract import Program, Running

from .diagnosis import judge
from .diagnosis.outcome import Outcome

WATCHING_SECONDS = 5  # on top of the limit, as watching slows a program
MOST_PAUSES, MOST_REPLIES = 10_000, 3
PRESSED = "It waited for typed input, and Enter was pressed for it."


def try_on(maze: Maze | None, program: Program) -> Running[Outcome]:
    """One program on one maze."""
    if program.watch != "nothing":
        seconds = program.limits.seconds + WATCHING_SECONDS
        program = replace(program, limits=replace(program.limits, seconds=seconds))
    outcome = judge(maze, (yield program))
    if outcome.run.ending.kind == "input" and not outcome.passed:
        go_on = _past_what_is_declared if assignment_of(maze).is_declared else _past_the_wait
        outcome = yield from go_on(maze, outcome)
    ending, replay = outcome.run.ending, outcome.replay
    has_long_search = replay.running_at(len(replay.steps) // 2)
    if ending.kind == "done" and ending.is_full and not has_long_search:
        # Something else has spent the steps. Without its lines, there may be room for the search.
        again = judge(maze, (yield replace(outcome.run.program, watch="calls")))
        return again if len(again.replay.search) > len(replay.search) else outcome
    return outcome


def _past_the_wait(maze: Maze | None, waiting: Outcome) -> Running[Outcome]:
    """It may want only Enter, or the end of input. If neither will do, it is still waiting."""
    program = waiting.run.program
    is_typing_a_maze = program.typed.count("\n") > MOST_REPLIES
    if not is_typing_a_maze:
        pressed = judge(maze, (yield replace(program, typed=program.typed + "\n" * MOST_PAUSES)))
        is_wrong = pressed.verdict == "wrong" and pressed.run.ending.kind != "error"
        if pressed.passed or (pressed.replay.search[1:] and (is_wrong or pressed.cause)):
            return pressed._replace(notes=(*pressed.notes, PRESSED))
        # A menu that gets no answer asks for ever.
        program = replace(program, limits=replace(program.limits, written=program.limits.kept))
    ended = judge(maze, (yield replace(program, has_end_of_input=True)))
    is_filed = waiting.answer and waiting.answer.is_handed_in and ended.run.ending.kind == "done"
    return ended if ended.passed or is_typing_a_maze or (is_filed and ended.cause) else waiting


def _past_what_is_declared(maze: Maze | None, waiting: Outcome) -> Running[Outcome]:
    """All that the assignment promises has been typed. It may want the end of input, or Enter."""
    program = waiting.run.program
    program = replace(program, limits=replace(program.limits, written=10 * program.limits.kept))
    ended = judge(maze, (yield replace(program, has_end_of_input=True)))
    if ended.passed:
        return ended
    pressed = judge(maze, (yield replace(program, typed=program.typed + "\n" * MOST_PAUSES)))
    pressed = pressed._replace(notes=(*pressed.notes, PRESSED))
    if answered := [each for each in (ended, pressed) if _has_answered(each)]:
        return max(answered, key=lambda each: each.passed)
    reads_to_the_end = program.maze in program.typed and pressed.run.ending.kind == "input"
    return ended if reads_to_the_end and ended.run.ending.kind != "flood" else waiting


def _has_answered(outcome: Outcome) -> bool:
    is_readable = outcome.answer and outcome.answer.verdict.verdict != "unreadable"
    return bool(is_readable) and outcome.run.ending.kind == "done"
