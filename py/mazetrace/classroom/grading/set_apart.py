"""Reasons to set a program apart for the instructor. Each rule gives one, or nothing."""

import re

from mazetrace.assignment.judge.answers import answer_files
from mazetrace.assignment.table import assignment_of
from mazetrace.mazes.solvers import search
from mazetrace.runners.contract import CUT_SHORT, TOO_LONG, CompileError, Doubt, Offered, Opened
from mazetrace.runners.languages import bare_name, without_comments
from mazetrace.tutor.diagnosis import DOUBTS
from mazetrace.tutor.suite_run import Trial

from .evidence import Evidence
from .portability import may_compile_elsewhere

TEXT_FILE = re.compile(r"([\w-]+\.txt)[\"']")
LIMITS = {
    "work": "ran out of time",
    "timeout": "ran out of time by the clock",
    "flood": "wrote too much",
    "memory": "ran out of memory",
}


def reason_to_set_apart(evidence: Evidence) -> str:
    if evidence.inputs.has_size_line:
        return "It needs a size line above the maze, which the assignment's file lacks. It got one."
    rules = doubt_about, _another_form, _could_not_write
    reasons = (rule(trial) for rule in rules for trial in evidence.trials)
    reason = next(filter(None, reasons), "")
    return reason or _never_understood(evidence) or _unseen_requirement(evidence)


def _never_understood(evidence: Evidence) -> str:
    """What it gives changes with the maze, so it may be answering in a form of its own."""
    if not evidence.assignment.is_declared:
        return ""
    trials = [trial for trial in evidence.trials if search(trial.maze, "bfs").solved]
    unread = set()
    for trial in trials:
        answer, ending = trial.outcome.answer, trial.outcome.run.ending
        if trial.kind == "done" and answer and answer.verdict.verdict == "unreadable":
            unread.add((ending.printed, *ending.written.values()))
    if len(unread) > len(trials) / 2 and not any(trial.passed for trial in trials):
        return "Its output changes with the maze, but holds no answer of the kind that is declared."
    return ""


def _unseen_requirement(evidence: Evidence) -> str:
    """It matters only if the other requirement is not surely missed."""
    (function, is_sure), in_record = (
        evidence.recursion,
        evidence.moves_a_record or evidence.has_maze_in_record,
    )
    if "struct" not in evidence.require:
        in_record = True
    if "recursion" not in evidence.require:
        function, is_sure = "any", True
    if in_record is False or (is_sure and not function):
        return ""
    if not is_sure:
        return "It could not be seen whether it is the search that recurses."
    return "" if in_record else "It could not be seen whether a struct or class holds the maze."


def doubt_about(trial: Trial) -> str:
    """Why a maze was not passed, if that may be no fault of the program's."""
    if trial.passed:
        return ""
    rules = [_compiler, _needs_more, _looks_elsewhere, _met_a_difference]
    rules += [_read_two_files, _never_saw_it_open]
    if trial.is_watched or trial.kind == "timeout":  # otherwise a run before it showed the cause
        rules += [_limit, _undecided]
    return next(filter(None, (rule(trial) for rule in rules)), "")


def _compiler(trial: Trial) -> str:
    run = trial.outcome.run
    if trial.kind == "unbuilt":
        return f"It could not be built here: {run.ending.message}"
    if trial.kind == "compile" and may_compile_elsewhere(run.all_of(CompileError)[0], run.program):
        return "It does not compile here, but it may on the student's own computer."
    return ""


def _needs_more(trial: Trial) -> str:
    ending = trial.outcome.run.ending
    if trial.kind == "package":
        return f"It needs the package {ending.message}, which is not here."
    if trial.kind in TOO_LONG and re.search("getch|kbhit", _source_of(trial)):
        return "It may be waiting for a key, and only Enter is pressed here."
    if trial.kind == "input" and trial.is_watched and trial.outcome.verdict == "unjudged":
        if assignment_of(trial.maze).is_declared:
            return "It asks for more typed input than the assignment gives."
        return "It asks for typed input other than the name of the maze's file."
    return ""


def _met_a_difference(trial: Trial) -> str:
    doubts = trial.outcome.run.all_of(Doubt)
    return (
        f"It fails on “{trial.name}”, perhaps only here. {DOUBTS[doubts[0].kind]}" if doubts else ""
    )


def _read_two_files(trial: Trial) -> str:
    names = {each.name.lower(): each.name for each in trial.outcome.run.all_of(Opened)}
    given = trial.outcome.run.program.maze_file
    others = [name for name in names.values() if name.lower() != given.lower()]
    if not others or (len(names) < 2 and given not in TEXT_FILE.findall(_source_of(trial))):
        return ""
    return f"It reads {others[0]} as well as its maze, and was given the maze as that too."


def _never_saw_it_open(trial: Trial) -> str:
    run = trial.outcome.run
    if trial.kind != "done" or not trial.is_watched or trial.outcome.maze_used != "none":
        return ""
    named = TEXT_FILE.findall(_source_of(trial))
    names = [name for name in named if not re.search(run.program.never_maze, name.lower())]
    return f"It names the file {names[0]}, but was not seen to open it." if names else ""


def _looks_elsewhere(trial: Trial) -> str:
    assignment, run = assignment_of(trial.maze), trial.outcome.run
    if not assignment.is_declared or run.all_of(Opened) or trial.kind == "compile":
        return ""
    expected = {bare_name(name).lower() for name in (assignment.file, assignment.answer_file)}
    expected |= {name.lower() for name in (*run.program.files, *run.ending.written)}
    names = [name for name in TEXT_FILE.findall(_source_of(trial)) if name.lower() not in expected]
    has_answered = trial.outcome.answer and trial.outcome.answer.verdict.marks
    if not names or has_answered:
        return ""
    return f"It names the file {names[0]}, which the assignment does not give it."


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
    if assignment_of(trial.maze).is_declared:
        return ""
    if outcome.run.all_of(Offered):
        return "It defines a function, and never opens the maze or calls that."
    has_maze = outcome.answer and outcome.answer.has_maze and outcome.answer.verdict.correct
    if outcome.passed and outcome.maze_used == "given" and not has_maze:
        return f"On “{trial.name}” it finds the finish, but gives no marked maze."
    return ""


def _could_not_write(trial: Trial) -> str:
    run = trial.outcome.run
    wanted = bare_name(assignment_of(trial.maze).answer_file)
    if wanted and Doubt("file") in run.all_of(Doubt) and not answer_files(run.ending, wanted):
        return "It writes to a file without making it, which works only if the file is there."
    return ""


def _source_of(trial: Trial) -> str:
    files = trial.outcome.run.program.files
    return "\n".join(without_comments(name, text) for name, text in files.items())
