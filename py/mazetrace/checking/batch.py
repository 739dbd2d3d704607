"""Marks one student's files, and gives one row for them."""

from dataclasses import replace

from ..assignment import ANSWER_FILE
from ..errors import MazeError
from ..maze import Maze
from ..reading import read
from ..submissions.archives import File
from ..submissions.names import promise
from ..submissions.platforms import Decode
from ..submissions.sorting import Submission
from . import check
from .predictions import is_prediction, rescore
from .verdict import Verdict, unreadable

MOST_FILES_TRIED = 8


def mark(submission: Submission, maze: Maze, decode: Decode) -> Verdict:
    """The likeliest file that holds an answer counts, and of equals the best."""
    tried: list[tuple[File, Verdict]] = []
    for file in submission.answers[:MOST_FILES_TRIED]:
        if not any(_is_answer(verdict) and promise(f) > promise(file) for f, verdict in tried):
            tried.append((file, mark_file(file, maze, decode)))
    answers = [verdict for _, verdict in tried if _is_answer(verdict)]
    others = [verdict for _, verdict in tried] + [_no_answer(submission)]
    verdict = max(answers, key=lambda each: each.correct, default=others[0])
    if len({each.verdict for each in answers}) > 1:
        note = "Several files hold an answer, and not all of them are correct."
        verdict = replace(verdict, notes=[*verdict.notes, note])
    return as_row(verdict, submission)


def mark_on_own_walls(submission: Submission, example: Maze | None, decode: Decode) -> Verdict:
    """For a student who gave no blank maze: `example` is only what the page opened with."""
    verdict = mark(submission, example or read("SF"), decode)
    if (example and verdict.marks) or verdict.verdict == "scored":
        return verdict
    try:
        own = read(decode((submission.answers or submission.files)[0].read()), maze=1)
    except MazeError as error:
        advice = "Paste the blank maze in the Maze box."
        verdict = unreadable(f"{advice} It cannot be worked out from this file. {error}")
        return as_row(replace(verdict, file=submission.path), submission)
    verdict = mark(submission, own, decode)
    note = "It was checked against its own walls. To check those too, paste the blank maze."
    return replace(verdict, notes=[*verdict.notes, note])


def mark_file(file: File, maze: Maze, decode: Decode) -> Verdict:
    try:
        text = decode(file.read())
        if is_prediction(text):
            return replace(rescore(text, maze), file=file.path)
        return check(maze, text, file=file.path)
    except MazeError as error:
        return replace(unreadable(str(error)), file=file.path)


def _no_answer(submission: Submission) -> Verdict:
    return replace(unreadable(f"There is no {ANSWER_FILE}."), file=submission.path)


def as_row(verdict: Verdict, submission: Submission) -> Verdict:
    """Adds whose it is, and accounts for their other files."""
    sender, files = submission.sender, [*submission.files, *submission.superseded]
    return replace(
        verdict,
        student=submission.label or verdict.student or submission.unnamed,
        notes=[*verdict.notes, *submission.notes],
        platform_id=sender.id,
        submitted=sender.date,
        passed_over=[file.path for file in files if file.path != verdict.file],
    )


def _is_answer(verdict: Verdict) -> bool:
    kinds = [fault.kind for fault in verdict.faults]
    return verdict.verdict != "unreadable" and kinds != ["no-path"]
