"""Reasons to set a program apart for the instructor. Each rule gives one, or nothing."""

import re

from ..assignment.inputs import WITH_SIZE_LINE
from ..runners.contract import CUT_SHORT, CompileError, Offered
from ..testing.suite_run import Trial
from .evidence import Evidence

# Errors that the student's own compiler or system may not give.
NOT_PORTABLE = re.compile(
    r"file not found|variable-sized object|character too large|cannot jump from|is ambiguous"
    r"|(identifier|type name|symbol:) '?(_\w+|\w+_s|itoa|gets|str(rev|upr|lwr)"
    r"|fork|pthread\w+|[A-Z][a-z]+Console\w+)\b"
)
LIMITS = {"timeout": "ran out of time", "flood": "wrote too much", "memory": "ran out of memory"}


def reason_to_set_apart(evidence: Evidence) -> str:
    if evidence.inputs.model is WITH_SIZE_LINE:
        return "It needs a size line above the maze, which the assignment's file lacks. It got one."
    reasons = (rule(trial) for rule in (doubt_about, _another_form) for trial in evidence.trials)
    return next(filter(None, reasons), "")


def doubt_about(trial: Trial) -> str:
    """Why a maze was not passed, if that may be no fault of the program's."""
    rules = (_compiler, _needs_more, _limit, _undecided) if trial.is_watched else ()
    return next(filter(None, (rule(trial) for rule in rules if not trial.passed)), "")


def _compiler(trial: Trial) -> str:
    run = trial.outcome.run
    if trial.kind == "unbuilt":
        return f"It could not be built here: {run.ending.message}"
    if trial.kind == "compile" and NOT_PORTABLE.search(run.all_of(CompileError)[0].message):
        return "It does not compile here, but it may on the student's own computer."
    return ""


def _needs_more(trial: Trial) -> str:
    ending = trial.outcome.run.ending
    if trial.kind == "package":
        lack = f"It needs the package {ending.message}, which is not here."
        return " ".join([lack, *ending.notes])
    if trial.kind == "input" and trial.outcome.verdict == "unjudged":
        return "It asks for typed input other than the name of the maze's file."
    return ""


def _limit(trial: Trial) -> str:
    if trial.kind not in CUT_SHORT or trial.outcome.verdict == "wrong":
        return ""
    what = LIMITS.get(trial.kind, "ran out of stack")
    return f"It {what} on “{trial.name}”, and no fault was found that explains it."


def _undecided(trial: Trial) -> str:
    outcome = trial.outcome
    is_tried = outcome.answer and (outcome.answer.verdict.marks or outcome.answer.is_handed_in)
    if outcome.verdict == "unjudged" and outcome.maze_used == "given" and is_tried:
        return f"Its answer on “{trial.name}” could not be judged."
    return ""


def _another_form(trial: Trial) -> str:
    outcome = trial.outcome
    if outcome.run.all_of(Offered):
        return "It defines a function, and never opens the maze or calls that."
    has_maze = outcome.answer and outcome.answer.has_maze and outcome.answer.verdict.correct
    if outcome.passed and outcome.maze_used == "given" and not has_maze:
        return f"On “{trial.name}” it finds the finish, but gives no marked maze."
    return ""
