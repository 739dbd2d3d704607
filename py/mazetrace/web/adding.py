"""Opens what was dropped on the Check tab, and finds whose each part is in the class so far."""

import json
from hashlib import sha256

from mazetrace.assignment.judge import submission_lines
from mazetrace.assignment.judge.form import name_in
from mazetrace.assignment.table import Assignment
from mazetrace.classroom.students.late import earlier_of
from mazetrace.classroom.submissions import sorting
from mazetrace.classroom.submissions.kept import as_data
from mazetrace.classroom.submissions.platforms import Sender
from mazetrace.classroom.submissions.programs import StudentProgram, programs_in
from mazetrace.mazes.errors import MazeError
from mazetrace.runners.languages import language_of

from .checking import Upload, files_of
from .shown import Data

NO_JAVA = "Java cannot be run in the page. Run “mazetrace grade FOLDER”, beside your course.toml."


def gather(assignment: Assignment, kind: str, known: list[Data], uploads: list[Upload]) -> Data:
    """Sorts the uploads by student, and returns the "arrivals" and what was "skipped".

    An arrival is one student's "program" or "answer" (a solved maze), as `kind` says, with which of
    the students in `known` it may be from. It raises MazeError if answers are wanted and there are
    none.
    """
    if kind == "program":
        entries, skipped = programs_in(files_of(uploads), assignment.supplied)
        arrivals = [_program(entry) for entry in entries]
    else:
        submissions, skipped = sorting.gather(files_of(uploads))
        if not any(each.answers for each in submissions):
            raise MazeError("None of these files is a solved maze.")
        arrivals = [_answer(each, len(submissions) == 1) for each in submissions]
    senders = [Sender(each["platform_id"], each["name"] or each["label"]) for each in known]
    for arrival in arrivals:
        sender = Sender(arrival["platform_id"], arrival["name"] or arrival["label"])
        places, is_sure = earlier_of(sender, senders)
        arrival["may_be"] = [known[place]["id"] for place in places]
        # Many students' files are called main.py, so such a name settles nothing.
        is_only_a_file_name = "." in sender.name and not (arrival["name"] or sender.id)
        arrival["is_sure"] = is_sure and not is_only_a_file_name
    return {"arrivals": arrivals, "skipped": skipped}


def _program(entry: StudentProgram) -> Data:
    """Returns a dict for the page of a student's name, ID and program, with a hash of its files.

    The hash tells versions apart. A Java program loses its files, and gets a note that the page
    cannot run it.
    """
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


def _answer(submission: sorting.Submission, is_alone: bool) -> Data:
    """Returns a dict for the page of a student's name, ID and solved maze, with a hash of it.

    The hash tells versions apart. `is_alone` says that it was the only submission in the upload.
    """
    answer = as_data(submission)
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
    """Returns 16 hexadecimal digits of a hash of the data's JSON."""
    return sha256(json.dumps(data).encode()).hexdigest()[:16]


def _name_in_header(texts: list[str]) -> str:
    """Returns the student's name from the top of the first solved maze in `texts`, or else ""."""
    try:
        return name_in(submission_lines(texts[0])) if texts else ""
    except MazeError:
        return ""
