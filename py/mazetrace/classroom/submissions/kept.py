"""Turns a student's answer into plain data, which the page keeps, and back again."""

from typing import Any

from mazetrace.mazes.errors import MazeError

from .archives import File
from .names import answer_likelihood
from .platforms import Sender
from .sorting import MOST_FILES_TRIED, Submission

Data = dict[str, Any]


def as_data(submission: Submission) -> Data:
    """Turns a submission into plain data for the page to store, with its earlier attempts.

    Only the files that grading may read keep their text.
    """
    texts: dict[str, str] = {}
    problems: dict[str, str] = {}
    attempts = []
    attempt: Submission | None = submission
    while attempt:
        for file in _worth_reading(attempt):
            try:
                if file.path not in texts:
                    texts[file.path] = file.text()
            except MazeError as error:
                problems[file.path] = str(error)
        attempts.append(_attempt_as_data(attempt))
        attempt = attempt.earlier
    return {"attempts": attempts, "texts": texts, "problems": problems}


def from_data(data: Data, key: str) -> Submission:
    """Rebuilds a submission from `as_data`'s result. `key` is the page's name for the student."""

    def file_of(path: str, chosen: bool, problem: str) -> File:
        """Makes a File whose bytes come from the stored texts."""

        def load() -> bytes:
            """Returns the stored text as bytes, or raises MazeError if it was not kept."""
            if path not in data["texts"]:
                raise MazeError(data["problems"].get(path, "The file was not kept."))
            return str(data["texts"][path]).encode(errors="replace")

        return File(path, 0, load, chosen, problem)

    submission = None
    for attempt in reversed(data["attempts"]):
        submission = Submission(
            Sender(**attempt["sender"]),
            [file_of(*file) for file in attempt["files"]],
            attempt["label"],
            tuple(file_of(*file) for file in attempt["superseded"]),
            tuple(attempt["notes"]),
            attempt["unnamed"],
            earlier=submission,
            key=key,
        )
    assert submission
    return submission


def _worth_reading(attempt: Submission) -> list[File]:
    """Lists a submission's files that grading may read: the likeliest few, and a few older ones."""
    earlier = [file for file in reversed(attempt.superseded) if answer_likelihood(file)]
    return attempt.answers[:MOST_FILES_TRIED] + earlier[:MOST_FILES_TRIED]


def _attempt_as_data(attempt: Submission) -> Data:
    """Turns one attempt into plain data, with its files' paths but not their text."""
    return {
        "sender": attempt.sender._asdict(),
        "files": [(file.path, file.chosen, file.problem) for file in attempt.files],
        "superseded": [(file.path, file.chosen, file.problem) for file in attempt.superseded],
        "label": attempt.label,
        "notes": attempt.notes,
        "unnamed": attempt.unnamed,
    }
