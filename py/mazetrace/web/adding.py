"""Opens what was dropped on the Check tab, and finds whose each part is in the class so far."""

import json
from hashlib import sha256

from mazetrace.assignment.judge import submission_lines
from mazetrace.assignment.judge.form import name_in
from mazetrace.classroom.students.late import earlier_of
from mazetrace.classroom.submissions import sorting
from mazetrace.classroom.submissions.kept import as_data
from mazetrace.classroom.submissions.platforms import Decode, Sender
from mazetrace.classroom.submissions.programs import Entry, entries_in
from mazetrace.mazes.errors import MazeError
from mazetrace.runners.contract import language_of

from . import current
from .checking import Upload, files_of
from .shown import Data

NO_JAVA = "Java cannot be run in the page. Run “mazetrace grade FOLDER”, beside your course.toml."


def gather(kind: str, known: list[Data], uploads: list[Upload], decode: Decode) -> Data:
    """Returns an arrival for each student's "program" or "answer", as adding.js describes one.

    `known` has the `id`, `label`, `name` and `platform_id` of each student who is in the class.
    """
    if kind == "program":
        entries, skipped = entries_in(files_of(uploads), decode, current.assignment.supplied)
        arrivals = [_program(entry) for entry in entries]
    else:
        submissions, skipped = sorting.gather(files_of(uploads), decode)
        if not any(each.answers for each in submissions):
            raise MazeError("None of these files is a solved maze.")
        arrivals = [_answer(each, len(submissions) == 1, decode) for each in submissions]
    senders = [Sender(each["platform_id"], each["name"] or each["label"]) for each in known]
    for arrival in arrivals:
        sender = Sender(arrival["platform_id"], arrival["name"] or arrival["label"])
        places, is_sure = earlier_of(sender, senders)
        arrival["may_be"] = [known[place]["id"] for place in places]
        # Many students' files are called main.py, so such a name settles nothing.
        is_only_a_file_name = "." in sender.name and not (arrival["name"] or sender.id)
        arrival["is_sure"] = is_sure and not is_only_a_file_name
    return {"arrivals": arrivals, "skipped": skipped}


def _program(entry: Entry) -> Data:
    programs = entry.files, *(files for files, _ in entry.others)
    # Where no file is kept, this is all that tells one submission from the next.
    digest = _digest_of(programs if entry.files else entry.paths)
    if any(language_of(next(iter(files), "")) == "java" for files in programs):
        entry = entry._replace(files={}, others=(), doubt=NO_JAVA)
    return {
        "label": entry.student,
        "name": entry.name,
        "platform_id": entry.platform_id,
        "path": entry.paths[0],
        "program": entry._asdict(),
        "digest": digest,
    }


def _answer(submission: sorting.Submission, is_alone: bool, decode: Decode) -> Data:
    answer = as_data(submission, decode)
    texts = list(answer["texts"].values())
    name = submission.sender.name or _name_in_header(texts)
    return {
        "label": submission.label or name or submission.path.rpartition("/")[2],
        "name": name,
        "platform_id": submission.sender.id,
        "path": submission.path,
        "answer": answer
        | {"digest": _digest_of(texts), "path": submission.path, "is_alone": is_alone},
    }


def _digest_of(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()[:16]


def _name_in_header(texts: list[str]) -> str:
    try:
        return name_in(submission_lines(texts[0])) if texts else ""
    except MazeError:
        return ""
