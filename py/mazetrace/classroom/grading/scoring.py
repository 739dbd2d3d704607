"""The rubric. Each rule gives one line of a score's working, or nothing."""

from typing import NamedTuple

from mazetrace.assignment.judge.answers import printed_maze
from mazetrace.classroom.course.rubric import Rubric
from mazetrace.runners.languages import bare_name
from mazetrace.tutor.suite_run import Trial

from .evidence import Evidence
from .lengths import Stated, stated_in


class Item(NamedTuple):
    rule: str
    points: float
    reason: str


def working(evidence: Evidence, rubric: Rubric) -> list[Item]:
    """The points add up to the score."""
    if evidence.trials[0].kind == "compile":
        return [Item("passing", 0, "It does not compile.")]
    items = [item for rule in RULES if (item := rule(evidence, rubric))]
    if evidence.assignment.is_declared:  # it may never have asked for what costs nothing
        items = [item for item in items if getattr(rubric, item.rule) or item.rule == "other_mark"]
    if (total := sum(item.points for item in items)) < 0:
        items.append(Item("floor", rounded(-total), "A score is never below 0."))
    return items


def rounded(points: float) -> float:
    return round(points) if round(points, 1) == round(points) else round(points, 1)


def _passing(evidence: Evidence, rubric: Rubric) -> Item:
    passed, total = len(evidence.passes), evidence.total
    if 0 < passed < total and evidence.assignment.is_declared and _never_differs(evidence):
        return Item("passing", 0, "It gives the same answer for every maze.")
    points = rounded(rubric.passing * passed / total)
    return Item("passing", points, f"Passed {passed} of {total} mazes.")


def _never_differs(evidence: Evidence) -> bool:
    endings = (trial.outcome.run.ending for trial in evidence.trials)
    return len({(each.printed, *each.written.values()) for each in endings}) == 1


def _struct_and_recursion(evidence: Evidence, rubric: Rubric) -> Item | None:
    needs_struct, needs_recursion = ("struct" in rubric.require), ("recursion" in rubric.require)
    lacks = [_lack_of_a_struct(evidence)] if needs_struct else []
    if needs_recursion and not evidence.recursion.function:
        lacks.append("Its search was not seen to recurse.")
    if any(lacks):
        reason = " ".join(lacks).strip()
        return Item("no_struct_or_recursion", rubric.no_struct_or_recursion, reason)
    has = ["It uses a struct or class"] if needs_struct else []
    has += [f"{evidence.recursion.function} recurses"] if needs_recursion else []
    reason = ", and ".join(has) + "."
    if needs_struct and evidence.moves_a_record and not evidence.has_maze_in_record:
        reason += " The struct or class is the search's position. None was seen to hold the maze."
    return Item("no_struct_or_recursion", 0, reason) if has else None


def _lack_of_a_struct(evidence: Evidence) -> str:
    if any(trial.outcome.run.ending.has_record is False for trial in evidence.trials):
        return "It uses no struct or class."
    if evidence.has_maze_in_record is False and not evidence.moves_a_record:
        return "None of its structs or classes holds the maze."
    return ""


def _other_mark(evidence: Evidence, rubric: Rubric) -> Item | None:
    marks, mark = [each.verdict.symbols for each in evidence.answers], evidence.assignment.mark
    other = next((each for each in marks if each not in (mark, "")), None)
    if not (other and mark):
        return None
    reason = f"It marks its path with {' '.join(other)}, and not {mark}."
    return Item("other_mark", rubric.other_mark, reason)


def _file_name(evidence: Evidence, rubric: Rubric) -> Item | None:
    files = [answer.file for answer in evidence.answers if answer.is_shown]
    wanted = bare_name(evidence.assignment.answer_file)
    if not files or wanted in files:
        return None
    what = f"Its answer is in {files[0]}" if files[0] else "Its answer is only printed"
    where = f"in {wanted}" if wanted else "on the screen"
    return Item("wrong_file_name", rubric.wrong_file_name, f"{what}, and not {where}.")


def _stated_length(evidence: Evidence, rubric: Rubric) -> Item | None:
    paths = [each for each in evidence.passes if each.length]
    if not paths:
        return None
    stated = [(trial, _lengths_stated(trial)) for trial in paths]
    if evidence.assignment.is_declared:
        return _length_counted_any_way(stated, rubric)
    for trial, own in stated:
        if trial.length not in (each.number for each in own):
            reason = f"It does not state the right length: {trial.length} on “{trial.name}”."
            return Item("stated_length", 0, reason)
    # One that gives its first path's length, and then a better one's, differs only on some mazes.
    if all(any(it.is_plain and it.number != each.length for it in own) for each, own in stated):
        return Item("stated_length", 0, "On every maze, it states a wrong length too.")
    return Item("stated_length", rubric.stated_length, "It states the right length.")


def _length_counted_any_way(stated: list[tuple[Trial, list[Stated]]], rubric: Rubric) -> Item:
    """Only the handout says what a length is. Elsewhere it may count the moves, or both ends."""
    for ends in 0, 1, 2:
        if all(trial.length + ends in (each.number for each in own) for trial, own in stated):
            return Item("stated_length", rubric.stated_length, "It states the right length.")
    return Item("stated_length", 0, "It does not state the length of its path.")


def _lengths_stated(trial: Trial) -> list[Stated]:
    ending, answer = trial.outcome.run.ending, trial.outcome.answer
    return stated_in(ending.printed) + stated_in(
        ending.written.get(answer.file if answer else "", "")
    )


def _always_shortest(evidence: Evidence, rubric: Rubric) -> Item | None:
    if len(evidence.passes) < evidence.total or not evidence.assignment.asks_for_a_path:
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
    _other_mark,
    _stated_length,
    _always_shortest,
    _name_header,
    _screen_output,
)
