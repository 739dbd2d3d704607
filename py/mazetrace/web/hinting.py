"""The Hint button. The page is given only the hints that the course allows."""

import json

from mazetrace.assignment.inputs import LARGEST
from mazetrace.assignment.supplied import with_supplied
from mazetrace.runners.contract import Running
from mazetrace.tutor.repair import Explanation, explain
from mazetrace.tutor.repair.hints import Proof, what_was_seen

from . import current, running
from .coding import in_editor, inputs_from, readable, shown_run
from .grading import exam_of
from .shown import Data, run

USUAL_SEARCH = 1000  # runs, for the progress bar


def begin(
    files: Data, text: str, choices: Data, inputs: Data, rubric: Data, added: Data, hints: str
) -> Data:
    """`text` is the user's own maze, if they have one."""

    def report(runs: int) -> None:
        running.current[0].doing = "Trying small edits…"
        running.current[0].fraction = runs / (runs + USUAL_SEARCH)

    def work() -> Running[Data]:
        return _shown((yield from explain(suite, given, report)), files, hints)

    exam = exam_of(json.dumps([rubric, added, None, ""]), current.assignment)
    suite = exam.public_test(with_supplied(files, exam.supplied), inputs_from(inputs))
    maze = readable(text, choices) if text else None
    given = (maze, text) if maze and max(maze.rows, maze.cols) <= LARGEST else None
    return running.begin(work(), "Looking for a maze that it fails…", is_editing=True)


def _shown(explanation: Explanation, files: Data, last: str) -> Data:
    failure = explanation.failure
    if not failure or explanation.is_stopped:
        return {"summary": what_was_seen(explanation)}
    if not explanation.found:
        shown = shown_run(failure.outcome, files) | {"text": failure.pasted}
        notes = [] if failure.kind == "compile" else [what_was_seen(explanation)]
        return shown | {"notes": [*notes, *failure.outcome.notes]}
    proof, shown = Proof(explanation), shown_run(failure.outcome, files)
    hints = [hint._asdict() for hint in proof.hints(last)]
    for hint in hints:
        if hint["name"] == "line":
            lines = (in_editor(line, proof.names, [*files]) for line in proof.lines)
            kinds = (each.candidate.kind for each in proof.found)
            hint["marks"] = [
                {"line": a, "what": b.sentence} for a, b in zip(lines, kinds, strict=True)
            ]
        if hint["name"] == "edit":
            replay = proof.fixed.outcome.replay
            hint["run"] = run(replay.maze, replay.trace) | {"glyphs": replay.glyphs}
    finding = {"kind": proof.cause, "step": proof.first_wrong_step(), "line": 0}
    summary = "Paused at the first step that goes wrong."
    changed = {"finding": finding, "summary": summary, "notes": [], "flagged": [], "cycle": []}
    return shown | changed | {"text": failure.pasted, "hints": hints, "verdict": ""}
