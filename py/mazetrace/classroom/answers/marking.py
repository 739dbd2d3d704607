"""Marks one student's files, and gives one row for them."""

import re
from dataclasses import replace

from mazetrace.assignment.judge import check
from mazetrace.assignment.judge.declared import judge_answer
from mazetrace.assignment.judge.verdict import Verdict, unreadable
from mazetrace.assignment.table import assignment_of
from mazetrace.classroom.submissions.archives import File
from mazetrace.classroom.submissions.names import promise
from mazetrace.classroom.submissions.platforms import Decode
from mazetrace.classroom.submissions.sorting import MOST_FILES_TRIED, Submission
from mazetrace.mazes.errors import MazeError
from mazetrace.mazes.maze import Maze
from mazetrace.mazes.reading import read

from .predictions import is_prediction, rescore

RETRY = re.compile(r"([ _-]?\(?\d{1,2}\)?){1,2}\.txt$")


def mark(submission: Submission, maze: Maze, decode: Decode) -> Verdict:
    """One row has both a student's solved maze and their prediction."""
    solved, predicted = _results(submission.answers, maze, decode)
    if submission.earlier and not predicted and solved and solved.verdict == "unreadable":
        earlier_row = mark(submission.earlier._replace(label=submission.label), maze, decode)
        if earlier_row.verdict != "unreadable":
            return earlier_row
    if submission.superseded and not (solved and predicted):  # they may have come on separate days
        earlier = _results([*filter(promise, reversed(submission.superseded))], maze, decode)
        if earlier[1] and not predicted:
            predicted = earlier[1]
        elif predicted:
            solved = earlier[0]
    if not (solved and predicted and _is_answer(solved)):
        return as_row(predicted or solved or _no_answer(submission, maze), submission)
    notes = [predicted.summary, *predicted.notes, *solved.notes]
    both = replace(solved, score=predicted.score, out_of=predicted.out_of, notes=notes)
    row = as_row(both, submission)
    return replace(row, passed_over=[path for path in row.passed_over if path != predicted.file])


def _results(
    files: list[File], maze: Maze, decode: Decode
) -> tuple[Verdict | None, Verdict | None]:
    marked = [(file, mark_file(file, maze, decode)) for file in files[:MOST_FILES_TRIED]]
    return (
        _best_answer([each for each in marked if each[1].verdict != "scored"]),
        _last_prediction([each for each in marked if each[1].verdict == "scored"]),
    )


def _best_answer(marked: list[tuple[File, Verdict]]) -> Verdict | None:
    """The likeliest file that holds an answer counts, and of equals the best."""
    held = [(promise(file), verdict) for file, verdict in marked if _is_answer(verdict)]
    if not held:
        return marked[0][1] if marked else None
    likeliest = max(rank for rank, _ in held)
    answers = [verdict for rank, verdict in held if rank == likeliest]
    verdict = max(answers, key=lambda each: each.correct)
    if len({each.verdict for each in answers}) > 1:
        note = "Several files hold an answer, and not all of them are correct."
        verdict = replace(verdict, notes=[*verdict.notes, note])
    return verdict


def _last_prediction(marked: list[tuple[File, Verdict]]) -> Verdict | None:
    """Browsers and platforms number a retry: prediction (1).txt, or prediction-1.txt."""

    def attempt(pair: tuple[File, Verdict]) -> list[int]:
        numbered = RETRY.search(pair[0].name)
        return [int(number) for number in re.findall(r"\d+", numbered[0])] if numbered else []

    if not marked:
        return None
    *earlier, last = (verdict for _, verdict in sorted(marked, key=attempt))
    if not earlier:
        return last
    others = ", ".join(f"{each.score} of {each.out_of}" for each in earlier)
    note = f"This is the last of {len(marked)} tries, by the files' names. Earlier: {others}."
    return replace(last, notes=[*last.notes[:-1], note, *last.notes[-1:]])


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
        if assignment_of(maze).is_declared:
            return replace(judge_answer(maze, text), file=file.path)
        return check(maze, text, file=file.path)
    except MazeError as error:
        return replace(unreadable(str(error)), file=file.path)


def _no_answer(submission: Submission, maze: Maze) -> Verdict:
    wanted = assignment_of(maze).answer_file or "text file"
    return replace(unreadable(f"There is no {wanted}."), file=submission.path)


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
