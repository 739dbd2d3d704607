"""One student's row. It is plain data, as the command prints it and the page stores it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from mazetrace.assignment.inputs import Inputs, ways_to_give
from mazetrace.assignment.judge.verdict import Verdict
from mazetrace.assignment.supplied import with_supplied
from mazetrace.assignment.table import assignment_of
from mazetrace.assignment.task import input_shown
from mazetrace.classroom.course.replay_file import replay_text
from mazetrace.classroom.students.roster import name_key
from mazetrace.classroom.submissions.programs import Entry
from mazetrace.mazes.errors import MazeError
from mazetrace.runners.contract import TOO_LONG, Opened, Running
from mazetrace.runners.languages import bare_name, without_comments
from mazetrace.tutor.suite_run import MOST_TIMEOUTS, SuiteRun, Trial

from .evidence import examine
from .exam import Exam
from .scoring import rounded, working
from .set_apart import reason_to_set_apart

Row = dict[str, Any]
Save = Callable[[str, str], str]  # takes a student and their replay file's text, and gives its path
OWN_MAZE = "It solves a maze of its own, and not the one in Maze.txt."
NAMES_FILE = "It has to be told the file's name, which the assignment says to hard-code."


def grade(entry: Entry, exam: Exam, save: Save | None = None) -> Running[Row]:
    """Of several programs, each is tried and the best counts."""
    rows = []
    for files, paths in (entry.files, entry.paths), *entry.others:
        rows.append((yield from _grade_one(entry._replace(files=files, paths=paths), exam, save)))
    best = max(rows, key=lambda row: (row["suggested"] or 0, row["score"] is not None))
    if len(rows) == 1:
        return best
    scores = ", ".join(f"{bare_name(row['files'][0])} {row['suggested'] or 0:g}" for row in rows)
    best["notes"].append(f"It holds several programs, and the best counts: {scores}.")
    if best["replay"]:
        best["replay"]["program"] = rows.index(best)
    doubt = best["set_apart"] or _doubt_among(rows, best)
    return best | {"score": None if doubt else best["score"], "set_apart": doubt}


def _doubt_among(rows: list[Row], best: Row) -> str:
    if len({name_key(row["header"]) for row in rows if row["header"]}) > 1:
        return "Its programs write different names, so they may be different students'."
    apart = next((row for row in rows if row["set_apart"]), None)
    if apart and best["passed"] < best["total"]:
        return f"{bare_name(apart['files'][0])} may be the one that was meant. {apart['set_apart']}"
    return ""


def _grade_one(entry: Entry, exam: Exam, save: Save | None) -> Running[Row]:
    mazes, notes = exam.mazes_for(entry)
    row: Row = {
        "student": entry.student,
        "files": entry.paths,
        "score": None,
        "passed": 0,
        "total": len(mazes),
        "items": [],
        "diagnosis": None,
        "set_apart": entry.doubt,
        "suggested": None,
        "notes": [*entry.notes, *notes],
        "name": entry.name,
        "header": "",
        "platform_id": entry.platform_id,
        "feedback_prefix": entry.feedback_prefix,
        "replay": None,
        "fingerprint": _fingerprint(entry.files),
    }
    if not entry.files:
        return row
    files, ways = with_supplied(entry.files, exam.supplied), ways_to_give(exam.assignment)
    suite = SuiteRun(files, mazes, ways, exam.rubric.seconds, _never_ends)
    try:
        evidence = yield from examine(suite, exam.rubric.require)
    except MazeError as error:  # it is past one of our limits
        return row | {"set_apart": str(error)}
    items, doubt = working(evidence, exam.rubric), entry.doubt or reason_to_set_apart(evidence)
    score = rounded(sum(item.points for item in items))
    if evidence.inputs.arguments:
        row["notes"].append(NAMES_FILE)
    shown = evidence.failure or evidence.trials[len(evidence.trials) * 2 // 3]
    replay = _replay(shown, evidence.inputs)
    if save and shown.outcome.run.program.language == "java":  # the page cannot run it again
        if not shown.is_watched:
            shown = yield from suite.trial(shown.name, suite.inputs, is_watched=True)
        replay["file"] = save(entry.student, replay_text(shown.maze, shown.outcome.run))
    return row | {
        "score": None if doubt else score,
        "suggested": score,
        "set_apart": doubt,
        "passed": len(evidence.passes),
        "items": [item._asdict() for item in items],
        "diagnosis": evidence.failure and _diagnosis(evidence.failure),
        "header": next((each.verdict.student for each in evidence.answers), ""),
        "replay": replay,
    }


def _fingerprint(files: dict[str, str]) -> str:
    """The same for programs that differ only in their comments, spacing and files' names."""
    texts = sorted("".join(without_comments(name, text).split()) for name, text in files.items())
    return sha256("".join(texts).encode(errors="replace")).hexdigest()[:16] if any(texts) else ""


def _never_ends(trials: list[Trial]) -> bool:
    return len(trials) == MOST_TIMEOUTS and all(trial.kind in TOO_LONG for trial in trials)


def _diagnosis(failure: Trial) -> dict[str, Any]:
    outcome, (file, line) = failure.outcome, failure.outcome.place
    kind, message, cell = outcome.cause, outcome.summary, outcome.finding and outcome.finding.at
    if failure.kind == "done" and outcome.maze_used != "given" and not outcome.run.all_of(Opened):
        kind = "ignores-maze"
        if outcome.maze_used == "own":
            message, line, cell = OWN_MAZE, None, None
    answer = outcome.answer if outcome.maze_used != "own" else None
    verdict = answer.verdict if answer and answer.is_shown else Verdict("wrong")
    is_declared = assignment_of(failure.maze).is_declared
    return ({"input": input_shown(failure.maze)} if is_declared else {}) | {
        "kind": kind,
        "message": message,
        "file": file if line and len(outcome.replay.files) > 1 else "",
        "line": line,
        "maze": failure.name,
        "text": failure.maze.text(),
        "marks": sorted(map(failure.maze.position, verdict.marks)),
        "cell": cell or next((fault.cell for fault in verdict.faults if fault.cell), None),
    }


def _replay(shown: Trial, inputs: Inputs) -> dict[str, str]:
    """How to run it again: on the smallest maze that it failed, or else on one of a middle size."""
    return {"text": shown.pasted, "arguments": " ".join(inputs.arguments), "typed": inputs.typed}
