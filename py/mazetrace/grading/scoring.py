"""The rubric. Each rule gives one line of a score's working, or nothing."""

import re
from collections import Counter
from typing import NamedTuple

from ..assignment import ANSWER_FILE
from ..checking.answers import TERMINAL_CODE, printed_maze
from ..course.rubric import Rubric
from ..testing.suite_run import Trial
from .evidence import Evidence

LAST_LINES = 200
NUMBER = re.compile(r"(?<![\d.])\d+(?![\d%]|\.\d)")


class Item(NamedTuple):
    rule: str
    points: float
    reason: str


def working(evidence: Evidence, rubric: Rubric) -> list[Item]:
    """The points add up to the score."""
    if evidence.trials[0].kind == "compile":
        return [Item("passing", 0, "It does not compile.")]
    items = [item for rule in RULES if (item := rule(evidence, rubric))]
    if (total := sum(item.points for item in items)) < 0:
        items.append(Item("floor", rounded(-total), "A score is never below 0."))
    return items


def rounded(points: float) -> float:
    return round(points) if round(points, 1) == round(points) else round(points, 1)


def _passing(evidence: Evidence, rubric: Rubric) -> Item:
    passed, total = len(evidence.passes), evidence.total
    points = rounded(rubric.passing * passed / total)
    return Item("passing", points, f"Passed {passed} of {total} mazes.")


def _struct_and_recursion(evidence: Evidence, rubric: Rubric) -> Item:
    has_none = any(trial.outcome.run.ending.has_record is False for trial in evidence.trials)
    lacks = ["It uses no struct or class."] if has_none else []
    if not evidence.recursion:
        lacks.append("Its search was not seen to recurse.")
    if lacks:
        return Item("no_struct_or_recursion", rubric.no_struct_or_recursion, " ".join(lacks))
    reason = f"It uses a struct or class, and {evidence.recursion} recurses."
    return Item("no_struct_or_recursion", 0, reason)


def _file_name(evidence: Evidence, rubric: Rubric) -> Item | None:
    files = [answer.file for answer in evidence.answers if answer.is_shown]
    if not files or ANSWER_FILE in files:
        return None
    what = f"Its answer is in {files[0]}" if files[0] else "Its answer is only printed"
    return Item("wrong_file_name", rubric.wrong_file_name, f"{what}, and not in {ANSWER_FILE}.")


def _stated_length(evidence: Evidence, rubric: Rubric) -> Item | None:
    paths = [each for each in evidence.passes if each.length]
    if not paths:
        return None
    silent = next((each for each in paths if not _states_length(each)), None)
    if silent:
        reason = f"It does not state the right length: {silent.length} on “{silent.name}”."
        return Item("stated_length", 0, reason)
    return Item("stated_length", rubric.stated_length, "It states the right length.")


def _states_length(trial: Trial) -> bool:
    """On a line of its own kind: a list of moves holds every number, and states nothing."""
    ending, answer = trial.outcome.run.ending, trial.outcome.answer
    for text in ending.printed, ending.written.get(answer.file if answer else "", ""):
        lines = TERMINAL_CODE.sub("", text).splitlines()[-LAST_LINES:]
        kinds = Counter(NUMBER.sub("", line) for line in lines)
        for line in lines:
            numbers = NUMBER.findall(line)
            is_single = kinds[NUMBER.sub("", line)] <= 2 and len(numbers) <= 4 and len(line) < 300
            if is_single and str(trial.length) in numbers:
                return True
    return False


def _always_shortest(evidence: Evidence, rubric: Rubric) -> Item | None:
    if len(evidence.passes) < evidence.total:
        return None
    longer = next((each for each in evidence.passes if not each.is_shortest), None)
    if longer:
        return Item("always_shortest", 0, f"Its path is not the shortest on “{longer.name}”.")
    return Item("always_shortest", rubric.always_shortest, "Its path is always a shortest one.")


def _name_header(evidence: Evidence, rubric: Rubric) -> Item | None:
    filed = [each for each in evidence.answers if each.file]
    if not filed or any(each.verdict.student for each in filed):
        return None
    return Item("no_name_header", rubric.no_name_header, "No name was found in the file's header.")


def _screen_output(evidence: Evidence, rubric: Rubric) -> Item | None:
    printed = (printed_maze(each.maze, each.outcome.run.ending) for each in evidence.passes[:3])
    if not evidence.passes or any(verdict.correct for verdict in printed):
        return None
    return Item("no_screen_output", rubric.no_screen_output, "It does not print the solved maze.")


RULES = (
    _passing,
    _struct_and_recursion,
    _file_name,
    _stated_length,
    _always_shortest,
    _name_header,
    _screen_output,
)
