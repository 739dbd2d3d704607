"""Reasons to set a program apart for the instructor. Each rule gives one, or nothing."""

import re

from .evidence import Evidence

# Errors that the student's own compiler or system may not give.
NOT_PORTABLE = re.compile(
    r"file not found|variable-sized object|character too large|cannot jump from|is ambiguous"
    r"|(identifier|type name|symbol:) '?(_\w+|\w+_s|itoa|gets|str(rev|upr|lwr)"
    r"|fork|pthread\w+|[A-Z][a-z]+Console\w+)\b"
)
LIMITS = {
    "timeout": "ran out of time",
    "flood": "wrote too much",
    "memory": "ran out of memory",
}


def doubt_about(evidence: Evidence) -> str:
    return next(filter(None, (rule(evidence) for rule in RULES)), "")


def _compiler(evidence: Evidence) -> str:
    ending = evidence.attempts[0].ending
    if ending["kind"] == "unbuilt":
        return f"It could not be built here: {ending['message']}"
    if ending["kind"] == "compile" and NOT_PORTABLE.search(ending["errors"][0]["message"]):
        return "It does not compile here, but it may on the student's own computer."
    return ""


def _needs_more(evidence: Evidence) -> str:
    for each in evidence.attempts:
        if each.ending["kind"] == "package":
            return f"It needs the package {each.ending['message']}, which is not here."
        if each.ending["kind"] == "input" and not each.passed:
            return "It asks for typed input other than the name of the maze's file."
        if each.ending.get("offered"):
            return "It defines a function, and never opens the maze or calls that."
    return ""


def _size_line(evidence: Evidence) -> str:
    if evidence.way.has_size_line:
        return "It needs a size line above the maze, which the assignment's file lacks. It got one."
    return ""


def _limit(evidence: Evidence) -> str:
    if not (first := evidence.unexplained):
        return ""
    what = LIMITS.get(first.ending["kind"], "ran out of stack")
    return f"It {what} on “{first.name}”, and no fault was found that explains it."


def _undecided(evidence: Evidence) -> str:
    first = next((each for each in evidence.attempts if each.verdict.verdict == "undecided"), None)
    return f"Its answer on “{first.name}” could not be judged." if first else ""


def _another_form(evidence: Evidence) -> str:
    cause = evidence.cause
    if cause and cause.passed and not cause.is_own_maze and evidence.failure:
        return f"On “{evidence.failure.name}” it finds the finish, but gives no marked maze."
    return ""


RULES = _compiler, _needs_more, _size_line, _limit, _undecided, _another_form
