"""Grade a class's C, C++, Python or Java programs. Only C and C++ run in a sandbox."""

import argparse
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from time import monotonic

from ..course.key import key_among
from ..course.settings import read_course
from ..errors import MazeError
from ..grading.exam import Exam
from ..grading.feedback import feedback_zip
from ..grading.grade import Row, grade
from ..grading.gradebook import Gradebook
from ..grading.summary import commonest, finding_of, grade_sheet, is_grade_sheet, working_of
from ..runners.contract import language_of
from ..runners.native import Runner, drive
from ..submissions.programs import Entry, entries_in, sole_entry
from ..views.wording import printable
from . import gradescope
from .build import add_course_flag
from .files import decode, files_under, protect, read_text, warn, write_whole
from .site import course_path, find_compiler

MOST_JOBS = 8  # each holds a compiler, of about 600 MB
BAR = 30
ISOLATION = (
    "C and C++ run as WebAssembly, with no access to this computer. Python and Java run as you, "
    "with your files and network: only their time, memory and output are capped."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", metavar="SUBMISSION", type=Path, nargs="*", help="a file, folder or zip")
    add_course_flag(parser)
    add("--seed", metavar="S", help="a secret that makes unseen mazes (default: the public ones)")
    add("--key", metavar="PATH", type=Path, help="a class set's key.csv, to add each one's maze")
    add("--json", action="store_true", help="print JSON")
    add("--csv", metavar="PATH", type=Path, help="also write a table for a spreadsheet")
    add("--feedback", metavar="ZIP", type=Path, help="also write a page for each student")
    add("--gradebook", metavar="CSV", type=Path, help="fill in a copy of this, named …-graded")
    add("--column", metavar="TEXT", default="", help="part of the heading of the column to fill")
    add("--gradescope", metavar="PATH", type=Path, help="also write one student's results.json")
    add("--autograder", metavar="ZIP", type=Path, help="only write the zip that Gradescope takes")
    add("--jobs", metavar="N", type=int, default=min(os.cpu_count() or 1, MOST_JOBS))
    add("--force", action="store_true", help="replace files that this command did not write")


def run(arguments: argparse.Namespace) -> int:
    course = course_path(arguments.course)
    rubric = read_course(read_text(course)).rubric
    exam = partial(Exam, rubric, arguments.seed, lambda name: read_text(course.parent / name))
    if arguments.autograder:
        exam()  # so that a mistake shows now, and not on Gradescope
        protect(arguments.autograder, gradescope.is_autograder, arguments.force)
        write_whole(arguments.autograder, gradescope.autograder(course, rubric, arguments.seed))
        return 0
    entries, key_text = _gathered(arguments)
    book = _gradebook(arguments)
    _refuse_to_replace(arguments)
    if arguments.seed is None:
        warn("These are the public mazes. --seed gives ones that students have not seen.")
    warn(ISOLATION)
    rows = _graded(entries, exam(key_text), arguments.jobs)
    _write_files(rows, arguments, rubric.passing)
    if book:
        data, said = book[0].filled(rows, book[1], rubric.passing)
        write_whole(_filled_path(arguments.gradebook), data)
        for line in *said, f"Wrote {_filled_path(arguments.gradebook)}.":
            warn(line)
    if arguments.json:
        print(json.dumps(rows, indent=1))
    else:
        _print_table(rows)
    all_pass = all(row["score"] is not None and row["passed"] == row["total"] for row in rows)
    return 0 if all_pass else 1


def _gathered(arguments: argparse.Namespace) -> tuple[list[Entry], str]:
    if not arguments.submissions:
        raise MazeError("Name the programs to grade: files, folders or a zip.")
    for path in arguments.submissions:
        path.stat()  # a mistyped name is an error, and not a student
    files = [file for path in arguments.submissions for file in files_under(path)]
    key_text = read_text(arguments.key) if arguments.key else ""
    if found := key_among([file for file in files if file.chosen], decode):
        files.remove(found[0])
        key_text = key_text or found[1]
    if arguments.gradescope:
        return [sole_entry(files, decode)], key_text
    entries, skipped = entries_in(files, decode)
    for path in skipped:
        warn(f"Skipped, as it is no student's program: {path}")
    return entries, key_text


def _gradebook(arguments: argparse.Namespace) -> tuple[Gradebook, str] | None:
    """With its column. It is read first, so that a mistake does not cost the whole run."""
    if not arguments.gradebook:
        return None
    book = Gradebook(arguments.gradebook.read_bytes())
    if column := book.likely_column(arguments.column):
        return book, column
    raise MazeError("\n".join(["Which column is it? Give part of one to --column:", *book.columns]))


def _filled_path(gradebook: Path) -> Path:
    return gradebook.with_stem(f"{gradebook.stem}-graded")


def _refuse_to_replace(arguments: argparse.Namespace) -> None:
    filled = arguments.gradebook and _filled_path(arguments.gradebook)
    for path, is_ours in (
        (arguments.csv, is_grade_sheet),
        (arguments.feedback, lambda text: "feedback" in text[:400] and text.startswith("PK")),
        (arguments.gradescope, lambda text: text.startswith('{"score"')),
        (filled, lambda text: text[:20] == read_text(arguments.gradebook)[:20]),
    ):
        if path:
            protect(path, is_ours, arguments.force)


def _write_files(rows: list[Row], arguments: argparse.Namespace, full_marks: float) -> None:
    if arguments.csv:
        write_whole(arguments.csv, grade_sheet(rows).encode(errors="replace"))
    if arguments.feedback:
        write_whole(arguments.feedback, feedback_zip(rows))
    if arguments.gradescope:
        results = gradescope.results(rows[0], full_marks)
        write_whole(arguments.gradescope, json.dumps(results).encode())


def _graded(entries: list[Entry], exam: Exam, jobs: int) -> list[Row]:
    if any(language_of(name) in ("c", "cpp") for entry in entries for name in entry.files):
        find_compiler()
    runners = [Runner(find_compiler) for _ in range(max(1, min(jobs, len(entries))))]
    free: SimpleQueue[Runner] = SimpleQueue()
    for runner in runners:
        free.put(runner)

    def grade_one(entry: Entry) -> Row:
        runner = free.get()
        try:
            return drive(grade(entry, exam), runner.run)
        except Exception as error:  # whatever went wrong, it costs only this row
            failed = entry._replace(files={}, doubt=f"It could not be graded: {error!r}")
            return drive(grade(failed, exam), runner.run)
        finally:
            free.put(runner)

    rows, began, pool = [], monotonic(), ThreadPoolExecutor(len(runners))
    try:
        for row in pool.map(grade_one, entries):
            rows.append(row)
            _show_progress(len(rows), len(entries), monotonic() - began)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for runner in runners:
            runner.close()
    return rows


def _show_progress(done: int, total: int, elapsed: float) -> None:
    if sys.stderr.isatty():
        bar, left = "#" * (BAR * done // total), elapsed / done * (total - done)
        line = f"\r[{bar:{BAR}}] {done} of {total}, {left:.0f} s left  "
        print(line, end="\n" if done == total else "", file=sys.stderr, flush=True)


def _print_table(rows: list[Row]) -> None:
    for row in rows:
        score = "apart" if row["score"] is None else f"{row['score']:g}"
        print(printable(f"{score:<7}{row['student']}"))
        lines = row["set_apart"], *working_of(row), finding_of(row), *row["notes"]
        for line in filter(None, lines):
            print(printable(f"{'':7}{line}"))
    for mistake in commonest(rows) if len(rows) > 1 else []:
        example = rows[mistake["example"]]["student"]
        print(printable(f"{mistake['title']}: {mistake['count']}, such as {example}"))
